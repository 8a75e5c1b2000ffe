//! Makes a failing input smaller, for as long as it stays legal and fails in the same way.

use std::collections::HashSet;
use std::io::Read;
use std::ops::ControlFlow::{Break, Continue};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use anyhow::Result;
use tempfile::TempPath;

use super::edits::{PASSES, Text};
use super::{Failure, Origin, Stress, Trial, growing, short_seed};
use crate::evaluate::{Crash, Finding, Judge, Outcome};
use crate::problem::Role;
use crate::process::Breach;
use crate::text::{Clean, units};
use crate::verdict::Verdict;
use crate::{files, parallel};

/// Further inputs asked of the generator.
const REGENERATIONS: usize = 200;
/// For each of the two stages. Only slow programs and large inputs use it up.
const PATIENCE: Duration = Duration::from_secs(20);
/// A larger input is shrunk by the generator alone.
const LARGEST_EDITED: u64 = 1 << 20;

impl Stress<'_> {
    /// Whether shrinking ran to its end. Whatever stops it, Ctrl-C included, `failure` holds the
    /// best so far.
    pub fn shrink(&self, failure: &mut Failure) -> bool {
        let Finding::Broke(Breach::Cpu(limit)) = failure.trial.outcome.finding else {
            return Shrinker::new(*self).run(failure).unwrap_or(false);
        };
        // Without a margin, the smallest input would sit right on the limit and fail half the time.
        let mut problem = self.judge.problem.clone();
        problem.settings.time_limit = limit.mul_f64(1.5);
        let mut judge = Judge::new(problem);
        judge.jobs = self.judge.jobs;
        let finished = Shrinker::new(Stress { judge: &judge, ..*self }).run(failure);
        failure.trial.outcome.finding = Finding::Broke(Breach::Cpu(limit));
        finished.unwrap_or(false)
    }
}

struct Shrinker<'a> {
    stress: Stress<'a>,
    deadline: Instant,
    /// Digests of inputs that did not serve, since different edits often give the same text.
    refuted: Mutex<HashSet<u64>>,
}

impl<'a> Shrinker<'a> {
    fn new(stress: Stress<'a>) -> Self {
        Self { stress, deadline: Instant::now() + PATIENCE, refuted: Mutex::default() }
    }

    fn run(mut self, failure: &mut Failure) -> Result<bool> {
        self.regenerate(failure)?;
        let (best, mut finished) = (&mut failure.trial, Instant::now() < self.deadline);
        // Only a validator can tell that an edited input is still legal.
        if self.stress.judge.helper(Role::Validator)?.is_some() {
            self.deadline = Instant::now() + PATIENCE;
            finished &= self.edit(best)?;
        }
        // The reference may reach this input, though not the first.
        if best.answer.is_none() && best.size() < failure.first_size {
            best.answer = self.answer(best)?;
        }
        Ok(finished)
    }

    fn regenerate(&self, failure: &mut Failure) -> Result<()> {
        let largest = failure.origin.size;
        let origin = |run| Origin {
            seed: short_seed(!self.stress.seed, run),
            size: growing(run, REGENERATIONS, largest),
        };
        let mut next = 0;
        loop {
            let runs =
                (next..REGENERATIONS).take_while(|&run| origin(run).size <= failure.origin.size);
            let found = self.first_alike(&failure.trial, runs, |&run| {
                let input = self.stress.judge.generate(origin(run).seed, origin(run).size).ok()?;
                (input.metadata().ok()?.len() < failure.trial.size()).then_some(input)
            })?;
            let Some((run, trial)) = found else { return Ok(()) };
            (failure.origin, failure.trial, next) = (origin(run), trial, run + 1);
        }
    }

    /// Applies edits until none serves. Returns whether it got that far.
    fn edit(&self, best: &mut Trial) -> Result<bool> {
        if best.size() > LARGEST_EDITED {
            return Ok(false);
        }
        let mut bytes = Vec::new();
        Clean::case_file(&best.input)?.read_to_end(&mut bytes)?;
        let (mut text, mut has_shrunk) = (Text::new(bytes), true);
        while std::mem::take(&mut has_shrunk) {
            for pass in PASSES {
                // After a success, go on from the same place: what came before is unlikely to work.
                let mut next = 0;
                loop {
                    let edits = pass(&text).enumerate().skip(next);
                    let found = self.first_alike(best, edits, |(_, edit)| {
                        let path = self.stress.judge.problem.workspace.scratch.file().ok()?;
                        std::fs::write(&path, text.apply(edit)).ok().map(|()| path)
                    })?;
                    let Some(((index, edit), trial)) = found else { break };
                    (text, *best) = (Text::new(text.apply(&edit)), trial);
                    (next, has_shrunk) = (index, true);
                }
            }
        }
        Ok(Instant::now() < self.deadline)
    }

    /// The first candidate whose input is legal and fails as `best` does.
    fn first_alike<C: Send>(
        &self,
        best: &Trial,
        candidates: impl Iterator<Item = C> + Send,
        input_of: impl Fn(&C) -> Option<TempPath> + Sync,
    ) -> Result<Option<(C, Trial)>> {
        let (verdict, size) = (best.outcome.verdict(), units::size(best.size()));
        (self.stress.status)(format!("{verdict} found; shrinking from {size}; Ctrl-C keeps that"));
        let work = |candidate: C| {
            let input = input_of(&candidate)?;
            let digest = files::digest(&input).ok()?;
            if self.refuted.lock().unwrap().contains(&digest) {
                return None;
            }
            // A helper that trips over a candidate only rules that candidate out.
            let trial = self.attempt(best, input).ok().flatten();
            self.refuted.lock().unwrap().extend(trial.is_none().then_some(digest));
            Some((candidate, trial?))
        };
        let candidates = candidates.take_while(|_| Instant::now() < self.deadline);
        parallel::in_order(self.stress.judge.jobs, candidates, work, |found| {
            Ok(found.map_or(Continue(()), Break))
        })
    }

    fn attempt(&self, best: &Trial, input: TempPath) -> Result<Option<Trial>> {
        let judge = self.stress.judge;
        if judge.objection(&input)?.is_some() {
            return Ok(None);
        }
        // A crash or a broken limit shows without the reference, which may be slow.
        let needs_answer = best.outcome.verdict() == Verdict::Wa || judge.is_random();
        let mut trial = self.stress.try_input(input, needs_answer)?;
        if !is_alike(&best.outcome, &trial.outcome) {
            return Ok(None);
        }
        if trial.answer.is_none() && best.answer.is_some() {
            trial.answer = self.answer(&trial)?;
        }
        Ok(Some(trial))
    }

    fn answer(&self, trial: &Trial) -> Result<Option<TempPath>> {
        Ok(self.stress.basis(&trial.input, &mut Duration::default())?.ok().flatten())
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
