//! Tests the tests: checks a problem's cases against its helpers and its further solutions.

use std::ops::ControlFlow::Continue;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Error, Result};

use super::expectation::{CheckResult, FailedCase, meets};
use super::test_set::{Options, TestSet};
use crate::build::sources;
use crate::diagnose::Investigation;
use crate::evaluate::{Evaluator, Finding, Outcome, Reply};
use crate::problem::case::{Case, Cases};
use crate::problem::helpers::Role;
use crate::problem::solution::{Solution, SolutionSource};
use crate::problem::submissions::{Expectation, Expectations, Submission};
use crate::problem::task::Task;
use crate::problem::verdict::{ExitStatus, Verdict};
use crate::problem::workspace::Workspace;
use crate::process::{interrupt, parallel};

/// One thing that `verify` makes sure of.
#[derive(Clone)]
pub enum VerifyCheck {
    /// The validators accept every input.
    Validator,
    /// The reference agrees with every answer that it can reach.
    Reference(PathBuf),
    /// This solution compiles, and gets the verdicts that are expected of it.
    Submission(Submission),
}

/// The time limit that a problem's accepted solutions call for, where it has another.
pub struct ImpliedLimit {
    pub limit: Duration,
    pub slowest: Duration,
    pub factor: f64,
    pub settings: PathBuf,
}

