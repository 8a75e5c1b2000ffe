//! Gathers the scores of a run as it goes, and adds them up.

use std::path::PathBuf;

use anyhow::Result;

use crate::evaluate::Outcome;
use crate::problem::Problem;
use crate::problem::case::Case;
use crate::problem::history::{self, Bests, Entry};
use crate::util::units::milliseconds;

/// The scores of one problem in the run that is going on.
pub struct Scoreboard {
    /// From earlier runs only, so a ratio over 1 is a new best.
    pub bests: Bests,
    pub entries: Vec<Entry>,
    /// Where the outputs are kept.
    pub outputs: PathBuf,
}

impl Scoreboard {
    /// `None` for a problem that is not scored.
    pub(crate) fn start(problem: &Problem) -> Result<Option<Self>> {
        let Problem { place, task, .. } = problem;
        if !task.is_scored() {
            return Ok(None);
        }
        let scoring = Some(history::scoring_hash(problem)?);
        let bests = Bests::of(&history::load(place)?, task.grading().objective, scoring);
        Ok(Some(Self { bests, entries: Vec::new(), outputs: place.outputs.clone() }))
    }

    /// Notes a case whose input had this hash, and returns its ratio to the best.
    pub(crate) fn add(&mut self, case: &Case, input: u32, outcome: &Outcome) -> Option<f64> {
        let usage = outcome.usage.unwrap_or_default();
        let entry = Entry {
            case: case.name.clone(),
            input,
            verdict: outcome.verdict(),
            score: outcome.score(),
            cpu_ms: milliseconds(usage.cpu),
            wall_ms: milliseconds(usage.wall),
        };
        let ratio = entry.score.and(self.bests.ratio(&entry));
        self.entries.push(entry);
        ratio
    }
}

/// What the cases of one run add up to.
pub struct Totals<'a> {
    pub cases: usize,
    pub scored: usize,
    pub total: f64,
    /// The mean ratio to the best, over the cases that have one.
    pub ratio: Option<f64>,
    pub slowest: Option<&'a Entry>,
    /// Heuristic contests go by the clock, and so do their solutions.
    pub slowest_by_clock: Option<&'a Entry>,
}

impl<'a> Totals<'a> {
    pub fn of(entries: &'a [Entry], bests: &Bests) -> Self {
        let scores: Vec<f64> = entries.iter().filter_map(|entry| entry.score).collect();
        let ratios: Vec<f64> = entries.iter().filter_map(|entry| bests.ratio(entry)).collect();
        Self {
            cases: entries.len(),
            scored: scores.len(),
            total: scores.iter().sum(),
            ratio: (!ratios.is_empty()).then(|| ratios.iter().sum::<f64>() / ratios.len() as f64),
            slowest: entries.iter().max_by_key(|entry| entry.cpu_ms),
            slowest_by_clock: entries.iter().max_by_key(|entry| entry.wall_ms),
        }
    }
}
