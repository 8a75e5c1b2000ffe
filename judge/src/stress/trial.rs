//! One generated input, judged against the reference.

use std::path::Path;
use std::time::Duration;

use anyhow::{Error, Result};
use judge_core::build::Built;
use judge_core::evaluate::{Evaluator, Finding, Outcome, ReferenceRun, Reply, Unchecked, Unknown};
use judge_core::problem::case::Case;
use judge_core::problem::task::Task;
use judge_core::problem::verdict::Verdict;
use judge_core::process::{Cancel, Usage};
use judge_core::util::files;
use tempfile::TempPath;

use super::extent::Aim;
use super::reach::Reach;
use super::summary::Suspect;

/// The solution under stress, and all that its trials share.
#[derive(Clone, Copy)]
pub struct Stress<'a> {
    pub evaluator: &'a Evaluator,
    pub solution: &'a Built,
    pub seed: u64,
    /// `None` if no reference is to be asked.
    pub reach: Option<&'a Reach>,
    pub aim: Aim,
    pub progress: &'a (dyn Fn(Progress) + Sync),
}

/// What a search is doing.
pub enum Progress<'a> {
    Found(&'a Suspect),
    Searching { run: usize, runs: Option<usize>, time_left: Option<Duration> },
    Timing { size: u8 },
    Shrinking { bytes: u64 },
}

/// One input, and how the solution did on it.
pub struct Trial {
    pub input: TempPath,
    pub answer: Option<TempPath>,
    pub result: TrialResult,
    pub reference_time: Duration,
    /// The reference crashed, or the checker rejects its answer.
    pub reference_error: Option<Error>,
}

/// How the solution did on one input.
pub enum TrialResult {
    Passed(Box<Outcome>),
    /// It neither crashed nor exceeded a limit, but its output could not be checked.
    Unchecked(Gap, Usage),
    Failed(Box<Outcome>),
    Undecided(Box<Outcome>),
}

/// Why an output could not be checked.
#[derive(Clone, Copy, PartialEq)]
pub enum Gap {
    /// The search is not about answers.
    NotAsked,
    NoReference,
    Declined,
    Failed,
    TooSlow,
}

/// What an output is checked against.
pub enum Basis {
    Answer(TempPath),
    /// A checker, an interactor or the statistical check needs no answer.
    NoneNeeded,
    Missing(Gap),
    /// The reference crashed.
    Failed(Error),
}

/// Whether the reference is asked about an input.
#[derive(Clone, Copy, PartialEq)]
pub enum ReferenceUse {
    /// It gets this long.
    Ask(Duration),
    /// It would be too slow, or what is looked for shows without it.
    Spare,
}

