//! Tests the tests: checks a problem's cases against its helpers and its further solutions.

use std::ops::ControlFlow::Continue;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, bail};

use super::diagnose::diagnose;
use super::expectation::{CheckResult, meets};
use super::test_set::TestSet;
use crate::build::sources;
use crate::evaluate::{Evaluator, Finding, Outcome, Reply};
use crate::problem::case::{Case, Cases};
use crate::problem::helpers::Role;
use crate::problem::solution::{Solution, Source};
use crate::problem::submissions::{Expectation, Expectations, Expected, Submission};
use crate::problem::task::Task;
use crate::process::parallel;

#[derive(Clone)]
pub enum Check {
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

/// The checks that a problem's files call for.
pub fn checks(set: &TestSet) -> Result<Vec<Check>> {
    let helpers = &set.evaluator()?.problem().helpers;
    let mut checks = Vec::new();
    // A spec that cannot be read fails this check, and stops no other.
    let has_spec = !matches!(set.evaluator()?.problem().spec.as_validator(), Ok(None));
    if helpers.source(Role::Validator)?.is_some() || has_spec {
        checks.push(Check::Validator);
    }
    checks.extend(helpers.source(Role::Reference)?.map(|source| Check::Reference(source.into())));
    let submissions = Expectations::load(&set.place.home)?.submissions(&set.place.home)?;
    checks.extend(submissions.into_iter().map(Check::Submission));
    Ok(checks)
}

/// `slowest` is the greatest [`Check::accepted_time`] of the problem.
pub fn implied_limit(set: &TestSet, slowest: Duration) -> Option<ImpliedLimit> {
    let factor = Expectations::load(&set.place.home).ok()?.time_factor?;
    let limit = Duration::from_secs_f64((slowest.as_secs_f64() * factor).ceil().max(1.0));
    let problem = set.runnable()?;
    let is_news = problem.config.time_limit.is_none_or(|stated| stated.0 != limit);
    is_news.then(|| ImpliedLimit { limit, slowest, factor, settings: set.place.settings() })
}

impl Check {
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
    pub fn accepted_time(&self, result: &CheckResult) -> Option<Duration> {
        match (self, result) {
            (Self::Submission(submission), CheckResult::Holds { slowest, .. }) => {
                submission.expectation.is_accepted().then_some(*slowest)
            }
            _ => None,
        }
    }

    /// Why this check is not to be run, or cannot be here.
    pub fn why_skipped(&self) -> Option<String> {
        let Self::Submission(Submission { path, expectation, .. }) = self else { return None };
        expectation.skip.clone().or_else(|| sources::lacking(path))
    }

    pub fn run(&self, set: &TestSet, jobs: usize) -> CheckResult {
        match self.why_skipped() {
            Some(reason) => CheckResult::Skipped(reason),
            None => self.try_run(set, jobs).unwrap_or_else(CheckResult::Unknown),
        }
    }

    fn try_run(&self, set: &TestSet, jobs: usize) -> Result<CheckResult> {
        let cases = set.cases()?;
        let evaluator = set.evaluator()?;
        let Some(source) = self.source() else { return all_valid(cases, evaluator, jobs) };
        let solution = Solution::from(Source::File(source.to_owned()));
        let program = solution.build(evaluator.problem());
        let mut result = match self {
            Self::Submission(submission) => meets(&submission.expectation, cases, jobs, &|case| {
                Ok(Some(evaluator.evaluate(&program, case)))
            })?,
            _ => {
                let agrees = Expectation::new(&[Expected::Ac], &[]);
                meets(&agrees, cases, jobs, &|case| ask_reference(evaluator, case))?
            }
        };
        if let CheckResult::Fails(case, outcome) = &mut result {
            outcome.keep_files(&set.place.outputs.join(self.name()), &case.name)?;
            diagnose(evaluator, &solution, &program, case, outcome);
        }
        Ok(result)
    }
}

fn ask_reference(evaluator: &Evaluator, case: &Case) -> Result<Option<Outcome>> {
    // Comparing the reference's distribution with its own would show nothing.
    let is_random = matches!(evaluator.problem().task, Task::Distribution(_));
    if is_random && case.answer.is_none() && case.defect.is_none() {
        return Ok(None);
    }
    Ok(match evaluator.evaluate_reference(case)? {
        Reply::Answered(outcome) if !matches!(outcome.finding, Finding::NoAnswer) => Some(outcome),
        _ => None,
    })
}

fn all_valid(cases: &Cases, evaluator: &Evaluator, jobs: usize) -> Result<CheckResult> {
    let mut invalid = Vec::new();
    let work = |case: Case| match &case.defect {
        Some(defect) => bail!("{defect}"),
        None => Ok(evaluator.validate_case(&case.name, &case.input)?.map(|reason| (case, reason))),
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
