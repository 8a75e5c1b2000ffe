//! How large a file a judge takes.

use serde::{Deserialize, Serialize};

use crate::util::units;

/// The size of the largest file that a judge takes, written as `"64KB"` or `"65536 characters"`.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct SourceLimit {
    pub most: usize,
    counts_characters: bool,
}

impl SourceLimit {
    pub(crate) fn bytes(most: usize) -> Self {
        Self { most, counts_characters: false }
    }

    /// The size of a text, in this limit's unit, as a browser posts it: with CRLF line ends.
    pub fn measure(self, text: &str) -> usize {
        let bare_line_feeds = text.matches('\n').count() - text.matches("\r\n").count();
        bare_line_feeds + if self.counts_characters { text.chars().count() } else { text.len() }
    }

    /// Whether a text is within the limit.
    pub fn admits(self, text: &str) -> bool {
        self.measure(text) <= self.most
    }

    pub fn unit(self) -> &'static str {
        if self.counts_characters { "characters" } else { "bytes" }
    }
}

impl TryFrom<String> for SourceLimit {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        if let Some(number) = text.strip_suffix("characters") {
            let most =
                number.trim().parse().map_err(|_| "expected a whole number of characters")?;
            return Ok(Self { most, counts_characters: true });
        }
        // A bare number would be read as megabytes.
        if !text.ends_with(char::is_alphabetic) {
            return Err("it needs a unit, as in \"64KB\" or \"65536 characters\"".to_owned());
        }
        Ok(Self::bytes(units::parse_size(&text)? as usize))
    }
}
