//! Holds a solution's verdicts against what is expected of it.

use std::ops::ControlFlow::{Break, Continue};
use std::time::Duration;

use anyhow::Result;

use crate::evaluate::Outcome;
use crate::problem::case::{Case, Cases};
use crate::problem::submissions::{Expectation, Expected};
use crate::problem::verdict::{ExitStatus, Verdict};
use crate::process::parallel;

pub enum CheckResult {
    Holds {
        cases: usize,
        out_of_reach: usize,
        /// The most CPU time that a case took.
        slowest: Duration,
    },
    /// The first case on which it got a verdict that is required of it.
    Caught(Case, Verdict),
    /// Inputs, and why the validator refuses each.
    Invalid(Vec<(Case, String)>),
    /// The first case that went wrong.
    Fails(Box<Case>, Box<Outcome>),
    /// It passes every case, and should not.
    Survives,
    /// It fails, but never in the way that is required of it.
    FailsOtherwise(Case, Verdict),
    /// Why it was not run.
    Skipped(String),
    Unknown(anyhow::Error),
}

impl CheckResult {
    /// `None` if there was nothing to check it on.
    pub fn exit_status(&self) -> Option<ExitStatus> {
        Some(match self {
            Self::Holds { cases: 0, .. } | Self::Skipped(_) => return None,
            Self::Holds { .. } | Self::Caught(..) => ExitStatus::Passed,
            Self::Fails(_, outcome) => outcome.verdict().exit_status().max(ExitStatus::Failed),
            Self::Survives | Self::FailsOtherwise(..) => ExitStatus::Failed,
            Self::Invalid(_) | Self::Unknown(_) => ExitStatus::Unjudged,
        })
    }
}

/// `evaluate` gives `None` for a case that is out of the program's reach.
pub fn meets(
    expectation: &Expectation,
    cases: &Cases,
    jobs: usize,
    evaluate: &(dyn Fn(&Case) -> Result<Option<Outcome>> + Sync),
) -> Result<CheckResult> {
    let mut tally = Tally::default();
    let work = |case: Case| (evaluate(&case), case);
    let settled = parallel::in_order(jobs, cases.iter(), work, |(outcome, case)| {
        Ok(tally.add(expectation, case, outcome?).map_or(Continue(()), Break))
    })?;
    Ok(settled.unwrap_or_else(|| tally.result(expectation)))
}

/// How a solution has done so far, against what is expected of it.
#[derive(Default)]
struct Tally {
    judged: usize,
    out_of_reach: usize,
    slowest: Duration,
    caught: Option<CheckResult>,
    /// What to say if it is never caught.
    otherwise: Option<CheckResult>,
}

impl Tally {
    /// Returns the result as soon as no further case can change it.
    fn add(
        &mut self,
        expectation: &Expectation,
        case: Case,
        outcome: Option<Outcome>,
    ) -> Option<CheckResult> {
        let Some(outcome) = outcome else {
            self.out_of_reach += 1;
            return None;
        };
        let verdict = outcome.verdict();
        let is_among = |all: &[Expected]| all.iter().any(|&it| Verdict::from(it) == verdict);
        if verdict == Verdict::Err && expectation.permits_any() {
            // A case that cannot be judged catches nothing, but might have.
            self.otherwise = Some(CheckResult::Fails(case.into(), outcome.into()));
            return None;
        }
        if !is_among(&expectation.permitted) {
            return Some(CheckResult::Fails(case.into(), outcome.into()));
        }
        self.judged += 1;
        self.slowest = self.slowest.max(outcome.usage.map_or(Duration::ZERO, |usage| usage.cpu));
        if is_among(&expectation.required) {
            self.caught.get_or_insert(CheckResult::Caught(case, verdict));
        } else if verdict != Verdict::Ac && !expectation.required.is_empty() {
            self.otherwise.get_or_insert(CheckResult::FailsOtherwise(case, verdict));
        }
        self.caught.take_if(|_| expectation.permits_any())
    }

    fn result(self, expectation: &Expectation) -> CheckResult {
        let Self { judged: cases, out_of_reach, slowest, .. } = self;
        self.caught.or(self.otherwise).unwrap_or(if expectation.required.is_empty() {
            CheckResult::Holds { cases, out_of_reach, slowest }
        } else {
            CheckResult::Survives
        })
    }
}

impl From<Expected> for Verdict {
    fn from(expected: Expected) -> Self {
        match expected {
            Expected::Ac => Self::Ac,
            Expected::Wa => Self::Wa,
            Expected::Tle => Self::Tle,
            Expected::Mle => Self::Mle,
            Expected::Ole => Self::Ole,
            Expected::Re => Self::Re,
        }
    }
}
