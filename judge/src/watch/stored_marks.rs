//! Keeps each problem's mark on disk, for the next `watch`.

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use judge_core::problem::workspace::Workspace;
use judge_core::process::os;
use judge_core::util::files;
use serde::{Deserialize, Serialize};

use super::marks::{Earned, Mark};
use super::watcher::{Interest, Stamp};

#[derive(Serialize, Deserialize)]
struct Stored {
    earned: Earned,
    /// A hash of the stamps of all the files behind it.
    files: u64,
}

/// Stores the mark of a job that `began` then, unless one of its files has been saved since.
pub fn store(workspace: &Workspace, problem: &str, earned: Earned, began: SystemTime) {
    let stamps = stamps(workspace, problem, &earned);
    // The case that a search saves is the very reason for that mark.
    let cases = workspace.place(problem).testdata;
    let is_find = |file: &Path| earned.mark == Mark::Failed && file.starts_with(&cases);
    let is_saved =
        |file: &Path| os::last_change(file).is_none_or(|date| files::may_follow(date, began));
    if stamps.iter().any(|(file, _)| is_saved(file) && !is_find(file)) {
        return remove(workspace, problem);
    }
    // Without it, the problem is only not judged yet.
    if let Ok(text) = serde_json::to_vec(&Stored { files: hash(&stamps), earned }) {
        let _ = files::replace(&path(workspace, problem), &text[..]);
    }
}

/// The stored mark, if its files are as they were.
pub fn load(workspace: &Workspace, problem: &str) -> Option<Earned> {
    let Stored { earned, files } =
        serde_json::from_slice(&fs::read(path(workspace, problem)).ok()?).ok()?;
    (files == hash(&stamps(workspace, problem, &earned))).then_some(earned)
}

pub fn remove(workspace: &Workspace, problem: &str) {
    let _ = fs::remove_file(path(workspace, problem));
}

fn path(workspace: &Workspace, problem: &str) -> PathBuf {
    workspace.builds().join("marks").join(problem)
}

fn stamps(workspace: &Workspace, problem: &str, earned: &Earned) -> Vec<(PathBuf, Stamp)> {
    let mut interest = Interest::shared(workspace);
    let own = Interest::contest(workspace, &[problem.to_owned()], Vec::new());
    interest.paths.extend(own.paths.into_iter().chain(earned.read.iter().cloned()));
    interest.ignored.extend(own.ignored);
    // Other solutions count only if a build read them.
    interest.ignored.push(workspace.root.join("src").join("bin"));
    interest.stamps()
}

fn hash(stamps: &[(PathBuf, Stamp)]) -> u64 {
    let mut hasher = DefaultHasher::new();
    stamps.hash(&mut hasher);
    hasher.finish()
}
