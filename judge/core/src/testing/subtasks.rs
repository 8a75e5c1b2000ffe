//! Counts the points of a run, group by group.

use crate::evaluate::Outcome;
use crate::problem::case::Cases;
use crate::problem::groups::{Groups, Members};
use crate::problem::verdict::Verdict;

/// How one group has fared.
#[derive(Clone)]
pub struct Subtask {
    pub members: Members,
    /// All the cases that count towards it, whether or not this run judges them.
    pub size: usize,
    pub passed: usize,
    pub has_failed: bool,
    pub has_partial_score: bool,
}

impl Subtask {
    /// One for each group, before any case is judged.
    pub(crate) fn all(groups: &Groups, cases: &Cases) -> Vec<Self> {
        let start = |members: &Members| Self {
            members: members.clone(),
            size: cases.names().filter(|name| members.counts(name)).count(),
            passed: 0,
            has_failed: false,
            has_partial_score: false,
        };
        groups.declared().iter().map(start).collect()
    }

    /// Counts an outcome, if the case counts towards this group.
    pub(crate) fn add(&mut self, case: &str, outcome: &Outcome) {
        if !self.members.counts(case) {
            return;
        }
        let is_partial = outcome.finding.is_partial();
        self.has_partial_score |= is_partial;
        match outcome.verdict() {
            Verdict::Ac => self.passed += 1,
            Verdict::Err => {}
            _ => self.has_failed |= !is_partial,
        }
    }

    /// Whether it earns its points. `None` if that depends on cases that were not judged, or on what
    /// the judge makes of a partial score.
    pub(crate) fn is_solved(&self) -> Option<bool> {
        if self.has_failed {
            return Some(false);
        }
        (self.passed == self.size && !self.has_partial_score).then_some(true)
    }
}
