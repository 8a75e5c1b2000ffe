//! Keeps cargo from missing a change.
//!
//! Cargo goes by dates and by paths within the package. It would miss an old file moved over a
//! newer one, or a namesake from another workspace that shares the target folder, and we would
//! judge the wrong program. So we note what every source held when cargo last ran.

use std::fs::{self, File};
use std::path::PathBuf;
use std::time::SystemTime;

use anyhow::{Context, Result};

use super::snapshot::{Snapshot, modified};
use crate::files;
use crate::text::show;
use crate::workspace::Workspace;

pub struct Ledger<'a> {
    workspace: &'a Workspace,
    seen: Snapshot,
}

impl<'a> Ledger<'a> {
    pub fn load(workspace: &'a Workspace) -> Self {
        let seen =
            fs::read(path(workspace)).ok().and_then(|json| serde_json::from_slice(&json).ok());
        Self { workspace, seen: seen.unwrap_or_default() }
    }

    /// Gives the present date to each file that has changed but looks old.
    pub fn expose_changes(&self) -> Result<()> {
        let last_run = modified(&path(self.workspace));
        let changed = self.seen.changed(&self.workspace.root);
        for file in changed.filter(|file| file.is_file() && modified(file) <= last_run) {
            // Unix lets an owner date a read-only file; Windows needs it open for writing.
            let opened = File::options().append(true).open(&file).or_else(|_| File::open(&file));
            opened.and_then(|opened| opened.set_modified(SystemTime::now())).with_context(
                || format!("{} changed but kept an old date; run `cargo clean`", show(&file)),
            )?;
        }
        Ok(())
    }

    /// Notes a run of cargo that began at `start`, and that read these files among others.
    pub fn save(self, mut read: Vec<PathBuf>, start: SystemTime) -> Result<()> {
        let (workspace, source) = (self.workspace, self.workspace.root.join("src"));
        // A library may have been built for a binary that then failed, and listed nothing.
        if workspace.root.join("Cargo.toml").exists() {
            let _ = files::walk(&source, &mut |file| {
                read.extend(file.extension().is_some_and(|e| e == "rs").then(|| source.join(file)));
                Ok(())
            });
        }
        let seen = Snapshot::take(&workspace.root, self.into_files().chain(read), start);
        files::write(&path(workspace), &serde_json::to_vec(&seen)?[..], true)
    }

    pub fn into_files(self) -> impl Iterator<Item = PathBuf> {
        self.seen.into_files().map(|name| self.workspace.root.join(name))
    }
}

fn path(workspace: &Workspace) -> PathBuf {
    workspace.builds().join("ledger.json")
}
