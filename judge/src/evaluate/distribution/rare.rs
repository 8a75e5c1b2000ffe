//! Tests one suspected rare fault on fresh runs.
//!
//! The solution runs until it has shown the fault [`HITS`] times, and the reference as often. If
//! the two are alike, each next sighting is at least as likely to involve the reference as not. So
//! the chance that the reference shows none is at most 2^-HITS, however rare the event is, and
//! giving up early only lowers it.

use std::ops::ControlFlow::{Break, Continue};
use std::ops::Range;

use anyhow::Result;

use super::sampler::Sampler;
use crate::evaluate::finding::Finding;
use crate::evaluate::outcome::Outcome;
use crate::evaluate::statistics::outlier::{Outlier, RareFault};
use crate::evaluate::statistics::tally::Group;

/// 2^-23 is 1.2e-7.
const HITS: usize = 23;
/// Each sighting, old or fresh, buys this many further runs of the solution.
const RUNS_A_SIGHTING: usize = 100;

/// The solution's failure, if the fault is confirmed or a run fails in another way. The runs before
/// `first` have been used.
pub fn confirm(sampler: &mut Sampler, outlier: Outlier, first: usize) -> Result<Option<Outcome>> {
    let group = outlier.group();
    let mut next = first;
    for hits in 0..HITS {
        let end = first + RUNS_A_SIGHTING * (outlier.size() + hits);
        let hit = match first_hit(sampler, &outlier, group, next..end)? {
            Search::Hit(index) => index,
            Search::NoHit => return Ok(None),
            Search::Failed(outcome) => return Ok(Some(*outcome)),
        };
        // The reference keeps pace, so that a natural event is dismissed early.
        if !matches!(first_hit(sampler, &outlier, Group::Reference, next..hit + 1)?, Search::NoHit)
        {
            return Ok(None);
        }
        next = hit + 1;
    }
    let seed = sampler.seed(group, next - 1);
    let fault = RareFault { outlier, hits: HITS, runs: next - first };
    sampler.with_example(Finding::RareFault(fault.into()), seed).map(Some)
}

enum Search {
    Hit(usize),
    NoHit,
    Failed(Box<Outcome>),
}

fn first_hit(
    sampler: &mut Sampler,
    outlier: &Outlier,
    group: Group,
    runs: Range<usize>,
) -> Result<Search> {
    let mut search = Search::NoHit;
    let failure = sampler.sample(runs.map(|index| (group, index)), &mut |run| {
        if !outlier.shows_in(&run.features) {
            return Continue(());
        }
        search = Search::Hit(run.index);
        Break(())
    })?;
    Ok(failure.map_or(search, |outcome| Search::Failed(outcome.into())))
}
