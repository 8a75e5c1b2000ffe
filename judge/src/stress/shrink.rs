//! Makes a failing input smaller, for as long as it stays legal and fails in the same way.
//!
//! Candidates come from the generator, from the spec's structure, and from blind edits of the text.
//! [`Shrinker::improve`] tries them all.

use std::collections::HashSet;
use std::iter;
use std::ops::ControlFlow::{Break, Continue};
use std::path::Path;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use anyhow::Result;
use judge_core::evaluate::{Crash, Finding, InputPlan};
use judge_core::problem::helpers::Role;
use judge_core::problem::spec_file::read_input;
use judge_core::problem::task::Task;
use judge_core::problem::verdict::Verdict;
use judge_core::process::{Limit, parallel};
use judge_core::util::files;
use judge_spec::Spec;
use tempfile::TempPath;

use super::edits::{InputText, PASSES};
use super::extent::Aim;
use super::reach::measure;
use super::sources::schedule::growing;
use super::sources::{LARGEST, Origin};
use super::trial::{Counterexample, Progress, ReferenceUse, Stress};

/// Further inputs asked of the generator.
const REGENERATIONS: usize = 200;
/// For regenerating, and again for editing. Only slow programs and large inputs use it up.
const PATIENCE: Duration = Duration::from_secs(20);
/// The same for a find that stands between the user and a submission.
const BRIEF_PATIENCE: Duration = Duration::from_millis(1500);
/// The reference gets this for a smaller input, on top of twice its time on the first.
const REFERENCE_MARGIN: Duration = Duration::from_secs(2);
/// The text of a larger input is not edited.
const LARGEST_EDITED: u64 = 1 << 20;
/// After a large input has broken a limit, only so many are asked for, and only up to this size.
const FEW_REGENERATIONS: usize = 40;
const SMALL_SIZE: u8 = 30;

/// The smallest counterexample found.
pub struct Shrunk {
    pub best: Counterexample,
    /// The plan of the generated input that it came from.
    plan: InputPlan,
    pub is_finished: bool,
}

/// Whatever stops it, Ctrl-C included, this gives the best so far.
pub fn shrink(stress: Stress, origin: Origin, best: Counterexample) -> Shrunk {
    let plan = origin.plan().unwrap_or(InputPlan { size: SMALL_SIZE, ..InputPlan::default() });
    // Without a margin, the smallest input would sit right on the limit and fail half the time.
    let is_too_slow = matches!(best.outcome.finding, Finding::LimitExceeded(Limit::Cpu(_)));
    let evaluator = stress.evaluator.with_time_margin(if is_too_slow { 1.5 } else { 1.0 });
    let shrinker = Shrinker::new(Stress { evaluator: &evaluator, ..stress }, &best);

    let mut shrunk = Shrunk { best, plan, is_finished: false };
    shrunk.is_finished = shrinker.run(&mut shrunk).unwrap_or(false);
    shrunk
}

struct Shrinker<'a> {
    stress: Stress<'a>,
    reference: ReferenceUse,
    patience: Duration,
    deadline: Instant,
    /// Digests of inputs that did not serve, since different edits often give the same text.
    refuted: Mutex<HashSet<u64>>,
}

impl<'a> Shrinker<'a> {
    fn new(stress: Stress<'a>, first: &Counterexample) -> Self {
        let patience = if stress.aim == Aim::Anything { PATIENCE } else { BRIEF_PATIENCE };
        Self {
            stress,
            patience,
            reference: ReferenceUse::Ask(2 * first.reference_time + REFERENCE_MARGIN),
            deadline: Instant::now() + patience,
            refuted: Mutex::default(),
        }
    }

    /// Returns whether shrinking ran to its end.
    fn run(mut self, shrunk: &mut Shrunk) -> Result<bool> {
        let bytes_found = shrunk.best.bytes();
        // An input that fails by its size alone would shrink slowly, and never be fit to read.
        let size = shrunk.plan.size;
        let is_large = shrunk.plan.shape.is_some() || size == LARGEST;
        let may_need_size = is_large && is_over_a_limit(&shrunk.best);
        if may_need_size {
            self.regenerate(shrunk, FEW_REGENERATIONS, size.min(SMALL_SIZE))?;
        } else {
            self.regenerate(shrunk, REGENERATIONS, size)?;
        }
        let best = &mut shrunk.best;
        if may_need_size && size > SMALL_SIZE && best.bytes() == bytes_found {
            return Ok(true);
        }
        let mut is_finished = !self.should_stop();
        self.deadline = Instant::now() + self.patience;
        is_finished &= self.edit(best)?;
        // The reference may reach this input, though not the first.
        if best.answer.is_none() && best.bytes() < bytes_found {
            best.answer = self.stress.basis(&best.input, self.reference)?.0.into_answer();
        }
        Ok(is_finished)
    }

    fn should_stop(&self) -> bool {
        Instant::now() >= self.deadline || self.stress.cancel().check().is_err()
    }

    /// A crash or an exceeded limit shows without the reference, which may be slow. Only an answer
    /// shows that an overflow does harm.
    fn needs_answer(&self, failure: &Counterexample) -> bool {
        let is_random = matches!(self.stress.evaluator.problem().task, Task::Distribution(_));
        let is_harmful_overflow = failure.outcome.is_overflow() && failure.answer.is_some();
        failure.outcome.verdict() == Verdict::Wa || is_random || is_harmful_overflow
    }

