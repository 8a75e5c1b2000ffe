//! Looks for an input on which a solution fails, from small sizes to large.

mod edits;
mod shrink;

use std::ops::ControlFlow::{Break, Continue};
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use tempfile::TempPath;

use crate::build::Built;
use crate::case::Case;
use crate::evaluate::{Finding, Judge, Outcome, Reply};
use crate::problem::Role;
use crate::process::Usage;
use crate::verdict::Verdict;
use crate::{parallel, seed};

pub const LARGEST: u8 = 100;

#[derive(Clone, Copy)]
pub struct Stress<'a> {
    pub judge: &'a Judge,
    pub solution: &'a Built,
    pub seed: u64,
    /// Is told what is going on.
    pub status: &'a (dyn Fn(String) + Sync),
}

/// The generator's two arguments.
#[derive(Clone, Copy)]
pub struct Origin {
    pub seed: u64,
    pub size: u8,
}

/// One input, judged.
pub struct Trial {
    pub input: TempPath,
    pub answer: Option<TempPath>,
    pub outcome: Outcome,
    /// Why the output went unchecked, if it did.
    gap: Option<Gap>,
    reference_time: Duration,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Gap {
    NoReference,
    Declined,
    TooSlow,
}

/// What the runs so far add up to.
#[derive(Default)]
pub struct Summary {
    pub runs: usize,
    pub sizes: Option<(u8, u8)>,
    pub worst: Usage,
    /// Runs that a checker accepted with no answer to go by.
    pub unaided: usize,
    /// For each reason: how many runs went unchecked, and the size of the first.
    pub gaps: Vec<(Gap, usize, u8)>,
    reference_time: Duration,
}

pub struct Failure {
    pub origin: Origin,
    /// The bytes of the input as it was first found.
    pub first_size: u64,
    pub trial: Trial,
}

impl Stress<'_> {
    /// The first failure in `runs` inputs, at a fixed size or growing ones. The reference is let
    /// off once it breaks a limit or has used up its `allowance` of CPU time.
    pub fn search(
        &self,
        runs: usize,
        size: Option<u8>,
        allowance: Duration,
        summary: &mut Summary,
    ) -> Result<Option<Failure>> {
        for asks_reference in [true, false] {
            let origin = |run: usize| Origin {
                seed: short_seed(self.seed, run),
                size: size.unwrap_or_else(|| growing(run, runs, LARGEST)),
            };
            let work = |origin| (origin, self.try_generated(origin, asks_reference));
            let origins = (summary.runs..runs).map(origin);
            // Runs already under way when the reference is let off are done again without it, so
            // that the result does not depend on the number of jobs.
            let end = parallel::in_order(self.judge.jobs, origins, work, |(origin, trial)| {
                let trial = trial?;
                summary.add(origin, &trial);
                (self.status)(format!("run {} of {runs}, size {}", summary.runs, origin.size));
                let is_spent =
                    trial.gap == Some(Gap::TooSlow) || summary.reference_time > allowance;
                Ok(match trial.has_failed() {
                    true => Break(Some(Failure { origin, first_size: trial.size(), trial })),
                    false if asks_reference && is_spent => Break(None),
                    false => Continue(()),
                })
            })?;
            if let Some(Some(failure)) = end {
                return Ok(Some(failure));
            }
        }
        Ok(None)
    }

    fn try_generated(&self, Origin { seed, size }: Origin, asks_reference: bool) -> Result<Trial> {
        let context = || format!("on the input from `generator {seed} {size}`");
        let input = self.judge.generate(seed, size)?;
        if let Some(objection) = self.judge.objection(&input).with_context(context)? {
            bail!("the validator refuses the input from `generator {seed} {size}`: {objection}");
        }
        self.try_input(input, asks_reference).with_context(context)
    }

    /// What an output for this input is checked against: an answer, or nothing if a checker, an
    /// interactor or the statistics need none. Adds the reference's CPU time to `spent`.
    fn basis(&self, input: &Path, spent: &mut Duration) -> Result<Result<Option<TempPath>, Gap>> {
        let judge = self.judge;
        Ok(match judge.helper(Role::Reference)? {
            _ if judge.is_interactive() => Ok(None),
            None => judge.helper(Role::Checker)?.map(|_| None).ok_or(Gap::NoReference),
            Some(_) => match judge.answer_timed(input, spent)? {
                // One random run is never an answer.
                Reply::Answered(answer) => Ok(Some(answer).filter(|_| !judge.is_random())),
                Reply::Declined => Err(Gap::Declined),
                Reply::Exhausted => Err(Gap::TooSlow),
            },
        })
    }

    /// An `Err` is a failure of ours or of a helper.
    fn try_input(&self, input: TempPath, asks_reference: bool) -> Result<Trial> {
        let (judge, mut reference_time) = (self.judge, Duration::ZERO);
        let basis = match asks_reference || judge.is_interactive() {
            true => self.basis(&input, &mut reference_time)?,
            false => Err(Gap::TooSlow),
        };
        let (gap, answer) = (basis.as_ref().err().copied(), basis.ok().flatten());
        let outcome = match gap {
            None => judge.evaluate(self.solution, &Case::new("", &input, answer.as_deref())),
            Some(_) => judge.try_out(self.solution, &input),
        };
        if let Finding::Unjudged(cause) = &outcome.finding {
            bail!("{cause}");
        }
        Ok(Trial { input, answer, outcome, gap, reference_time })
    }
}

impl Trial {
    /// `ERR` here means only that the output went unchecked.
    fn has_failed(&self) -> bool {
        !matches!(self.outcome.verdict(), Verdict::Ac | Verdict::Err)
    }

    pub fn size(&self) -> u64 {
        self.input.metadata().map_or(0, |input| input.len())
    }
}

impl Summary {
    pub fn unchecked(&self) -> usize {
        self.gaps.iter().map(|gap| gap.1).sum()
    }

    fn add(&mut self, origin: Origin, trial: &Trial) {
        self.runs += 1;
        self.sizes = Some((self.sizes.map_or(origin.size, |sizes| sizes.0), origin.size));
        self.worst = self.worst.max(trial.outcome.usage.unwrap_or_default());
        self.reference_time += trial.reference_time;
        self.unaided += usize::from(matches!(trial.outcome.finding, Finding::AcceptedUnaided));
        let Some(gap) = trial.gap else { return };
        match self.gaps.iter_mut().find(|entry| entry.0 == gap) {
            Some((_, count, _)) => *count += 1,
            None => self.gaps.push((gap, 1, origin.size)),
        }
    }
}

/// Sizes from 1 to `largest` that grow by a constant factor: most bugs show at small ones.
fn growing(run: usize, runs: usize, largest: u8) -> u8 {
    f64::from(largest).powf(run as f64 / (runs - 1).max(1) as f64).round() as u8
}

/// A seed that fits a C `int`, whatever language the generator is in.
fn short_seed(seed: u64, run: usize) -> u64 {
    seed::derive(seed, run as u64) >> 33
}