/// What `verify` does, as it goes.
pub enum VerifyEvent<'a> {
    /// A problem's checks could not be listed.
    Unreadable(&'a Error),
    Starting(&'a TestSet, &'a [VerifyCheck]),
    Checking(&'a TestSet, &'a VerifyCheck),
    Checked(&'a TestSet, &'a VerifyCheck, &'a CheckResult),
    Implied(&'a TestSet, &'a ImpliedLimit),
    Finished(&'a VerifySummary),
}

/// How the checks went.
#[derive(Default)]
pub struct VerifySummary {
    /// One for each check that had something to go on.
    pub statuses: Vec<ExitStatus>,
    pub skipped: usize,
}

/// Runs every check of these problems.
pub fn run(
    workspace: &Workspace,
    names: &[String],
    jobs: usize,
    tell: &dyn Fn(VerifyEvent) -> Result<()>,
) -> Result<ExitStatus> {
    let mut summary = VerifySummary::default();
    for name in names {
        let set = TestSet::load(
            workspace,
            workspace.place(name),
            &Options { jobs, ..Options::default() },
        );
        match checks(&set) {
            Ok(checks) => summary.run_checks(&set, &checks, tell)?,
            Err(error) => {
                tell(VerifyEvent::Unreadable(&error))?;
                summary.statuses.push(ExitStatus::Unjudged);
            }
        }
    }
    tell(VerifyEvent::Finished(&summary))?;
    Ok(summary.exit_status())
}

impl VerifySummary {
    fn run_checks(
        &mut self,
        set: &TestSet,
        checks: &[VerifyCheck],
        tell: &dyn Fn(VerifyEvent) -> Result<()>,
    ) -> Result<()> {
        tell(VerifyEvent::Starting(set, checks))?;
        let mut slowest = None;
        for check in checks {
            tell(VerifyEvent::Checking(set, check))?;
            let result = check.run(set, set.evaluator()?.jobs());
            interrupt::check()?;
            tell(VerifyEvent::Checked(set, check, &result))?;
            self.statuses.extend(result.exit_status());
            if matches!(result, CheckResult::Skipped(_)) {
                self.skipped += 1;
            }
            slowest = slowest.max(check.accepted_time(&result));
        }
        if let Some(implied) = slowest.and_then(|slowest| implied_limit(set, slowest)) {
            tell(VerifyEvent::Implied(set, &implied))?;
        }
        Ok(())
    }

    /// To skip every check proves nothing.
    fn exit_status(&self) -> ExitStatus {
        match self.statuses.iter().max() {
            Some(&worst) => worst,
            None if self.skipped > 0 => ExitStatus::Unjudged,
            None => ExitStatus::Passed,
        }
    }
}

/// The checks that a problem's files call for.
pub fn checks(set: &TestSet) -> Result<Vec<VerifyCheck>> {
    let helpers = &set.evaluator()?.problem().helpers;
    let mut checks = Vec::new();
    // A spec that cannot be read fails this check, and stops no other.
    let has_spec = !matches!(set.evaluator()?.problem().spec.as_validator(), Ok(None));
    if helpers.source(Role::Validator)?.is_some() || has_spec {
        checks.push(VerifyCheck::Validator);
    }
    checks.extend(
        helpers.source(Role::Reference)?.map(|source| VerifyCheck::Reference(source.into())),
    );
    let submissions = Expectations::load(&set.place.home)?.submissions(&set.place.home)?;
    checks.extend(submissions.into_iter().map(VerifyCheck::Submission));
    Ok(checks)
}

/// `slowest` is the greatest [`VerifyCheck::accepted_time`] of the problem.
fn implied_limit(set: &TestSet, slowest: Duration) -> Option<ImpliedLimit> {
    let factor = Expectations::load(&set.place.home).ok()?.time_factor?;
    let limit = Duration::from_secs_f64((slowest.as_secs_f64() * factor).ceil().max(1.0));
    let problem = set.runnable()?;
    let is_news = problem.config.time_limit.is_none_or(|stated| stated.0 != limit);
    is_news.then(|| ImpliedLimit { limit, slowest, factor, settings: set.place.settings() })
}

impl VerifyCheck {
    /// Such as `validator` or `rejected/swapped_xy.rs`.
    pub fn name(&self) -> String {
        match self {
            Self::Validator => "validator".into(),
            Self::Reference(_) => "reference".into(),
            Self::Submission(submission) => submission.name.clone(),
        }
    }

    /// The program that this check runs as a solution.
    pub fn source(&self) -> Option<&Path> {
        match self {
            Self::Validator => None,
            Self::Reference(path) | Self::Submission(Submission { path, .. }) => Some(path),
        }
    }

    /// The time of the slowest case, if this is an accepted solution that passed them all.
    fn accepted_time(&self, result: &CheckResult) -> Option<Duration> {
        match (self, result) {
            (Self::Submission(submission), CheckResult::Holds { slowest, .. }) => {
                submission.expectation.is_accepted().then_some(*slowest)
            }
            _ => None,
        }
    }

    /// Why this check is not to be run, or cannot be here.
    pub fn why_skipped(&self, set: &TestSet) -> Option<String> {
        let Self::Submission(Submission { path, expectation, .. }) = self else { return None };
        expectation.skip.clone().or_else(|| sources::lacking(path, set.runnable()?.conventions()))
    }

    pub fn run(&self, set: &TestSet, jobs: usize) -> CheckResult {
        match self.why_skipped(set) {
            Some(reason) => CheckResult::Skipped(reason),
            None => self.try_run(set, jobs).unwrap_or_else(CheckResult::Unknown),
        }
    }

    fn try_run(&self, set: &TestSet, jobs: usize) -> Result<CheckResult> {
        let cases = set.cases()?;
        let evaluator = set.evaluator()?;
        let Some(source) = self.source() else { return all_valid(cases, evaluator, jobs) };
        let solution = Solution::from(SolutionSource::File(source.to_owned()));
        let program = solution.build(evaluator.problem());
        let result = match self {
            Self::Submission(submission) => meets(&submission.expectation, cases, jobs, &|case| {
                Ok(Some(evaluator.evaluate(&program, case)))
            })?,
            _ => {
                let agrees = Expectation::new(&[Verdict::Ac], &[]);
                meets(&agrees, cases, jobs, &|case| ask_reference(evaluator, case))?
            }
        };
        let CheckResult::Fails(failed) = result else { return Ok(result) };
        let FailedCase { case, outcome, .. } = *failed;
        let outcome = outcome.kept_in(&set.place.outputs.join(self.name()), &case.name)?;
        let investigation = Investigation {
            evaluator,
            solution: &solution,
            built: &program,
            case: &case,
            outcome: &outcome,
        };
        let diagnosis = investigation.diagnose();
        Ok(CheckResult::Fails(Box::new(FailedCase { case, outcome, diagnosis })))
    }
}

/// The reference's outcome on a case, or `None` if the case is out of its reach or has no answer.
fn ask_reference(evaluator: &Evaluator, case: &Case) -> Result<Option<Outcome>> {
    // Comparing the reference's distribution with its own would show nothing.
    let is_random = matches!(evaluator.problem().task, Task::Distribution(_));
    if is_random && case.answer.is_none() && case.defect.is_none() {
        return Ok(None);
    }
    Ok(match evaluator.evaluate_reference(case)? {
        Reply::Answered(outcome)
            if !matches!(outcome.finding, Finding::NoAnswer | Finding::Unchecked) =>
        {
            Some(outcome)
        }
        _ => None,
    })
}

fn all_valid(cases: &Cases, evaluator: &Evaluator, jobs: usize) -> Result<CheckResult> {
    let mut invalid = Vec::new();
    let work = |case: Case| {
        case.check()?;
        let refusal = evaluator.validate_case(&case.name, &case.input)?;
        anyhow::Ok(refusal.map(|reason| (case, reason)))
    };
    parallel::in_order(jobs, cases.iter(), work, |refusal| {
        invalid.extend(refusal?);
        Ok(Continue::<()>(()))
    })?;
    if !invalid.is_empty() {
        return Ok(CheckResult::Invalid(invalid));
    }
    Ok(CheckResult::Holds { cases: cases.iter().len(), out_of_reach: 0, slowest: Duration::ZERO })
}
