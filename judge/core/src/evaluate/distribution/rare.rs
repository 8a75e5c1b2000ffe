//! Tests one suspected rare fault on fresh runs.
//!
//! The solution runs until it has shown the fault [`HITS`] times, and the reference as often. If
//! the two are alike, each next sighting is at least as likely to involve the reference as not. So
//! the chance that the reference shows none is at most 2^-HITS, however rare the event is, and
//! giving up early only lowers it.

use std::ops::ControlFlow::{Break, Continue};
use std::ops::Range;

use anyhow::Result;
use judge_compare::statistics::outlier::{Outlier, RareFault};
use judge_compare::statistics::tally::Cohort;

use super::runs::Runs;
use crate::evaluate::finding::Finding;
use crate::evaluate::outcome::Outcome;

/// 2^-23 is 1.2e-7.
const HITS: usize = 23;
/// Each sighting, old or fresh, buys this many further runs of the solution.
const RUNS_A_SIGHTING: usize = 100;

/// The solution's failure, if the fault is confirmed or a run fails in another way. The runs before
/// `first` have been used.
pub fn confirm(sampler: &mut impl Runs, outlier: Outlier, first: usize) -> Result<Option<Outcome>> {
    let cohort = outlier.cohort();
    let mut next = first;
    for hits in 0..HITS {
        let end = first + RUNS_A_SIGHTING * (outlier.size() + hits);
        let hit = match first_hit(sampler, &outlier, cohort, next..end)? {
            Hunt::Hit(index) => index,
            Hunt::NoHit => return Ok(None),
            Hunt::Failed(outcome) => return Ok(Some(*outcome)),
        };
        // The reference keeps pace, so that a natural event is dismissed early.
        if !matches!(first_hit(sampler, &outlier, Cohort::Reference, next..hit + 1)?, Hunt::NoHit) {
            return Ok(None);
        }
        next = hit + 1;
    }
    let fault = RareFault { outlier, hits: HITS, runs: next - first };
    sampler.with_example(Finding::RareFault(fault.into()), cohort, next - 1).map(Some)
}

/// How a look for the fault in a range of runs ended.
enum Hunt {
    Hit(usize),
    NoHit,
    Failed(Box<Outcome>),
}

fn first_hit(
    sampler: &mut impl Runs,
    outlier: &Outlier,
    cohort: Cohort,
    runs: Range<usize>,
) -> Result<Hunt> {
    let mut hunt = Hunt::NoHit;
    let failure = sampler.sample(runs.map(|index| (cohort, index)), &mut |run| {
        if !outlier.shows_in(&run.features) {
            return Continue(());
        }
        hunt = Hunt::Hit(run.index);
        Break(())
    })?;
    Ok(failure.map_or(hunt, |outcome| Hunt::Failed(outcome.into())))
}