    fn is_slow_to_answer(&self, input: &Path) -> bool {
        let Some(reach) = self.stress.reach else { return false };
        read_input(input)
            .and_then(|text| measure(self.stress.evaluator.problem(), &text))
            .is_ok_and(|measures| reach.is_slow_on(&measures))
    }

    /// Asks the generator for `count` further inputs, at sizes up to `largest`.
    fn regenerate(&self, shrunk: &mut Shrunk, count: usize, largest: u8) -> Result<()> {
        let plan = |run| growing(!self.stress.seed, run, count, largest);
        let needs_answer = self.needs_answer(&shrunk.best);
        let mut next = 0;
        loop {
            let size = shrunk.plan.size;
            let bytes = shrunk.best.bytes();
            let runs = (next..count).take_while(|&run| plan(run).size <= size);
            let kept = self.improve(&mut shrunk.best, runs, |&run| {
                let input = self.stress.evaluator.generate(plan(run)).ok()??;
                (files::size(&input) < bytes && !(needs_answer && self.is_slow_to_answer(&input)))
                    .then_some(input)
            })?;
            let Some(run) = kept else { return Ok(()) };
            shrunk.plan = plan(run);
            next = run + 1;
        }
    }

    /// Edits the input, if anything can tell that an edit is legal. Returns whether that finished.
    fn edit(&self, best: &mut Counterexample) -> Result<bool> {
        let problem = self.stress.evaluator.problem();
        let validating_spec = problem.spec.as_validator()?;
        let spec = problem.spec.as_generator()?.or(validating_spec);
        if let Some(spec) = spec {
            self.edit_structure(spec, best)?;
        }
        if validating_spec.is_some() || problem.helpers.has(Role::Validator) {
            if best.bytes() > LARGEST_EDITED {
                return Ok(spec.is_some() && !self.should_stop());
            }
            self.edit_text(best)?;
        }
        Ok(!self.should_stop())
    }

    fn edit_structure(&self, spec: &Spec, best: &mut Counterexample) -> Result<()> {
        let input = read_input(&best.input)?;
        let mut still_fails = |candidate: &[u8]| {
            let kept = self.improve(best, iter::once(candidate), |input| self.file(input));
            matches!(kept, Ok(Some(_)))
        };
        spec.shrink(&input, &mut still_fails, &|| self.should_stop());
        Ok(())
    }

    /// Applies edits of the text until none serves.
    fn edit_text(&self, best: &mut Counterexample) -> Result<()> {
        let mut text = InputText::new(read_input(&best.input)?);
        let mut has_shrunk = true;
        while std::mem::take(&mut has_shrunk) {
            for pass in PASSES {
                // After a success, go on from the same place: what came before is unlikely to work.
                let mut next = 0;
                loop {
                    let edits = pass(&text).enumerate().skip(next);
                    let kept = self.improve(best, edits, |(_, edit)| self.file(&text.apply(edit)));
                    let Some((index, edit)) = kept? else { break };
                    text = InputText::new(text.apply(&edit));
                    next = index;
                    has_shrunk = true;
                }
            }
        }
        Ok(())
    }

    fn file(&self, input: &[u8]) -> Option<TempPath> {
        self.stress.evaluator.problem().workspace.scratch.file_of(input).ok()
    }

    /// Finds the first candidate whose input is legal and fails as `best` does, makes that input
    /// the best, and returns the candidate.
    fn improve<C: Send>(
        &self,
        best: &mut Counterexample,
        candidates: impl Iterator<Item = C> + Send,
        input_of: impl Fn(&C) -> Option<TempPath> + Sync,
    ) -> Result<Option<C>> {
        (self.stress.progress)(Progress::Shrinking { bytes: best.bytes() });
        let work = |candidate: C| {
            let input = input_of(&candidate)?;
            let digest = files::digest(&input).ok()?;
            if self.refuted.lock().unwrap().contains(&digest) {
                return None;
            }
            // A helper that trips over a candidate only rules that candidate out.
            let smaller = self.attempt(best, input).ok().flatten();
            if smaller.is_none() {
                self.refuted.lock().unwrap().insert(digest);
            }
            Some((candidate, smaller?))
        };
        let candidates = candidates.take_while(|_| Instant::now() < self.deadline);
        let found = parallel::in_order(
            self.stress.evaluator.jobs(),
            self.stress.cancel(),
            candidates,
            work,
            |found| Ok(found.map_or(Continue(()), Break)),
        )?;
        let Some((candidate, smaller)) = found else { return Ok(None) };
        *best = smaller;
        Ok(Some(candidate))
    }

    /// The counterexample that an input makes, if it is legal and fails as `best` does.
    fn attempt(&self, best: &Counterexample, input: TempPath) -> Result<Option<Counterexample>> {
        let evaluator = self.stress.evaluator;
        if evaluator.validate(&input)?.is_some() {
            return Ok(None);
        }
        let reference = if self.needs_answer(best) { self.reference } else { ReferenceUse::Spare };
        let found = self.stress.try_input(input, reference)?.into_counterexample();
        let Some(mut trial) = found.filter(|trial| trial.outcome.is_like(&best.outcome)) else {
            return Ok(None);
        };
        if trial.answer.is_none() && best.answer.is_some() {
            trial.answer = self.stress.basis(&trial.input, self.reference)?.0.into_answer();
            trial.confirm_answer(evaluator)?;
        }
        Ok(Some(trial))
    }
}

fn is_over_a_limit(failure: &Counterexample) -> bool {
    let finding = &failure.outcome.finding;
    matches!(
        finding,
        Finding::LimitExceeded(_)
            | Finding::Deadlock(_)
            | Finding::Crashed(Crash::StackOverflow { .. })
    )
}
