//! Gathers the runs for the statistical check.

use std::iter;
use std::ops::{ControlFlow, Range};
use std::path::Path;
use std::sync::Mutex;

use anyhow::Result;

use super::capture::Capture;
use super::execute::{Attempt, Entrant};
use super::{Finding, Judge, Outcome};
use crate::check::distribution::{Deviation, FALSE_ALARM, Group, Tally};
use crate::check::features::Meter;
use crate::problem::Role;
use crate::process::Usage;
use crate::{parallel, seed};

/// A short output says little, so it gets more runs: about this many bytes on each side.
const BYTES_A_SIDE: u64 = 300_000;
const FEWEST_RUNS: u64 = 150;
const MOST_RUNS: u64 = 2000;
/// Enough to expose a constant fallback seed, even in the toss of one coin.
const FEWEST_UNSEEDED: usize = 50;
/// A p-value this small fails nobody, but earns a second look with four times the runs.
const SUSPICIOUS: f64 = 0.1;

/// The two programs, and the input on which they are compared.
#[derive(Clone, Copy)]
struct Match<'a> {
    solution: Entrant<'a>,
    reference: Entrant<'a>,
    input: &'a Path,
}

impl Judge {
    pub(super) fn sample(&self, solution: Entrant, input: &Path) -> Result<Outcome> {
        // One check uses every job and holds a large tally, so checks take turns.
        static TURN: Mutex<()> = Mutex::new(());
        let pair = Match { solution, reference: self.reference()?, input };
        let _turn = TURN.lock().unwrap();
        let first = self.runs(pair.reference, input)?;
        let (mut worst, mut done) = (Usage::default(), 0);
        for runs in [first, (4 * first).min(u16::MAX.into())] {
            let tally = match self.gather(pair, done..done + runs, &mut worst)? {
                ControlFlow::Continue(tally) => tally,
                ControlFlow::Break(fault) => return Ok(fault),
            };
            done += runs;
            // Each look has fresh runs, and half of the allowance.
            if let Some(deviation) = tally.deviation(FALSE_ALARM / 2.0) {
                return Ok(Outcome { usage: Some(worst), ..self.with_example(deviation, pair)? });
            }
            if tally.deviation(SUSPICIOUS).is_none() {
                break;
            }
        }
        Ok(Outcome { usage: Some(worst), ..Outcome::new(Finding::Plausible(done)) })
    }

    /// Tallies these runs of each side, or stops at the solution's first fault.
    fn gather(
        &self,
        pair: Match,
        runs: Range<usize>,
        worst: &mut Usage,
    ) -> Result<ControlFlow<Outcome, Tally>> {
        let unseeded = iter::repeat_n((Group::Unseeded, None), FEWEST_UNSEEDED.max(runs.len() / 4));
        let seeded = runs.flat_map(|run| {
            let seed = |side| Some(seed::derive(self.seed, 2 * run as u64 + side));
            [(Group::Seeded, seed(1)), (Group::Reference, seed(2))]
        });
        let measure = |(group, seed)| -> Result<_> {
            let entrant = if group == Group::Reference { pair.reference } else { pair.solution };
            let Attempt { exit, output, fault } = self.measure(entrant, pair.input, seed)?;
            Ok((group, seed, Attempt { exit, output: output.finish(), fault }))
        };
        let (mut tally, plan) = (Tally::default(), seeded.chain(unseeded));
        let fault =
            parallel::in_order_within(self.jobs + 4, self.jobs, plan, measure, |measured| {
                let (group, seed, Attempt { exit, output, fault }) = measured?;
                if let Some(fault) = fault {
                    return Ok(ControlFlow::Break(Outcome {
                        seed,
                        ..Outcome::of_run(fault, exit)
                    }));
                }
                *worst = if group == Group::Reference { *worst } else { worst.max(exit.usage) };
                tally.add(group, output);
                Ok(ControlFlow::Continue(()))
            })?;
        Ok(fault.map_or(ControlFlow::Continue(tally), ControlFlow::Break))
    }

    /// Settled by a run that is then thrown away, so that it cannot bias the test.
    fn runs(&self, reference: Entrant, input: &Path) -> Result<usize> {
        if let Some(runs) = self.problem.settings.runs {
            return Ok(runs.into());
        }
        let pilot = self.measure(reference, input, Some(seed::derive(self.seed, 0)))?;
        Ok((BYTES_A_SIDE / pilot.output.len().max(1)).clamp(FEWEST_RUNS, MOST_RUNS) as usize)
    }

    fn measure(&self, entrant: Entrant, input: &Path, seed: Option<u64>) -> Result<Attempt<Meter>> {
        let attempt = self.execute(entrant, input, seed, || Ok(Meter::default()))?;
        match &attempt.fault {
            Some(fault) if entrant.is_reference => {
                Err(self.failure(Role::Reference, fault, &attempt.exit.stderr))
            }
            _ => Ok(attempt),
        }
    }

    /// Runs the solution once more, for the user to look at.
    fn with_example(&self, deviation: Deviation, pair: Match) -> Result<Outcome> {
        let seed = (deviation.group == Group::Seeded).then(|| seed::derive(self.seed, 1));
        let sink = || Capture::new(self.scratch(), None);
        let example = self.execute(pair.solution, pair.input, seed, sink)?;
        let output = Some(example.output.into_file()?);
        Ok(Outcome { seed, output, ..Outcome::of_run(Finding::Deviates(deviation), example.exit) })
    }
}
