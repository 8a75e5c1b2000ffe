//! The checks that a problem's files call for, and running them.

use std::ops::ControlFlow::Continue;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::Duration;

use anyhow::Result;
use judge_core::build::sources;
use judge_core::diagnose::Investigation;
use judge_core::evaluate::{Evaluator, Finding, Outcome, Reply, Unknown};
use judge_core::problem::case::{Case, Cases};
use judge_core::problem::config::{Config, Time};
use judge_core::problem::examples::Examples;
use judge_core::problem::helpers::{Role, UNUSED_VALIDATORS};
use judge_core::problem::solution::{Solution, SolutionSource};
use judge_core::problem::submissions::{Expectation, Expectations, Submission};
use judge_core::problem::task::Task;
use judge_core::problem::verdict::Verdict;
use judge_core::process::parallel;
use judge_core::testing::test_set::TestSet;
use judge_core::util::files;

use super::examples;
use super::expectation::{CheckResult, FailedCase, meets};

/// What an accepted solution may take, where the time limit is to follow from what it does take.
const TIME_TO_MEASURE: Duration = Duration::from_secs(30);

/// One thing that `verify` makes sure of.
#[derive(Clone)]
pub enum VerifyCheck {
    /// The validators accept every input.
    Validator,
    /// A package's validator that we cannot run.
    UnusedValidator(PathBuf),
    /// The validators or the checker get each of these right.
    Examples(Examples),
    /// The reference agrees with every answer that it can reach.
    Reference(PathBuf),
    /// This solution compiles, and gets the verdicts that are expected of it.
    Submission(Submission),
}

/// The time limit that a problem's accepted solutions call for.
pub struct ImpliedLimit {
    pub limit: Duration,
    pub slowest: Duration,
    pub factor: f64,
    pub settings: PathBuf,
}

/// The checks of one problem. Each is run once, though one may depend on others.
pub struct Checks {
    pub list: Vec<VerifyCheck>,
    results: Vec<OnceLock<CheckResult>>,
    time_factor: Option<f64>,
    /// In seconds.
    time_resolution: f64,
}

impl Checks {
    pub fn of(set: &TestSet) -> Result<Self> {
        let problem = set.evaluator()?.problem();
        let mut list = Vec::new();
        // A spec that cannot be read fails this check, and stops no other.
        let has_spec = !matches!(problem.spec.as_validator(), Ok(None));
        if problem.helpers.source(Role::Validator)?.is_some() || has_spec {
            list.push(VerifyCheck::Validator);
        }
        let unused = files::sorted_entries(&set.place.home.join(UNUSED_VALIDATORS))?;
        list.extend(unused.into_iter().map(VerifyCheck::UnusedValidator));
        for kind in Examples::ALL {
            if !kind.inputs(&set.place.home)?.is_empty() {
                list.push(VerifyCheck::Examples(kind));
            }
        }
        let reference = problem.helpers.source(Role::Reference)?;
        list.extend(reference.map(|source| VerifyCheck::Reference(source.into())));
        let expectations = Expectations::load(&set.place.home)?;
        list.extend(
            expectations.submissions(&set.place.home)?.into_iter().map(VerifyCheck::Submission),
        );
        let results = list.iter().map(|_| OnceLock::new()).collect();
        let time_resolution = expectations.time_resolution.unwrap_or(1.0);
        Ok(Self { list, results, time_factor: expectations.time_factor, time_resolution })
    }

    /// Runs the check at this index, unless that has been done.
    pub fn result(&self, set: &TestSet, index: usize, jobs: usize) -> &CheckResult {
        let check = &self.list[index];
        self.results[index].get_or_init(|| match check.why_skipped(set) {
            Some(reason) => CheckResult::Skipped(reason),
            None => {
                let time_limit = self.time_limit(set, check, jobs).map(Time);
                let limits = Config { time_limit, ..Config::default() };
                check.run(set, &limits, jobs).unwrap_or_else(CheckResult::Error)
            }
        })
    }

