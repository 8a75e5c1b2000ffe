//! Which problem `@` means: the one that the user is working on.
//!
//! # Theory of operation
//!
//! The newest save chooses. But a formatter or a checkout gives files new dates too, and may hide
//! the user's own save among them. So we keep a record of the solutions as we last saw them, and
//! of the problems that `@` might then have meant. [`saves::candidates`] goes on from there.
//!
//! The record is only a help. Without it, the dates alone decide.

mod saves;
mod solutions;

use std::fs::{self, File};
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::workspace::Workspace;
use crate::util::files;
use saves::Save;
use solutions::{Snapshots, Solutions};

/// A date may be this far ahead of our clock, and still not count as the future.
const CLOCK_SLACK: Duration = Duration::from_secs(2);

/// The record, held against other `judge` processes so that none sees half of an arrival.
pub struct Latest<'a> {
    workspace: &'a Workspace,
    path: PathBuf,
    _lock: Option<File>,
}

/// What we knew when we last looked.
#[derive(Default, PartialEq, Serialize, Deserialize)]
struct Record {
    /// The problems that `@` might mean, the likeliest first.
    candidates: Vec<String>,
    files: Snapshots,
    /// The date of the newest file, apart from those of the future.
    newest: Option<SystemTime>,
}

impl<'a> Latest<'a> {
    /// Waits until no other process is looking, or making problems.
    pub fn lock(workspace: &'a Workspace) -> Self {
        let path = workspace.builds().join("latest").join(files::cache_key(&workspace.root));
        Self { workspace, _lock: files::lock(&path.with_extension("lock")).ok(), path }
    }

    /// The problems that `@` may mean, the newest first. There is just one if we can tell.
    pub fn candidates(&self) -> Result<Vec<String>> {
        let before = self.read();
        let now = before.updated(&Solutions::find(self.workspace, &before.files)?);
        if now != before {
            self.write(&now);
        }
        Ok(now.candidates)
    }

    /// Makes `@` mean this problem, until the next save.
    pub fn choose(&self, problem: &str) {
        self.observe();
        self.write(&Record { candidates: vec![problem.to_owned()], ..self.read() });
    }

    /// Takes note of the saves so far, before a formatter can hide them.
    pub fn observe(&self) {
        // Whoever next needs `@` meets the same error.
        let _ = self.candidates();
    }

    fn read(&self) -> Record {
        serde_json::from_slice(&fs::read(&self.path).unwrap_or_default()).unwrap_or_default()
    }

    fn write(&self, record: &Record) {
        if let Ok(json) = serde_json::to_vec(record) {
            let _ = files::replace(&self.path, &json[..]);
        }
    }
}

impl Record {
    /// The record that follows this one, given the solutions as they are now.
    fn updated(&self, solutions: &Solutions) -> Self {
        let present = SystemTime::now() + CLOCK_SLACK;
        let past = |mut saves: Vec<Save>| {
            saves.retain(|save| save.date <= present);
            saves
        };
        let all = solutions.saves_since(&Snapshots::new());
        let recent = past(solutions.saves_since(&self.files));
        let mut earlier = self.candidates.clone();
        earlier.retain(|name| solutions.has(name));

        // Files were put back with their old dates, or the chosen one is gone.
        let is_outdated =
            earlier.is_empty() || recent.iter().any(|save| Some(save.date) < self.newest);
        let dated = past(all.clone());
        let candidates = match (is_outdated, dated.is_empty()) {
            (false, _) => saves::candidates(&recent, &earlier),
            (true, false) => saves::candidates(&dated, &[]),
            (true, true) => saves::problems(&all),
        };
        Self {
            candidates,
            files: solutions.files.clone(),
            newest: dated.first().map(|save| save.date),
        }
    }
}
