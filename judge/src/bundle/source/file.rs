//! Reads one source file as the compiler would.

use std::path::Path;
use std::{fmt, fs};

use anyhow::{Context, Result, bail};
use judge_core::util::text::show;

use crate::bundle::syntax::Source;
use crate::bundle::text::Text;

/// A mistake in the source that would stop the compiler too, such as a missing module.
#[derive(Debug)]
pub struct SourceError(pub String);

impl SourceError {
    /// The error, at its place in the user's own file.
    pub fn syntax(text: &Text, error: &syn::Error) -> Self {
        let start = error.span().start();
        let location = text.location_at(start.line, start.column + 1);
        match location.or_else(|| text.location(text.len())) {
            Some(location) => SourceError(format!("{location}: {error}")),
            None => SourceError(error.to_string()),
        }
    }
}

impl fmt::Display for SourceError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for SourceError {}

/// The text of a file, with no byte-order mark, no `#!` line, and LF line ends.
pub fn read(file: &Path) -> Result<Text> {
    let text = String::from_utf8(read_bytes(file)?).map_err(|_| {
        SourceError(format!(
            "{} is not UTF-8, so it does not compile; save it as UTF-8",
            show(file)
        ))
    })?;
    let mut text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    if text.strip_prefix("#!").is_some_and(|rest| !rest.trim_start().starts_with('[')) {
        text.drain(..text.find('\n').unwrap_or(text.len()));
    }
    Ok(Text::of_file(file, text))
}

pub fn read_bytes(file: &Path) -> Result<Vec<u8>> {
    // Reading a pipe or a device might never end.
    if !file.is_file() {
        bail!(SourceError(format!("{} is missing, or is not a file", show(file))));
    }
    fs::read(file).with_context(|| format!("cannot read {}", show(file)))
}

pub fn lex(text: &Text) -> Result<Source<'_>, SourceError> {
    Source::lex(text).map_err(|error| SourceError::syntax(text, &error))
}
