//! One generated input, judged against the reference.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result};
use tempfile::TempPath;

use crate::build::Built;
use crate::evaluate::{Evaluator, Finding, InputPlan, Outcome, ReferenceRun, Reply, Unchecked};
use crate::problem::case::Case;
use crate::problem::helpers::Role;
use crate::problem::task::Task;
use crate::problem::verdict::Verdict;
use crate::process::Usage;
use crate::util::{files, seed};
use crate::workflow::generate::valid_input;

/// The size at which an input is as large as the problem allows.
pub const LARGEST: u8 = 100;

/// The solution under stress, and all that its trials share.
#[derive(Clone, Copy)]
pub struct Stress<'a> {
    pub evaluator: &'a Evaluator,
    pub solution: &'a Built,
    pub seed: u64,
    pub progress: &'a (dyn Fn(Progress) + Sync),
}

/// What a search is doing.
pub enum Progress {
    Building,
    Searching { run: usize, runs: usize, size: u8 },
    Timing { size: u8 },
    Shrinking { verdict: Verdict, bytes: u64 },
}

/// One input, and how the solution did on it.
pub struct Trial {
    pub input: TempPath,
    pub answer: Option<TempPath>,
    pub result: TrialResult,
    pub reference_time: Duration,
}

/// How the solution did on one input.
pub enum TrialResult {
    Passed(Box<Outcome>),
    /// It neither crashed nor exceeded a limit, but its output could not be checked.
    Unchecked(Gap, Usage),
    Failed(Box<Outcome>),
}

/// Why an output could not be checked.
#[derive(Clone, Copy, PartialEq)]
pub enum Gap {
    NoReference,
    Declined,
    TooSlow,
}

/// What an output is checked against.
pub enum Basis {
    Answer(TempPath),
    /// A checker, an interactor or the statistical check needs no answer.
    NoneNeeded,
    Missing(Gap),
}

/// Whether the reference is asked about an input.
#[derive(Clone, Copy, PartialEq)]
pub enum ReferenceUse {
    Ask,
    /// It has been too slow, or what is looked for shows without it.
    Spare,
}

/// The plan for one of `runs` runs, whose sizes grow from 1 to `largest` by a constant factor: most
/// bugs show at small ones.
pub fn growing(seed: u64, run: usize, runs: usize, largest: u8) -> InputPlan {
    let size = f64::from(largest).powf(run as f64 / (runs - 1).max(1) as f64).round() as u8;
    // The seed fits a C `int`, whatever language the generator is in.
    InputPlan { seed: seed::derive(seed, run as u64) >> 33, size, shape: None }
}

impl Stress<'_> {
    /// Generates an input, has it validated, and tries it. A shape that cannot meet the spec's
    /// conditions is dropped from the plan.
    pub fn try_generated(&self, plan: &mut InputPlan, reference: ReferenceUse) -> Result<Trial> {
        let Some(input) = valid_input(self.evaluator, *plan)? else {
            plan.shape = None;
            return self.try_generated(plan, reference);
        };
        self.try_input(input, reference).with_context(|| {
            format!("on the input from `{}`", plan.command(self.evaluator.problem()))
        })
    }

    /// An `Err` is a failure of ours or of a helper.
    pub fn try_input(&self, input: TempPath, reference: ReferenceUse) -> Result<Trial> {
        let (basis, reference_time) = self.basis(&input, reference)?;
        let result = match &basis {
            Basis::Missing(gap) => match self.evaluator.run_unchecked(self.solution, &input)? {
                Unchecked::Finished { usage, .. } => TrialResult::Unchecked(*gap, usage),
                Unchecked::Failed(outcome) => TrialResult::Failed(outcome),
            },
            Basis::Answer(answer) => self.judge(&input, Some(answer))?,
            Basis::NoneNeeded => self.judge(&input, None)?,
        };
        Ok(Trial { input, answer: basis.into_answer(), result, reference_time })
    }

    /// What to check an output for this input against, and the reference's CPU time in finding it.
    pub fn basis(&self, input: &Path, reference: ReferenceUse) -> Result<(Basis, Duration)> {
        let problem = self.evaluator.problem();
        let has_reference = problem.helpers.has(Role::Reference);
        let basis = match problem.task {
            Task::Interactive(_) => Basis::NoneNeeded,
            Task::Batch(_) if !has_reference && !problem.task.needs_answer() => Basis::NoneNeeded,
            _ if !has_reference => Basis::Missing(Gap::NoReference),
            _ if reference == ReferenceUse::Spare => Basis::Missing(Gap::TooSlow),
            task => {
                let ReferenceRun { reply, cpu: time } = self.evaluator.answer(input)?;
                let basis = match reply {
                    Reply::Answered(answer) if task.output_is_answer() => Basis::Answer(answer),
                    Reply::Answered(_) => Basis::NoneNeeded,
                    Reply::Declined => Basis::Missing(Gap::Declined),
                    Reply::Exhausted => Basis::Missing(Gap::TooSlow),
                };
                return Ok((basis, time));
            }
        };
        Ok((basis, Duration::ZERO))
    }

    fn judge(&self, input: &Path, answer: Option<&Path>) -> Result<TrialResult> {
        let outcome = self.evaluator.evaluate(self.solution, &Case::new("", input, answer));
        match outcome.finding {
            Finding::Unjudged(error) => Err(error),
            _ if outcome.verdict() == Verdict::Ac => Ok(TrialResult::Passed(outcome.into())),
            _ => Ok(TrialResult::Failed(outcome.into())),
        }
    }
}

impl Basis {
    pub fn into_answer(self) -> Option<TempPath> {
        match self {
            Self::Answer(answer) => Some(answer),
            _ => None,
        }
    }
}

/// An input on which the solution fails.
pub struct Counterexample {
    pub input: TempPath,
    pub answer: Option<TempPath>,
    pub outcome: Box<Outcome>,
}

impl Trial {
    pub fn usage(&self) -> Usage {
        match &self.result {
            TrialResult::Passed(outcome) | TrialResult::Failed(outcome) => {
                outcome.usage.unwrap_or_default()
            }
            TrialResult::Unchecked(_, usage) => *usage,
        }
    }

    pub fn into_counterexample(self) -> Option<Counterexample> {
        let TrialResult::Failed(outcome) = self.result else { return None };
        Some(Counterexample { input: self.input, answer: self.answer, outcome })
    }
}

impl Counterexample {
    pub fn bytes(&self) -> u64 {
        files::size(&self.input)
    }
}
