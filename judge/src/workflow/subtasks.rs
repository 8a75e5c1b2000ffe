//! Counts the points of a run, group by group.

use crate::problem::case::Cases;
use crate::problem::groups::{Groups, Members};
use crate::problem::verdict::Verdict;

/// How one group has fared.
#[derive(Clone)]
pub struct Subtask {
    pub members: Members,
    /// All its cases, whether or not this run judges them.
    pub size: usize,
    pub passed: usize,
    pub has_failed: bool,
}

impl Subtask {
    /// One for each group, before any case is judged.
    pub fn all(groups: &Groups, cases: &Cases) -> Vec<Self> {
        let start = |members: &Members| Self {
            members: members.clone(),
            size: cases.names().filter(|name| members.contains(name)).count(),
            passed: 0,
            has_failed: false,
        };
        groups.declared().iter().map(start).collect()
    }

    /// Counts a verdict, if the case is in this group.
    pub fn add(&mut self, case: &str, verdict: Verdict) {
        if self.members.contains(case) {
            self.passed += usize::from(verdict == Verdict::Ac);
            self.has_failed |= !matches!(verdict, Verdict::Ac | Verdict::Err);
        }
    }

    /// Whether it earns its points. `None` if that depends on cases that were not judged.
    pub fn is_solved(&self) -> Option<bool> {
        (self.has_failed || self.passed == self.size).then_some(!self.has_failed)
    }
}
