//! How each problem has done, for as long as the files behind that stay the same.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::stress::checks::{Check, Checks};

/// How a problem has done.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Mark {
    #[default]
    NotJudged,
    Failed,
    Undecided,
    SamplesPass,
    LimitsPass,
}

/// A mark, and what it rests on besides the problem's own files.
#[derive(Clone, Serialize, Deserialize)]
pub struct Earned {
    pub mark: Mark,
    /// All that its builds read, which may be another problem's files.
    pub read: BTreeSet<PathBuf>,
}

pub struct Marks {
    root: PathBuf,
    by_problem: BTreeMap<String, Earned>,
}

impl Mark {
    pub fn of(Checks { samples, limits, answers }: &Checks) -> Self {
        let all = [samples, limits, answers];
        if all.iter().any(|check| matches!(check, Check::Failed(_))) {
            Self::Failed
        } else if all.contains(&&Check::Undecided) {
            Self::Undecided
        } else if limits.has_passed() {
            Self::LimitsPass
        } else if samples.has_passed() {
            Self::SamplesPass
        } else {
            Self::NotJudged
        }
    }
}

impl Marks {
    pub fn new(root: &Path) -> Self {
        Self { root: root.to_owned(), by_problem: BTreeMap::new() }
    }

    pub fn get(&self, problem: &str) -> Mark {
        self.by_problem.get(problem).map_or(Mark::NotJudged, |earned| earned.mark)
    }

    pub fn set(&mut self, problem: &str, earned: Earned) {
        self.by_problem.insert(problem.to_owned(), earned);
    }

    pub fn remove(&mut self, problem: &str) {
        self.by_problem.remove(problem);
    }

    /// Drops each mark that a change to this file may have made untrue.
    pub fn forget(&mut self, file: &Path) {
        match self.solution_of(file).or(self.data_of(file)) {
            Some(owner) => self
                .by_problem
                .retain(|problem, earned| problem != owner && !earned.read.contains(file)),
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
