//! Tests the tests: checks a problem's cases against its helpers and its further solutions.

use std::ops::ControlFlow::{Break, Continue};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::diagnose::diagnose;
use super::solution::{Solution, Source};
use super::test_set::TestSet;
use crate::evaluate::verdict::{ExitStatus, Verdict};
use crate::evaluate::{Evaluator, Finding, Outcome, Reply};
use crate::problem::case::{Case, Cases};
use crate::problem::helpers::{Role, sources_in};
use crate::problem::task::Task;
use crate::process::parallel;

#[derive(Clone)]
pub enum Check {
    /// The validator accepts every input.
    Validator,
    /// The reference agrees with every answer that it can reach.
    Reference(PathBuf),
    /// This solution passes every case.
    Accepted(PathBuf),
    /// This solution compiles, and fails some case.
    Rejected(PathBuf),
}

pub enum CheckResult {
    Holds {
        cases: usize,
        out_of_reach: usize,
    },
    Caught(Case, Verdict),
    /// Inputs, and why the validator refuses each.
    Invalid(Vec<(Case, String)>),
    /// The first case that went wrong.
    Fails(Box<Case>, Box<Outcome>),
    Survives,
    Unknown(anyhow::Error),
}

impl CheckResult {
    /// `None` if there was nothing to check it on.
    pub fn exit_status(&self) -> Option<ExitStatus> {
        Some(match self {
            Self::Holds { cases: 0, .. } => return None,
            Self::Holds { .. } | Self::Caught(..) => ExitStatus::Passed,
            Self::Fails(_, outcome) => outcome.verdict().exit_status(),
            Self::Survives => ExitStatus::Failed,
            Self::Invalid(_) | Self::Unknown(_) => ExitStatus::Unjudged,
        })
    }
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
    checks.extend(sources_in(&set.place.home.join("accepted"))?.into_iter().map(Check::Accepted));
    checks.extend(sources_in(&set.place.home.join("rejected"))?.into_iter().map(Check::Rejected));
    Ok(checks)
}

impl Check {
    /// Such as `validator` or `rejected/swapped_xy.rs`.
    pub fn name(&self) -> String {
        let within = |folder, path: &Path| {
            format!("{folder}/{}", path.file_name().unwrap_or_default().display())
        };
        match self {
            Self::Validator => "validator".into(),
            Self::Reference(_) => "reference".into(),
            Self::Accepted(path) => within("accepted", path),
            Self::Rejected(path) => within("rejected", path),
        }
    }

    /// The program that this check runs as a solution.
    pub fn source(&self) -> Option<&Path> {
        match self {
            Self::Validator => None,
            Self::Reference(path) | Self::Accepted(path) | Self::Rejected(path) => Some(path),
        }
    }

    pub fn run(&self, set: &TestSet, jobs: usize) -> CheckResult {
        self.try_run(set, jobs).unwrap_or_else(CheckResult::Unknown)
    }

    fn try_run(&self, set: &TestSet, jobs: usize) -> Result<CheckResult> {
        let cases = set.cases()?;
        let evaluator = set.evaluator()?;
        let Some(source) = self.source() else { return all_valid(cases, evaluator, jobs) };
        let solution = Solution::from(Source::File(source.to_owned()));
        let program = solution.build(evaluator.problem());
        let evaluate = |case: &Case| evaluator.evaluate(&program, case);
        let mut result = match self {
            Self::Reference(_) => all_pass(cases, jobs, &|case| ask_reference(evaluator, case))?,
            Self::Rejected(_) => some_fails(cases, jobs, &evaluate)?,
            _ => all_pass(cases, jobs, &|case| Ok(Some(evaluate(case))))?,
        };
        if let CheckResult::Fails(case, outcome) = &mut result {
            outcome.keep_files(&set.place.outputs.join(self.name()), &case.name)?;
            diagnose(evaluator, &solution, &program, case, outcome);
        }
        Ok(result)
    }
}

/// `evaluate` gives `None` for a case that is out of the program's reach.
fn all_pass(
    cases: &Cases,
    jobs: usize,
    evaluate: &(dyn Fn(&Case) -> Result<Option<Outcome>> + Sync),
) -> Result<CheckResult> {
    let mut passed = 0;
    let mut out_of_reach = 0;
    let work = |case: Case| (evaluate(&case), case);
    let failure = parallel::in_order(jobs, cases.iter(), work, |(outcome, case)| {
        match outcome? {
            Some(outcome) if outcome.verdict() != Verdict::Ac => {
                return Ok(Break(CheckResult::Fails(case.into(), outcome.into())));
            }
            Some(_) => passed += 1,
            None => out_of_reach += 1,
        }
        Ok(Continue(()))
    })?;
    Ok(failure.unwrap_or(CheckResult::Holds { cases: passed, out_of_reach }))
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
    Ok(CheckResult::Holds { cases: cases.iter().len(), out_of_reach: 0 })
}

fn some_fails(
    cases: &Cases,
    jobs: usize,
    evaluate: &(dyn Fn(&Case) -> Outcome + Sync),
) -> Result<CheckResult> {
    // A case that cannot be judged catches nothing, but might have.
    let mut otherwise = CheckResult::Survives;
    let work = |case: Case| (evaluate(&case), case);
    let found = parallel::in_order(jobs, cases.iter(), work, |(outcome, case)| {
        Ok(match outcome.verdict() {
            Verdict::Ac => Continue(()),
            Verdict::Ce => Break(CheckResult::Fails(case.into(), outcome.into())),
            Verdict::Err => {
                otherwise = CheckResult::Fails(case.into(), outcome.into());
                Continue(())
            }
            verdict => Break(CheckResult::Caught(case, verdict)),
        })
    })?;
    Ok(found.unwrap_or(otherwise))
}