    /// The time limit that the accepted solutions imply, if the problem says how.
    pub fn implied_limit(&self, set: &TestSet, jobs: usize) -> Option<ImpliedLimit> {
        let factor = self.time_factor?;
        let mut times = Vec::new();
        for (index, check) in self.list.iter().enumerate() {
            if check.is_accepted_solution()
                && let CheckResult::Holds { slowest, .. } = self.result(set, index, jobs)
            {
                times.push(*slowest);
            }
        }
        let slowest = times.into_iter().max()?;
        let steps = (slowest.as_secs_f64() * factor / self.time_resolution).ceil().max(1.0);
        let limit = Duration::from_millis((steps * self.time_resolution * 1e3).round() as u64);
        Some(ImpliedLimit { limit, slowest, factor, settings: set.place.settings() })
    }

    /// The doubt about the inputs, if each of the package's validators is unused.
    pub fn lack_of_validator(&self) -> Option<Unknown> {
        match self.list.first()? {
            VerifyCheck::UnusedValidator(source) => Some(Unknown::Validator(source.clone())),
            _ => None,
        }
    }

    /// A submission's limit where the problem states none: what its judge would work out.
    fn time_limit(&self, set: &TestSet, check: &VerifyCheck, jobs: usize) -> Option<Duration> {
        let is_derived = self.time_factor.is_some() && set.runnable()?.assumes_time_limit();
        match check {
            VerifyCheck::Submission(_) if is_derived && check.is_accepted_solution() => {
                Some(TIME_TO_MEASURE)
            }
            VerifyCheck::Submission(_) if is_derived => Some(self.implied_limit(set, jobs)?.limit),
            _ => None,
        }
    }
}

impl VerifyCheck {
    /// Such as `validator` or `rejected/swapped_xy.rs`.
    pub fn name(&self) -> String {
        match self {
            Self::Validator => "validator".into(),
            Self::UnusedValidator(path) => {
                format!("{UNUSED_VALIDATORS}/{}", path.file_name().unwrap_or_default().display())
            }
            Self::Examples(kind) => kind.to_string(),
            Self::Reference(_) => "reference".into(),
            Self::Submission(submission) => submission.name.clone(),
        }
    }

    /// The program that this check runs as a solution.
    pub fn source(&self) -> Option<&Path> {
        match self {
            Self::Validator | Self::UnusedValidator(_) | Self::Examples(_) => None,
            Self::Reference(path) | Self::Submission(Submission { path, .. }) => Some(path),
        }
    }

    fn is_accepted_solution(&self) -> bool {
        matches!(self, Self::Submission(submission) if submission.expectation.is_accepted())
    }

    /// Why this check is not to be run, or cannot be here.
    pub fn why_skipped(&self, set: &TestSet) -> Option<String> {
        match self {
            Self::UnusedValidator(_) => Some("we lack its language, or its constants".into()),
            Self::Submission(Submission { path, expectation, .. }) => {
                let lacking = || sources::lacking(path, set.runnable()?.conventions());
                expectation.skip.clone().or_else(lacking)
            }
            Self::Examples(kind) => examples::why_skipped(*kind, set.runnable()?),
            Self::Validator | Self::Reference(_) => None,
        }
    }

    fn run(&self, set: &TestSet, limits: &Config, jobs: usize) -> Result<CheckResult> {
        let cases = set.cases()?;
        let evaluator = &set.evaluator()?.with_limits(limits);
        if let Self::Examples(kind) = self {
            return examples::check(*kind, evaluator);
        }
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
    let Reply::Answered(outcome) = evaluator.evaluate_reference(case)? else { return Ok(None) };
    let is_unchecked = matches!(outcome.finding, Finding::NoAnswer | Finding::Unchecked)
        || outcome.unknown == Some(Unknown::OtherOutput);
    Ok(if is_unchecked { None } else { Some(outcome) })
}

fn all_valid(cases: &Cases, evaluator: &Evaluator, jobs: usize) -> Result<CheckResult> {
    let mut invalid = Vec::new();
    let work = |case: Case| {
        case.check()?;
        let refusal = evaluator.validate_case(&case.name, &case.input)?;
        anyhow::Ok(refusal.map(|reason| (case, reason)))
    };
    parallel::in_order(
        jobs,
        &evaluator.problem().workspace.cancel,
        cases.iter(),
        work,
        |refusal| {
            invalid.extend(refusal?);
            Ok(Continue::<()>(()))
        },
    )?;
    if !invalid.is_empty() {
        return Ok(CheckResult::Invalid(invalid));
    }
    Ok(CheckResult::Holds { cases: cases.iter().len(), out_of_reach: 0, slowest: Duration::ZERO })
}
