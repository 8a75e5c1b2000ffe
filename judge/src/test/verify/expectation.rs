//! Holds a solution's verdicts against what is expected of it.

use std::ops::ControlFlow::{Break, Continue};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use judge_core::diagnose::Diagnosis;
use judge_core::evaluate::{Finding, Marks, Outcome};
use judge_core::problem::case::{Case, Cases};
use judge_core::problem::submissions::Expectation;
use judge_core::problem::verdict::{ExitStatus, Verdict};
use judge_core::process::{Cancel, parallel};

/// What came of one check of `verify`.
pub enum CheckResult {
    Holds {
        cases: usize,
        out_of_reach: usize,
        /// The most CPU time that a case took.
        slowest: Duration,
    },
    /// The first case on which it got a verdict that is required of it.
    Caught(Case, Verdict),
    /// The same, for one that may fail in any way and passes no case. It may simply be broken.
    PassesNothing(Case, Verdict),
    /// The first case that accepts it in part, for one that may fail in any way.
    Partial(Case),
    /// Inputs, and why the validator refuses each.
    Invalid(Vec<(Case, String)>),
    /// Examples that were accepted and should not be, or the other way round.
    Misjudged(Vec<PathBuf>),
    /// The first case that went wrong.
    Fails(Box<FailedCase>),
    /// It passes every case, and should not.
    Survives,
    /// It fails, but never in the way that is required of it.
    FailsOtherwise(Case, Verdict),
    /// Why it was not run.
    Skipped(String),
    Error(anyhow::Error),
}

/// A case on which a program got a verdict that is not permitted.
pub struct FailedCase {
    pub case: Case,
    pub outcome: Outcome,
    pub diagnosis: Diagnosis,
}

impl CheckResult {
    fn failure(case: Case, outcome: Outcome) -> Self {
        Self::Fails(Box::new(FailedCase { case, outcome, diagnosis: Diagnosis::default() }))
    }

    /// `None` if there was nothing to check it on.
    pub fn exit_status(&self) -> Option<ExitStatus> {
        Some(match self {
            Self::Holds { cases: 0, .. } | Self::Skipped(_) => return None,
            Self::Holds { .. } | Self::Caught(..) | Self::PassesNothing(..) | Self::Partial(_) => {
                ExitStatus::Passed
            }
            Self::Fails(failed) => failed.outcome.verdict().exit_status().max(ExitStatus::Failed),
            Self::Survives | Self::FailsOtherwise(..) | Self::Misjudged(_) => ExitStatus::Failed,
            Self::Invalid(_) | Self::Error(_) => ExitStatus::Unjudged,
        })
    }
}

/// Judges cases until it is known whether the expectation holds. `evaluate` gives `None` for a case
/// that is out of the program's reach.
pub fn meets(
    expectation: &Expectation,
    cases: &Cases,
    jobs: usize,
    evaluate: &(dyn Fn(&Case) -> Result<Option<Outcome>> + Sync),
) -> Result<CheckResult> {
    let mut standing = Standing::default();
    let work = |case: Case| (evaluate(&case), case);
    let settled =
        parallel::in_order(jobs, &Cancel::default(), cases.iter(), work, |(outcome, case)| {
            Ok(standing.add(expectation, case, outcome?).map_or(Continue(()), Break))
        })?;
    Ok(settled.unwrap_or_else(|| standing.result(expectation)))
}

/// How a solution has done so far, against what is expected of it.
#[derive(Default)]
struct Standing {
    judged: usize,
    has_passed: bool,
    out_of_reach: usize,
    slowest: Duration,
    caught: Option<CheckResult>,
    /// What to say if it is never caught.
    otherwise: Option<CheckResult>,
}

impl Standing {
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
        if verdict == Verdict::Err && expectation.permits_any() {
            // A case that cannot be judged catches nothing, but might have.
            self.otherwise = Some(CheckResult::failure(case, outcome));
            return None;
        }
        let falls_short = matches!(outcome.finding, Finding::AcceptedInPart(Marks::Share(_)));
        if !expectation.permitted.contains(&verdict) || falls_short && expectation.is_accepted() {
            return Some(CheckResult::failure(case, outcome));
        }
        self.judged += 1;
        self.has_passed |= verdict == Verdict::Ac;
        self.slowest = self.slowest.max(outcome.usage.map_or(Duration::ZERO, |usage| usage.cpu));
        if expectation.required.contains(&verdict) {
            self.caught.get_or_insert(CheckResult::Caught(case, verdict));
        } else if outcome.finding.is_partial() && expectation.is_any_failure() {
            self.caught.get_or_insert(CheckResult::Partial(case));
        } else if verdict != Verdict::Ac && !expectation.required.is_empty() {
            self.otherwise.get_or_insert(CheckResult::FailsOtherwise(case, verdict));
        }
        if expectation.permits_any() && self.has_passed { self.caught.take() } else { None }
    }

    fn result(self, expectation: &Expectation) -> CheckResult {
        let Self { judged: cases, out_of_reach, slowest, .. } = self;
        match self.caught.or(self.otherwise) {
            Some(CheckResult::Caught(case, verdict))
                if expectation.permits_any() && !self.has_passed =>
            {
                CheckResult::PassesNothing(case, verdict)
            }
            Some(result) => result,
            None if expectation.required.is_empty() => {
                CheckResult::Holds { cases, out_of_reach, slowest }
            }
            None => CheckResult::Survives,
        }
    }
}

