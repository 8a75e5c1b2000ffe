//! Gathers the runs for the statistical check.

use std::ops::ControlFlow;
use std::path::Path;
use std::sync::Mutex;

use anyhow::Result;

use super::capture::Capture;
use super::execute::{Attempt, Entrant};
use super::{Finding, Judge, Outcome};
use crate::check::distribution::{FALSE_ALARM, Group, Tally};
use crate::check::features::Meter;
use crate::problem::Role;
use crate::process::Usage;
use crate::{parallel, seed};

/// A short output says little, so it gets more runs: about this many bytes on each side.
const BYTES_A_SIDE: u64 = 300_000;
const FEWEST_RUNS: u64 = 150;
const MOST_RUNS: u64 = 2000;
/// Enough to expose a constant fallback seed.
const UNSEEDED_RUNS: usize = 20;

impl Judge {
    pub(super) fn sample(&self, solution: Entrant, input: &Path) -> Result<Outcome> {
        // One check uses every job and holds a large tally, so checks take turns.
        static TURN: Mutex<()> = Mutex::new(());
        let reference = self.reference()?;
        let _turn = TURN.lock().unwrap();
        let runs = self.runs(reference, input)?;

        let seeded = (1..=2 * runs as u64).map(|index| {
            let group = if index % 2 == 1 { Group::Seeded } else { Group::Reference };
            (group, Some(seed::derive(self.seed, index)))
        });
        let plan = seeded.chain([(Group::Unseeded, None); UNSEEDED_RUNS]);
        let measure = |(group, seed)| -> Result<_> {
            let entrant = if group == Group::Reference { reference } else { solution };
            let Attempt { exit, output, fault } = self.measure(entrant, input, seed)?;
            Ok((group, seed, Attempt { exit, output: output.finish(), fault }))
        };
        let (mut tally, mut worst) = (Tally::default(), Usage::default());
        let failed = parallel::in_order(self.jobs, plan, measure, |measured| {
            let (group, seed, Attempt { exit, output, fault }) = measured?;
            if let Some(fault) = fault {
                return Ok(ControlFlow::Break(Outcome { seed, ..Outcome::of_run(fault, exit) }));
            }
            worst = if group == Group::Reference { worst } else { worst.max(exit.usage) };
            tally.add(group, output);
            Ok(ControlFlow::Continue(()))
        })?;
        match failed {
            Some(outcome) => Ok(outcome),
            None => {
                Ok(Outcome { usage: Some(worst), ..self.conclude(&tally, runs, solution, input)? })
            }
        }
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

    fn conclude(
        &self,
        tally: &Tally,
        runs: usize,
        solution: Entrant,
        input: &Path,
    ) -> Result<Outcome> {
        let Some(deviation) = tally.deviation(FALSE_ALARM) else {
            return Ok(Outcome::new(Finding::Plausible(runs)));
        };
        // One run again, for the user to look at.
        let seed = (deviation.group == Group::Seeded).then(|| seed::derive(self.seed, 1));
        let example = self.execute(solution, input, seed, || Capture::new(self.scratch(), None))?;
        let output = Some(example.output.into_file()?);
        Ok(Outcome { seed, output, ..Outcome::of_run(Finding::Deviates(deviation), example.exit) })
    }
}
