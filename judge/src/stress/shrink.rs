//! Makes a failing input smaller, for as long as it stays legal and fails in the same way.

use std::io::Read;
use std::ops::ControlFlow::{Break, Continue};
use std::time::{Duration, Instant};

use anyhow::Result;
use tempfile::TempPath;

use super::edits::{PASSES, Text};
use super::{Failure, Origin, Stress, Trial, growing, short_seed};
use crate::evaluate::{Crash, Finding, Judge, Outcome};
use crate::parallel;
use crate::problem::Role;
use crate::process::Breach;
use crate::text::{Clean, units};
use crate::verdict::Verdict;

/// Further inputs asked of the generator.
const REGENERATIONS: usize = 400;
/// For each of the two stages. Only slow programs and large inputs use it up.
const PATIENCE: Duration = Duration::from_secs(20);
/// A larger input is shrunk by the generator alone.
const LARGEST_EDITED: u64 = 1 << 20;

impl Stress<'_> {
    /// Whatever stops this, Ctrl-C included, `failure` holds the best so far.
    pub fn shrink(&self, failure: &mut Failure) -> Result<()> {
        let Finding::Broke(Breach::Cpu(limit)) = failure.trial.outcome.finding else {
            return self.shrink_fully(failure);
        };
        // Without a margin, the smallest input would sit right on the limit and fail half the time.
        let mut problem = self.judge.problem.clone();
        problem.settings.time_limit = limit.mul_f64(1.5);
        let result = Stress { judge: &Judge::new(problem), ..*self }.shrink_fully(failure);
        failure.trial.outcome.finding = Finding::Broke(Breach::Cpu(limit));
        result
    }

    fn shrink_fully(&self, failure: &mut Failure) -> Result<()> {
        self.regenerate(failure)?;
        // Only a validator can tell that an edited input is still legal.
        if self.judge.helper(Role::Validator)?.is_some() && failure.trial.size() <= LARGEST_EDITED {
            self.edit(&mut failure.trial)?;
        }
        let trial = &mut failure.trial;
        if trial.answer.is_none() && trial.size() < failure.first_size {
            trial.answer = self.basis(&trial.input, &mut Duration::default())?.ok().flatten();
        }
        Ok(())
    }

    fn regenerate(&self, failure: &mut Failure) -> Result<()> {
        let (deadline, largest) = (Instant::now() + PATIENCE, failure.origin.size);
        let origin = |run| Origin {
            seed: short_seed(!self.seed, run),
            size: growing(run, REGENERATIONS, largest),
        };
        let mut next = 0;
        loop {
            let runs =
                (next..REGENERATIONS).take_while(|&run| origin(run).size <= failure.origin.size);
            let found = self.first_alike(&failure.trial, runs, deadline, |&run| {
                let input = self.judge.generate(origin(run).seed, origin(run).size).ok()?;
                (input.metadata().ok()?.len() < failure.trial.size()).then_some(input)
            })?;
            let Some((run, trial)) = found else { return Ok(()) };
            (failure.origin, failure.trial, next) = (origin(run), trial, run + 1);
        }
    }

    fn edit(&self, best: &mut Trial) -> Result<()> {
        let deadline = Instant::now() + PATIENCE;
        let mut bytes = Vec::new();
        Clean::case_file(&best.input)?.read_to_end(&mut bytes)?;
        let mut text = Text::new(bytes);
        let mut has_shrunk = true;
        while std::mem::take(&mut has_shrunk) {
            for pass in PASSES {
                // After a success, go on from the same place: what came before is unlikely to work.
                let mut next = 0;
                loop {
                    let edits = pass(&text).enumerate().skip(next);
                    let found = self.first_alike(best, edits, deadline, |(_, edit)| {
                        let path = self.judge.problem.workspace.scratch.file().ok()?;
                        std::fs::write(&path, text.apply(edit)).ok().map(|()| path)
                    })?;
                    let Some(((index, edit), trial)) = found else { break };
                    (text, *best) = (Text::new(text.apply(&edit)), trial);
                    (next, has_shrunk) = (index, true);
                }
            }
        }
        Ok(())
    }

    /// The first candidate whose input is legal and fails as `best` does.
    fn first_alike<C: Send>(
        &self,
        best: &Trial,
        candidates: impl Iterator<Item = C> + Send,
        deadline: Instant,
        input_of: impl Fn(&C) -> Option<TempPath> + Sync,
    ) -> Result<Option<(C, Trial)>> {
        let (verdict, size) = (best.outcome.verdict(), units::size(best.size()));
        (self.status)(format!(
            "{verdict} found; shrinking from {size}. Ctrl-C keeps the best so far"
        ));
        // A crash or a broken limit shows without the reference, which may be slow.
        let needs_answer = verdict == Verdict::Wa || self.judge.is_random();
        // A helper that trips over a candidate only rules that candidate out.
        let work = |candidate: C| {
            let input = input_of(&candidate)
                .filter(|input| matches!(self.judge.objection(input), Ok(None)))?;
            let trial = self.try_input(input, needs_answer).ok()?;
            is_alike(&best.outcome, &trial.outcome).then_some((candidate, trial))
        };
        let candidates = candidates.take_while(|_| Instant::now() < deadline);
        parallel::in_order(self.jobs, candidates, work, |found| {
            Ok(found.map_or(Continue(()), Break))
        })
    }
}

fn is_alike(first: &Outcome, second: &Outcome) -> bool {
    use std::mem::discriminant;
    match (&first.finding, &second.finding) {
        // The message of a panic holds numbers that change as the input does.
        (
            Finding::Crashed(Crash::Panic { place, .. }),
            Finding::Crashed(Crash::Panic { place: other, .. }),
        ) => place == other,
        (Finding::Crashed(Crash::Allocation(_)), Finding::Crashed(Crash::Allocation(_))) => true,
        (Finding::Crashed(first), Finding::Crashed(second)) => first == second,
        (Finding::Broke(first), Finding::Broke(second)) => {
            discriminant(first) == discriminant(second)
        }
        (first, second) => discriminant(first) == discriminant(second),
    }
}
