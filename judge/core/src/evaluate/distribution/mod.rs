//! The random task: tests whether the solution's runs are distributed like the reference's.
//!
//! # Proof that a right solution fails with a chance below 1e-6
//!
//! All of its runs and the reference's are independent draws from one distribution. (Characters
//! within a run may depend on each other, which is why a feature is one number for a whole run.)
//! Given the pooled runs, every way of dealing them to the two sides is equally likely. Which features
//! exist, which are kept to bound memory, where they are cut and how many tests there are do not
//! depend on that deal, and the number of runs comes from a run that is thrown away.
//!
//! So the count above each cut is exactly hypergeometric, and each p-value is at most α with
//! probability at most α. By the union bound, a comparison rejects with probability at most 2e-7,
//! however its features are correlated. A look makes two, which is [`LOOK_ALPHA`], and there are at
//! most two looks: 8e-7.
//!
//! The test for a rare fault is of one event, fixed before its fresh runs. Each sighting is at least
//! as likely to involve the reference as not, so 23 without it have probability at most 2⁻²³, or
//! 1.2e-7.

mod rare;
mod runs;
mod sampler;
#[cfg(test)]
mod tests;

use std::iter;
use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::Mutex;

use anyhow::Result;
use judge_compare::statistics::outlier::Outlier;
use judge_compare::statistics::tally::{Cohort, Tally};

use super::finding::Finding;
use super::outcome::Outcome;
use super::runner::{Contestant, Runner};
use crate::problem::case::Case;
use runs::Runs;
use sampler::Sampler;

const LOOK_ALPHA: f64 = 4e-7;
/// A short output says little, so it gets more runs: about this many bytes on each side.
const BYTES_A_SIDE: u64 = 300_000;
const FEWEST_RUNS: u64 = 150;
const MOST_RUNS: u64 = 2000;
/// Enough to expose a constant fallback seed, even in the toss of one coin.
const FEWEST_UNSEEDED: usize = 50;
/// A p-value this small fails nobody, but earns a second look with four times the runs.
const SUSPICIOUS: f64 = 0.1;

/// Judges one case that has no answer.
pub fn evaluate(runner: &Runner, solution: Contestant, case: &Case) -> Result<Outcome> {
    // One check uses every job and holds a large tally, so checks take turns.
    static TURN: Mutex<()> = Mutex::new(());
    let mut sampler = Sampler::new(runner, solution, case)?;
    let _turn = TURN.lock().unwrap();
    let runs = match runner.problem.config.runs {
        Some(runs) => runs.0.into(),
        // A run that is then thrown away settles it, so that it cannot bias the test.
        None => {
            (BYTES_A_SIDE / sampler.pilot_length()?.max(1)).clamp(FEWEST_RUNS, MOST_RUNS) as usize
        }
    };
    check(&mut sampler, runs)
}

/// Takes one look, a second if the first is suspicious, and then follows up a rare fault.
fn check(sampler: &mut impl Runs, first_runs: usize) -> Result<Outcome> {
    let mut done = 0;
    let mut outlier = None;
    for runs in [first_runs, (4 * first_runs).min(u16::MAX.into())] {
        let tally = match look(sampler, done, runs)? {
            Continue(tally) => tally,
            Break(fault) => return Ok(fault),
        };
        done += runs;
        let is_suspicious = tally.deviation(SUSPICIOUS).is_some();
        if is_suspicious && let Some(deviation) = tally.deviation(LOOK_ALPHA) {
            let cohort = deviation.cohort;
            return sampler.with_example(Finding::Deviates(deviation), cohort, 0);
        }
        outlier = Outlier::find(&tally);
        if !is_suspicious {
            break;
        }
    }
    if let Some(outlier) = outlier
        && let Some(failure) = rare::confirm(sampler, outlier, done)?
    {
        return Ok(failure);
    }
    Ok(Outcome { usage: Some(sampler.worst()), ..Outcome::new(Finding::Plausible(done)) })
}

/// Tallies this many fresh runs of each side, or stops at the solution's first fault.
fn look(sampler: &mut impl Runs, first: usize, runs: usize) -> Result<ControlFlow<Outcome, Tally>> {
    let seeded =
        (first..first + runs).flat_map(|run| [(Cohort::Seeded, run), (Cohort::Reference, run)]);
    let unseeded = iter::repeat_n((Cohort::Unseeded, 0), FEWEST_UNSEEDED.max(runs / 4));
    let mut tally = Tally::default();
    let fault = sampler.sample(seeded.chain(unseeded), &mut |run| {
        tally.add(run.cohort, run.features);
        Continue(())
    })?;
    Ok(fault.map_or(Continue(tally), Break))
}
