//! Compares two runs case by case.

use std::collections::HashMap;

use judge_compare::statistics::significance::SignedRanks;
use judge_core::evaluate::Unknown;
use judge_core::problem::config::Objective;
use judge_core::problem::history::{Entry, RecordedRun};

/// A difference is more than noise if chance would give one as large less often than this.
const SIGNIFICANT: f64 = 0.05;

/// Two runs of one problem, side by side.
pub struct Comparison<'a> {
    pub old: &'a RecordedRun,
    pub new: &'a RecordedRun,
    /// One for each input that both runs judged, those that moved most first.
    pub changes: Vec<Change<'a>>,
    /// The cases of the new run that have no such partner.
    pub unpaired: usize,
    pub test: SignedRanks,
    /// Why no scores can be held against each other.
    pub unknown: Option<Unknown>,
    /// By how much the total got better, over the cases that passed in both.
    total_gain: f64,
}

/// How one input fared in the two runs.
pub struct Change<'a> {
    pub old: &'a Entry,
    pub new: &'a Entry,
    /// Positive if it got better. It is relative, since scores differ in scale from case to case,
    /// and infinite if only one run passed.
    pub gain: f64,
}

impl<'a> Comparison<'a> {
    pub fn new(old: &'a RecordedRun, new: &'a RecordedRun, objective: Option<Objective>) -> Self {
        let undecided = |unknown| Self {
            old,
            new,
            changes: Vec::new(),
            unpaired: new.cases.len(),
            test: SignedRanks::test(&[]),
            unknown: Some(unknown),
            total_gain: 0.0,
        };
        let Some(objective) = objective else { return undecided(Unknown::Objective) };
        if !old.is_scored_like(new.scoring) {
            return undecided(Unknown::Scoring);
        }
        let judged = |run: &'a RecordedRun| run.cases.iter().filter(|entry| entry.was_judged());
        let before: HashMap<_, _> = judged(old).map(|entry| (entry.key(), entry)).collect();
        let mut changes = Vec::new();
        for new in judged(new) {
            if let Some(old) = before.get(&new.key()) {
                changes.push(Change { old, new, gain: gain(old.score, new.score, objective) });
            }
        }
        if changes.is_empty() {
            return undecided(Unknown::Scoring);
        }
        changes.sort_by(|a, b| b.gain.abs().total_cmp(&a.gain.abs()));
        let gains: Vec<f64> = changes.iter().map(|change| change.gain).collect();
        let unpaired = new.cases.len() - changes.len();
        let plain_gain =
            |change: &Change| Some(objective.gain(change.old.score?, change.new.score?));
        let total_gain = changes.iter().filter_map(plain_gain).sum();
        Self {
            old,
            new,
            changes,
            unpaired,
            test: SignedRanks::test(&gains),
            unknown: None,
            total_gain,
        }
    }

    pub fn wins(&self) -> usize {
        self.changes.iter().filter(|change| change.gain > 0.0).count()
    }

    pub fn losses(&self) -> usize {
        self.changes.iter().filter(|change| change.gain < 0.0).count()
    }

    pub fn ties(&self) -> usize {
        self.changes.len() - self.wins() - self.losses()
    }

    /// How many cases passed in the old run, and fail in the new.
    pub fn broken(&self) -> usize {
        self.changes.iter().filter(|change| change.gain == f64::NEG_INFINITY).count()
    }

    /// Whether most cases moved one way, by more than noise. The test goes by ranks, not by sizes.
    pub fn is_significant(&self) -> bool {
        self.test.p_value < SIGNIFICANT
    }

    /// Whether the new run is better. `None` if the difference may be noise, or if the total or a
    /// failed case speaks against the majority.
    pub fn is_better(&self) -> Option<bool> {
        let sign = if self.test.leans_positive { 1.0 } else { -1.0 };
        let fails_alone = self.changes.iter().any(|change| sign * change.gain == f64::NEG_INFINITY);
        let is_contradicted = fails_alone || sign * self.total_gain < 0.0;
        (self.is_significant() && !is_contradicted).then_some(self.test.leans_positive)
    }
}

/// The change in a score, as a share of the larger. Swapping the runs changes only its sign, which
/// the test relies on.
fn gain(old: Option<f64>, new: Option<f64>, objective: Objective) -> f64 {
    match (old, new) {
        (Some(old), Some(new)) if old != new => objective.gain(old, new) / old.abs().max(new.abs()),
        (Some(_), None) => f64::NEG_INFINITY,
        (None, Some(_)) => f64::INFINITY,
        _ => 0.0,
    }
}
