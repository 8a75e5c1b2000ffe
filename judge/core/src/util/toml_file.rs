//! Users' TOML files: the keys that one may have, and edits that keep its comments and its layout.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use serde::Serialize;
use toml_edit::DocumentMut;

use super::decode::read_text;
use super::files;
use super::text::show;

/// Applies a change to a file. A missing file is an empty one. The file is replaced whole, and only
/// if its text changes.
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
    files::replace(&path.canonicalize().unwrap_or(path.to_owned()), new.as_bytes())
}

/// The keys of the table that a struct is read from.
pub(crate) fn keys_of<T: Default + Serialize>() -> Vec<String> {
    // Unlike TOML, JSON lists the keys that are not set.
    match serde_json::to_value(T::default()) {
        Ok(serde_json::Value::Object(fields)) => fields.keys().cloned().collect(),
        _ => Vec::new(),
    }
}
