//! How each problem has done, for as long as the files behind that stay the same.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use judge_core::problem::verdict::ExitStatus;

pub struct Marks {
    root: PathBuf,
    by_problem: BTreeMap<String, Mark>,
}

struct Mark {
    status: ExitStatus,
    /// All that its builds read, which may be another problem's files.
    read: BTreeSet<PathBuf>,
}

impl Marks {
    pub fn new(root: &Path) -> Self {
        Self { root: root.to_owned(), by_problem: BTreeMap::new() }
    }

    pub fn status(&self, problem: &str) -> ExitStatus {
        self.by_problem.get(problem).map_or(ExitStatus::Unjudged, |mark| mark.status)
    }

    pub fn set(&mut self, problem: &str, status: ExitStatus, read: BTreeSet<PathBuf>) {
        self.by_problem.insert(problem.to_owned(), Mark { status, read });
    }

    /// Drops each mark that a change to this file may have made untrue.
    pub fn forget(&mut self, file: &Path) {
        match self.solution_of(file).or(self.data_of(file)) {
            Some(owner) => self
                .by_problem
                .retain(|problem, mark| problem != owner && !mark.read.contains(file)),
            // Any problem may depend on it, as on a manifest.
            None => self.by_problem.clear(),
        }
    }

    /// The problem whose case, settings or helper this is.
    pub fn data_of<'a>(&self, file: &'a Path) -> Option<&'a str> {
        let inside = |folder| file.strip_prefix(self.root.join(folder)).ok();
        let mut parts = inside("testdata").or(inside("problems"))?.iter();
        let problem = parts.next()?.to_str()?;
        parts.next().and(Some(problem))
    }

    fn solution_of<'a>(&self, file: &'a Path) -> Option<&'a str> {
        let name = file.strip_prefix(self.root.join("src").join("bin")).ok()?.iter().next()?;
        Some(name.to_str()?.trim_end_matches(".rs"))
    }
}
