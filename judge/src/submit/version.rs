//! Remembers which version of each solution was handed over.

use std::fs;
use std::path::{Path, PathBuf};

use judge_core::problem::workspace::Workspace;
use judge_core::util::files;

/// A solution's main source, as it was at one time.
#[derive(PartialEq)]
pub struct Version {
    source: Option<Vec<u8>>,
    /// Holds a copy of the one that was submitted last.
    record: PathBuf,
}

impl Version {
    /// As it is now.
    pub fn of(workspace: &Workspace, problem: &str) -> Self {
        let source = workspace.source(problem).ok().and_then(|path| fs::read(path).ok());
        Self { source, record: Self::record(workspace, problem) }
    }

    pub(super) fn note_submitted(&self) {
        // Without the record, `watch` only lacks a mark.
        let _ = files::replace(&self.record, self.source.as_deref().unwrap_or_default());
    }

    /// Whether a problem's `source` is as it was when it was submitted.
    pub fn is_submitted(workspace: &Workspace, problem: &str, source: &Path) -> bool {
        let submitted = fs::read(Self::record(workspace, problem));
        submitted.is_ok_and(|then| fs::read(source).is_ok_and(|now| now == then))
    }

    fn record(workspace: &Workspace, problem: &str) -> PathBuf {
        workspace.builds().join("submitted").join(problem)
    }
}
