//! Makes a failing input smaller, for as long as it stays legal and fails in the same way.

use std::collections::HashSet;
use std::io::Read;
use std::ops::ControlFlow::{Break, Continue};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use anyhow::Result;
use tempfile::TempPath;

use super::edits::{PASSES, Text};
use super::trial::{Arguments, Counterexample, Progress, Stress};
use crate::evaluate::verdict::Verdict;
use crate::evaluate::{Crash, Evaluator, Finding, Outcome};
use crate::problem::config::Time;
use crate::problem::helpers::Role;
use crate::problem::task::Task;
use crate::process::{Limit, parallel};
use crate::util::files;
use crate::util::normalize::NormalizedReader;

/// Further inputs asked of the generator.
const REGENERATIONS: usize = 200;
/// For each of the two stages. Only slow programs and large inputs use it up.
const PATIENCE: Duration = Duration::from_secs(20);
/// A larger input is shrunk by the generator alone.
const LARGEST_EDITED: u64 = 1 << 20;

/// The smallest counterexample found.
pub struct Shrunk {
    pub best: Counterexample,
    /// The arguments of the generated input that it came from.
    pub arguments: Arguments,
    pub is_finished: bool,
}

/// Whatever stops it, Ctrl-C included, this gives the best so far.
pub fn shrink(stress: Stress, arguments: Arguments, best: Counterexample) -> Shrunk {
    let mut shrunk = Shrunk { best, arguments, is_finished: false };
    let Finding::LimitExceeded(Limit::Cpu(limit)) = shrunk.best.outcome.finding else {
        shrunk.is_finished = Shrinker::new(stress).run(&mut shrunk).unwrap_or(false);
        return shrunk;
    };
    // Without a margin, the smallest input would sit right on the limit and fail half the time.
    let mut problem = stress.evaluator.problem().clone();
    problem.config.time_limit = Some(Time(limit.mul_f64(1.5)));
    let evaluator = Evaluator::new(problem, 0, stress.evaluator.jobs());
    let shrinker = Shrinker::new(Stress { evaluator: &evaluator, ..stress });
    shrunk.is_finished = shrinker.run(&mut shrunk).unwrap_or(false);
    shrunk.best.outcome.finding = Finding::LimitExceeded(Limit::Cpu(limit));
    shrunk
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

    /// Returns whether shrinking ran to its end.
    fn run(mut self, shrunk: &mut Shrunk) -> Result<bool> {
        let bytes_found = shrunk.best.bytes();
        self.regenerate(shrunk)?;
        let best = &mut shrunk.best;
        let mut is_finished = Instant::now() < self.deadline;
        // Only a validator can tell that an edited input is still legal.
        if self.stress.evaluator.problem().helpers.has(Role::Validator) {
            self.deadline = Instant::now() + PATIENCE;
            is_finished &= self.edit(best)?;
        }
        // The reference may reach this input, though not the first.
        if best.answer.is_none() && best.bytes() < bytes_found {
            best.answer = self.answer(best)?;
        }
        Ok(is_finished)
    }

    /// Asks the generator for further inputs, no larger than the first.
    fn regenerate(&self, shrunk: &mut Shrunk) -> Result<()> {
        let largest = shrunk.arguments.size;
        let arguments = |run| Arguments::growing(!self.stress.seed, run, REGENERATIONS, largest);
        let mut next = 0;
        loop {
            let runs = (next..REGENERATIONS)
                .take_while(|&run| arguments(run).size <= shrunk.arguments.size);
            let found = self.first_alike(&shrunk.best, runs, |&run| {
                let Arguments { seed, size } = arguments(run);
                let input = self.stress.evaluator.generate(seed, size).ok()?;
                (input.metadata().ok()?.len() < shrunk.best.bytes()).then_some(input)
            })?;
            let Some((run, smaller)) = found else { return Ok(()) };
            shrunk.arguments = arguments(run);
            shrunk.best = smaller;
            next = run + 1;
        }
    }

    /// Applies edits until none serves. Returns whether it got that far.
    fn edit(&self, best: &mut Counterexample) -> Result<bool> {
        if best.bytes() > LARGEST_EDITED {
            return Ok(false);
        }
        let mut bytes = Vec::new();
        NormalizedReader::case_file(&best.input)?.read_to_end(&mut bytes)?;
        let mut text = Text::new(bytes);
        let mut has_shrunk = true;
        while std::mem::take(&mut has_shrunk) {
            for pass in PASSES {
                // After a success, go on from the same place: what came before is unlikely to work.
                let mut next = 0;
                loop {
                    let edits = pass(&text).enumerate().skip(next);
                    let found = self.first_alike(best, edits, |(_, edit)| {
                        let path = self.stress.evaluator.problem().workspace.scratch.file().ok()?;
                        std::fs::write(&path, text.apply(edit)).ok().map(|()| path)
                    })?;
                    let Some(((index, edit), trial)) = found else { break };
                    text = Text::new(text.apply(&edit));
                    *best = trial;
                    next = index;
                    has_shrunk = true;
                }
            }
        }
        Ok(Instant::now() < self.deadline)
    }

    /// The first candidate whose input is legal and fails as `best` does.
    fn first_alike<C: Send>(
        &self,
        best: &Counterexample,
        candidates: impl Iterator<Item = C> + Send,
        input_of: impl Fn(&C) -> Option<TempPath> + Sync,
    ) -> Result<Option<(C, Counterexample)>> {
        (self.stress.progress)(Progress::Shrinking {
            verdict: best.outcome.verdict(),
            bytes: best.bytes(),
        });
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
        parallel::in_order(self.stress.evaluator.jobs(), candidates, work, |found| {
            Ok(found.map_or(Continue(()), Break))
        })
    }

    fn attempt(&self, best: &Counterexample, input: TempPath) -> Result<Option<Counterexample>> {
        let evaluator = self.stress.evaluator;
        if evaluator.validate(&input)?.is_some() {
            return Ok(None);
        }
        // A crash or an exceeded limit shows without the reference, which may be slow.
        let is_random = matches!(evaluator.problem().task, Task::Distribution(_));
        let asks_reference = best.outcome.verdict() == Verdict::Wa || is_random;
        let found = self.stress.try_input(input, asks_reference)?.into_counterexample();
        let Some(mut trial) = found.filter(|trial| is_alike(&best.outcome, &trial.outcome)) else {
            return Ok(None);
        };
        if trial.answer.is_none() && best.answer.is_some() {
            trial.answer = self.answer(&trial)?;
        }
        Ok(Some(trial))
    }

    fn answer(&self, trial: &Counterexample) -> Result<Option<TempPath>> {
        Ok(self.stress.basis(&trial.input, true)?.0.into_answer())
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
        (Finding::LimitExceeded(first), Finding::LimitExceeded(second)) => {
            discriminant(first) == discriminant(second)
        }
        (first, second) => discriminant(first) == discriminant(second),
    }
}
