//! Saves a bundle without ever losing a file of the user's.

use std::fs;
use std::path::Path;

use anyhow::{Result, ensure};

use crate::files;
use crate::text::show;

/// Without `force`, replaces only what an earlier call wrote to `file` and nobody has edited since.
/// `records` is a folder in which to keep a copy of each, to tell.
pub fn save(text: &str, file: &Path, force: bool, records: &Path) -> Result<()> {
    ensure!(file.is_file() || !file.exists(), "{} is not a regular file; name one", show(file));
    let record = records.join(files::nickname(&std::path::absolute(file)?));
    let present = file.is_file().then(|| fs::read(file).ok()).flatten();
    // No record is made: a file that merely equals the bundle is still not ours.
    if present.as_deref() == Some(text.as_bytes()) {
        return Ok(());
    }
    let is_ours = present.is_some() && present == fs::read(&record).ok();
    files::write(file, text.as_bytes(), force || is_ours)?;
    files::write(&record, text.as_bytes(), true)
}
