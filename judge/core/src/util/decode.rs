//! Opens a user's file as its author meant it.

use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result};
use judge_compare::NormalizedReader;

use super::files;
use super::text::show;

/// Reads a small file of settings or source, however it was saved.
pub fn read_text(path: &Path) -> Result<String> {
    let mut text = String::new();
    let read = text_file(path)?.read_to_string(&mut text);
    read.with_context(|| format!("cannot read {}; save it as UTF-8", show(path)))?;
    Ok(text)
}

/// The same as a stream.
pub fn text_file(path: &Path) -> Result<NormalizedReader> {
    Ok(NormalizedReader::text(Box::new(files::open(path)?)))
}

/// An input or an answer.
pub(crate) fn case_file(path: &Path) -> Result<NormalizedReader> {
    let reader = NormalizedReader::case(Box::new(files::open(path)?));
    reader.with_context(|| format!("cannot read {}", show(path)))
}

/// What a program printed.
pub(crate) fn output_file(path: &Path) -> Result<NormalizedReader> {
    Ok(NormalizedReader::output(Box::new(files::open(path)?)))
}

/// What a comparison of these two files reads.
pub fn texts(answer: &Path, output: &Path) -> impl Fn() -> Result<[NormalizedReader; 2]> {
    || Ok([case_file(answer)?, output_file(output)?])
}