impl Stress<'_> {
    pub fn cancel(&self) -> &Cancel {
        &self.evaluator.problem().workspace.cancel
    }

    /// An `Err` is a failure of ours or of a helper.
    pub fn try_input(&self, input: TempPath, reference: ReferenceUse) -> Result<Trial> {
        let (basis, reference_time) = self.basis(&input, reference)?;
        self.try_against(input, basis, reference_time)
    }

    /// The same, once the reference has had its say.
    pub fn try_against(
        &self,
        input: TempPath,
        basis: Basis,
        reference_time: Duration,
    ) -> Result<Trial> {
        let (mut result, mut answer, mut reference_error) = match basis {
            Basis::Missing(gap) => (self.run_unchecked(&input, gap)?, None, None),
            Basis::Failed(error) => (self.run_unchecked(&input, Gap::Failed)?, None, Some(error)),
            Basis::Answer(answer) => (self.judge(&input, Some(&answer))?, Some(answer), None),
            Basis::NoneNeeded => (self.judge(&input, None)?, None, None),
        };
        // No output may pass an input on which the checker rejects the reference's own.
        if let (TrialResult::Failed(outcome), Some(doubted)) = (&result, &answer)
            && let Err(error) = self.evaluator.confirm_answer(&input, doubted)
        {
            result = TrialResult::Unchecked(Gap::Failed, outcome.usage.unwrap_or_default());
            (answer, reference_error) = (None, Some(error));
        }
        Ok(Trial { input, answer, result, reference_time, reference_error })
    }

    fn run_unchecked(&self, input: &Path, gap: Gap) -> Result<TrialResult> {
        match self.evaluator.run_unchecked(self.solution, input)? {
            Unchecked::Finished { usage, .. } => Ok(TrialResult::Unchecked(gap, usage)),
            Unchecked::Failed(outcome) => TrialResult::of(*outcome),
        }
    }

    /// What to check an output for this input against, and the reference's time in finding it.
    pub fn basis(&self, input: &Path, reference: ReferenceUse) -> Result<(Basis, Duration)> {
        let problem = self.evaluator.problem();
        let has_reference = self.reach.is_some();
        let basis = match problem.task {
            Task::Interactive(_) => Basis::NoneNeeded,
            _ if self.aim == Aim::Limits => Basis::Missing(Gap::NotAsked),
            Task::Batch(_) if !has_reference && !problem.task.needs_answer() => Basis::NoneNeeded,
            _ if !has_reference => Basis::Missing(Gap::NoReference),
            task => {
                let ReferenceUse::Ask(patience) = reference else {
                    return Ok((Basis::Missing(Gap::TooSlow), Duration::ZERO));
                };
                let ReferenceRun { reply, time } = self.evaluator.answer(input, patience)?;
                let basis = match reply {
                    Reply::Answered(answer) if task.output_is_answer() => Basis::Answer(answer),
                    Reply::Answered(_) => Basis::NoneNeeded,
                    Reply::Declined => Basis::Missing(Gap::Declined),
                    Reply::Crashed(failure) => Basis::Failed((*failure).into()),
                    Reply::Exhausted => Basis::Missing(Gap::TooSlow),
                };
                return Ok((basis, time));
            }
        };
        Ok((basis, Duration::ZERO))
    }

    /// Holds a find against an answer that came after it. That may show an overflow to be harmless.
    pub fn confirm(&self, found: &mut Counterexample) -> Result<()> {
        found.confirm_answer(self.evaluator)?;
        if found.outcome.is_overflow()
            && let Some(answer) = &found.answer
            && let TrialResult::Undecided(outcome) = self.judge(&found.input, Some(answer))?
        {
            found.outcome = outcome;
        }
        Ok(())
    }

    fn judge(&self, input: &Path, answer: Option<&Path>) -> Result<TrialResult> {
        TrialResult::of(self.evaluator.evaluate(self.solution, &Case::new("", input, answer)))
    }
}

impl TrialResult {
    fn of(outcome: Outcome) -> Result<Self> {
        Ok(match (&outcome.unknown, outcome.finding.verdict()) {
            (Some(Unknown::Answer), _) => {
                Self::Unchecked(Gap::NoReference, outcome.usage.unwrap_or_default())
            }
            (Some(_), _) => Self::Undecided(outcome.into()),
            (None, Verdict::Ac) => Self::Passed(outcome.into()),
            (None, _) => match outcome.finding {
                Finding::Unjudged(error) => return Err(error),
                _ => Self::Failed(outcome.into()),
            },
        })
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
    pub reference_time: Duration,
}

impl Trial {
    pub fn usage(&self) -> Usage {
        match &self.result {
            TrialResult::Passed(outcome)
            | TrialResult::Failed(outcome)
            | TrialResult::Undecided(outcome) => outcome.usage.unwrap_or_default(),
            TrialResult::Unchecked(_, usage) => *usage,
        }
    }

    pub fn into_counterexample(self) -> Option<Counterexample> {
        self.into_suspect().filter(|suspect| suspect.outcome.unknown.is_none())
    }

    /// The same, or an input that is one unless some unknown is settled in the solution's favour.
    pub fn into_suspect(self) -> Option<Counterexample> {
        let (TrialResult::Failed(outcome) | TrialResult::Undecided(outcome)) = self.result else {
            return None;
        };
        Some(Counterexample {
            input: self.input,
            answer: self.answer,
            outcome,
            reference_time: self.reference_time,
        })
    }
}

impl Counterexample {
    pub fn bytes(&self) -> u64 {
        files::size(&self.input)
    }

    /// Fails if the checker rejects its answer, which the reference gave.
    pub fn confirm_answer(&self, evaluator: &Evaluator) -> Result<()> {
        self.answer.as_ref().map_or(Ok(()), |answer| evaluator.confirm_answer(&self.input, answer))
    }
}
