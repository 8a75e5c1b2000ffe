//! The random task: gathers runs of the solution and of the reference for the statistical check.

use std::iter;
use std::ops::{ControlFlow, Range};
use std::sync::Mutex;

use anyhow::{Result, ensure};

use super::capture::Capture;
use super::outcome::{Finding, Outcome, RunFile};
use super::runner::{Attempt, Contestant, Runner};
use super::statistics::features::FeatureExtractor;
use super::statistics::tally::{Deviation, FALSE_ALARM, Group, Tally};
use crate::problem::case::Case;
use crate::problem::helpers::Role;
use crate::process::{Usage, parallel};
use crate::util::seed;

/// A short output says little, so it gets more runs: about this many bytes on each side.
const BYTES_A_SIDE: u64 = 300_000;
const FEWEST_RUNS: u64 = 150;
const MOST_RUNS: u64 = 2000;
/// Enough to expose a constant fallback seed, even in the toss of one coin.
const FEWEST_UNSEEDED: usize = 50;
/// A p-value this small fails nobody, but earns a second look with four times the runs.
const SUSPICIOUS: f64 = 0.1;

pub fn evaluate(runner: &Runner, solution: Contestant, case: &Case) -> Result<Outcome> {
    // One check uses every job and holds a large tally, so checks take turns.
    static TURN: Mutex<()> = Mutex::new(());
    ensure!(
        !runner.problem.helpers.has(Role::Checker),
        "`check = \"distribution\"` cannot use a checker"
    );
    let sampler = Sampler { runner, solution, reference: runner.reference()?, case };
    let _turn = TURN.lock().unwrap();
    let first = sampler.runs()?;
    let mut worst = Usage::default();
    let mut done = 0;
    for runs in [first, (4 * first).min(u16::MAX.into())] {
        let tally = match sampler.gather(done..done + runs, &mut worst)? {
            ControlFlow::Continue(tally) => tally,
            ControlFlow::Break(fault) => return Ok(fault),
        };
        done += runs;
        // Each look has fresh runs, and half of the allowance.
        if let Some(deviation) = tally.deviation(FALSE_ALARM / 2.0) {
            return Ok(Outcome { usage: Some(worst), ..sampler.with_example(deviation)? });
        }
        if tally.deviation(SUSPICIOUS).is_none() {
            break;
        }
    }
    Ok(Outcome { usage: Some(worst), ..Outcome::new(Finding::Plausible(done)) })
}

/// The two programs, and the case on which they are compared.
struct Sampler<'a> {
    runner: &'a Runner,
    solution: Contestant<'a>,
    reference: Contestant<'a>,
    case: &'a Case,
}

impl Sampler<'_> {
    /// Tallies these runs of each side, or stops at the solution's first fault.
    fn gather(&self, runs: Range<usize>, worst: &mut Usage) -> Result<ControlFlow<Outcome, Tally>> {
        let unseeded = iter::repeat_n((Group::Unseeded, None), FEWEST_UNSEEDED.max(runs.len() / 4));
        let seeded = runs.flat_map(|run| {
            let seed = |side| Some(seed::derive(self.runner.seed, 2 * run as u64 + side));
            [(Group::Seeded, seed(1)), (Group::Reference, seed(2))]
        });
        let measure = |(group, seed)| -> Result<_> {
            let contestant = if group == Group::Reference { self.reference } else { self.solution };
            let (output, attempt) = self.measure(contestant, seed)?.split();
            Ok((group, seed, output.finish(), attempt))
        };
        let mut tally = Tally::default();
        let jobs = self.runner.jobs;
        let fault =
            parallel::in_order_within(jobs + 4, jobs, seeded.chain(unseeded), measure, |run| {
                let (group, seed, features, mut attempt) = run?;
                if let Some(fault) = attempt.fault.take() {
                    return Ok(ControlFlow::Break(Outcome { seed, ..attempt.into_outcome(fault) }));
                }
                if group != Group::Reference {
                    *worst = worst.max(attempt.exit.usage);
                }
                tally.add(group, features);
                Ok(ControlFlow::Continue(()))
            })?;
        Ok(fault.map_or(ControlFlow::Continue(tally), ControlFlow::Break))
    }

    /// How many runs each side gets. A run that is then thrown away settles it, so that it cannot
    /// bias the test.
    fn runs(&self) -> Result<usize> {
        if let Some(runs) = self.runner.problem.config.runs {
            return Ok(runs.0.into());
        }
        let pilot = self.measure(self.reference, Some(self.runner.first_seed()))?;
        Ok((BYTES_A_SIDE / pilot.output.len().max(1)).clamp(FEWEST_RUNS, MOST_RUNS) as usize)
    }

    fn measure(
        &self,
        contestant: Contestant,
        seed: Option<u64>,
    ) -> Result<Attempt<FeatureExtractor>> {
        let sink = || Ok(FeatureExtractor::default());
        let attempt = self.runner.execute(contestant, &self.case.input, seed, sink)?;
        if contestant.is_reference && attempt.fault.is_some() {
            return Err(self.runner.helper_failure(Role::Reference, &attempt.exit).into());
        }
        Ok(attempt)
    }

    /// Runs the solution once more, for the user to look at.
    fn with_example(&self, deviation: Deviation) -> Result<Outcome> {
        let seed = (deviation.group == Group::Seeded).then(|| seed::derive(self.runner.seed, 1));
        let sink = || Ok(Capture::new(self.runner.scratch()));
        let (output, example) =
            self.runner.execute(self.solution, &self.case.input, seed, sink)?.split();
        let output_file = Some(RunFile::Temporary(output.into_file()?));
        Ok(Outcome { seed, output_file, ..example.into_outcome(Finding::Deviates(deviation)) })
    }
}
