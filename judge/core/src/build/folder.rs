//! Copies the folder of a program.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::util::files;
use crate::util::text::show;

/// Copies the files below one folder into another, and returns the paths of the copies.
pub fn copy_folder(source: &Path, target: &Path) -> Result<Vec<PathBuf>> {
    let mut copies = Vec::new();
    for file in files::at(source)? {
        let copy = target.join(file.strip_prefix(source)?);
        files::create_folder(copy.parent().unwrap_or(target))?;
        // Copying anything but a regular file could wait for ever.
        files::open(&file)?;
        fs::copy(&file, &copy).with_context(|| format!("cannot copy {}", show(&file)))?;
        copies.push(copy);
    }
    Ok(copies)
}