#[cfg(test)]
mod tests {
    use Verdict::{Ac, Mle, Ole, Re, Tle, Wa};
    use anyhow::anyhow;

    use super::*;
    use judge_core::evaluate::Crash;
    use judge_core::process::Limit;

    /// The result after cases named `1`, `2` and so on get these verdicts, and how many it took.
    fn result(expectation: &Expectation, verdicts: &str) -> String {
        let mut standing = Standing::default();
        for (number, verdict) in (1..).zip(verdicts.split(' ')) {
            let finding = match verdict {
                "AC" => Some(Finding::Accepted),
                "part" => Some(Finding::AcceptedInPart(Marks::Share(0.5))),
                "WA" => Some(Finding::MissingFile(String::new())),
                "RE" => Some(Finding::Crashed(Crash::Status(1))),
                "TLE" => Some(Finding::LimitExceeded(Limit::Cpu(Duration::ZERO))),
                "CE" => Some(Finding::CompileError(String::new())),
                "ERR" => Some(Finding::Unjudged(anyhow!("broken"))),
                _ => None,
            };
            let case = Case::new(number.to_string(), "".as_ref(), None);
            if let Some(result) = standing.add(expectation, case, finding.map(Outcome::new)) {
                return format!("{} after {number}", describe(&result));
            }
        }
        describe(&standing.result(expectation))
    }

    fn describe(result: &CheckResult) -> String {
        let what = match result {
            CheckResult::Holds { cases, out_of_reach, .. } => {
                format!("holds {cases}+{out_of_reach}")
            }
            CheckResult::Caught(case, _) => format!("caught by {}", case.name),
            CheckResult::Fails(failed) => format!("fails {}", failed.case.name),
            CheckResult::FailsOtherwise(case, _) => format!("otherwise {}", case.name),
            CheckResult::PassesNothing(case, _) => format!("may be broken {}", case.name),
            CheckResult::Partial(case) => format!("partial {}", case.name),
            CheckResult::Survives => "survives".into(),
            _ => unreachable!("no run of cases gives this"),
        };
        format!("{what}: {:?}", result.exit_status().unwrap_or(ExitStatus::Unjudged))
    }

    #[test]
    fn verdicts_are_held_against_what_is_permitted_and_what_is_required() {
        let accepted = Expectation::new(&[Ac], &[]);
        let too_slow = Expectation::new(&[Ac, Tle], &[Tle]);
        let rejected = Expectation::new(&[Ac, Wa, Tle, Mle, Ole, Re], &[Wa, Tle, Mle, Ole, Re]);
        let crashes = Expectation::new(&[Ac, Wa, Re], &[Re]);
        for (expectation, verdicts, expected) in [
            (&accepted, "AC - AC", "holds 2+1: Passed"),
            (&accepted, "- -", "holds 0+2: Unjudged"),
            (&accepted, "AC WA AC", "fails 2: Failed after 2"),
            (&accepted, "ERR AC", "fails 1: Unjudged after 1"),
            (&too_slow, "AC TLE TLE", "caught by 2: Passed"),
            (&too_slow, "TLE WA", "fails 2: Failed after 2"),
            (&too_slow, "AC AC", "survives: Failed"),
            (&rejected, "AC RE WA", "caught by 2: Passed after 2"),
            (&rejected, "ERR WA AC AC", "caught by 2: Passed after 3"),
            (&rejected, "RE WA RE", "may be broken 1: Passed"),
            (&rejected, "AC part", "partial 2: Passed after 2"),
            (&too_slow, "AC part", "survives: Failed"),
            (&accepted, "AC part", "fails 2: Failed after 2"),
            (&rejected, "ERR AC", "fails 1: Unjudged"),
            (&rejected, "CE", "fails 1: Failed after 1"),
            (&crashes, "AC WA WA", "otherwise 2: Failed"),
        ] {
            assert_eq!(result(expectation, verdicts), expected, "{verdicts}");
        }
    }
}
