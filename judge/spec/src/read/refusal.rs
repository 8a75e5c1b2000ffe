//! Why an input does not fit a spec.

use std::{error, fmt};

/// Displays as `line 3: a[2] is 11, expected an integer from 0 to 10`.
#[derive(Debug, Default)]
pub struct Refusal {
    /// Of the input, from 1.
    pub line: usize,
    /// The value, condition or graph at fault.
    pub name: String,
    pub found: String,
    pub allowed: String,
    /// There is a token or a line too many or too few.
    pub(super) is_about_layout: bool,
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { line, name, found, allowed, .. } = self;
        write!(f, "line {line}: {name} is {found}, expected {allowed}")
    }
}

impl error::Error for Refusal {}

/// Part of an input, short and safe to print.
pub fn excerpt(text: &[u8]) -> String {
    const LONGEST: usize = 40;
    let ellipsis = if text.len() > LONGEST { "…" } else { "" };
    format!("`{}{ellipsis}`", text[..text.len().min(LONGEST)].escape_ascii())
}
