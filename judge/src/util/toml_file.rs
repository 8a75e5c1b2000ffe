//! Edits a user's TOML file, keeping its comments and its layout.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use toml_edit::DocumentMut;

use super::files;
use super::normalize::read_text;
use super::text::show;

/// A missing file is an empty one. The file is replaced whole, and only if the edit changes it.
pub fn edit(path: &Path, change: impl FnOnce(&mut DocumentMut) -> Result<()>) -> Result<()> {
    let old = if files::is_taken(path) { read_text(path)? } else { String::new() };
    let mut document: DocumentMut = old.parse().with_context(|| show(path))?;
    change(&mut document)?;
    let new = document.to_string();
    if new == old {
        return Ok(());
    }
    let has_crlf = fs::read(path).is_ok_and(|bytes| bytes.contains(&b'\r'));
    let new = if has_crlf { new.replace('\n', "\r\n") } else { new };
    // Through a link, and not over it.
    files::write(&path.canonicalize().unwrap_or(path.to_owned()), new.as_bytes(), true)
}
