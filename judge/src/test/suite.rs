//! The arguments of `cargo test` and nextest: one named test for each case, and for each check
//! of `verify`.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::sync::{Arc, Mutex, OnceLock};

use anstream::{AutoStream, ColorChoice};
use anyhow::Result;
use clap::Parser;
use judge_core::evaluate::Finding;
use judge_core::problem::case::Case;
use judge_core::problem::solution::Solution;
use judge_core::problem::verdict::{ExitStatus, Verdict};
use judge_core::problem::workspace::Workspace;
use judge_core::testing::judging::{CaseResult, Job, Programs};
use judge_core::testing::test_set::{Options, TestSet};
use judge_core::testing::triage::{Detail, Policy, Triage};
use judge_core::util::text::{escape, escape_lines};
use judge_core::view::case::{View, row};
use judge_core::view::{console, settings, style};
use libtest_mimic::{Arguments, ColorSetting, Completion, Failed, Trial};

use super::verify::report::check_report;
use super::verify::{CheckResult, Checks, VerifyCheck};

// libtest's arguments. It takes any number of names, and libtest-mimic only one.
#[derive(Parser, Clone)]
struct Filters {
    #[command(flatten)]
    arguments: Arguments,
    /// Further names. A test is run if it matches any
    #[arg(value_name = "FILTERS")]
    more: Vec<String>,
}

impl Filters {
    fn select(&self, trial: &Trial) -> bool {
        let by_name =
            |name: &String| Arguments { filter: Some(name.clone()), ..self.arguments.clone() };
        !self.arguments.is_filtered_out(trial)
            || self.more.iter().any(|name| !by_name(name).is_filtered_out(trial))
    }

    /// Arguments with no second name, which select the same of these tests.
    fn as_one(&self, trials: &[Trial]) -> Arguments {
        if self.more.is_empty() {
            return self.arguments.clone();
        }
        let others = trials.iter().filter(|trial| !self.select(trial));
        let skip = others.map(|trial| trial.name().to_owned()).collect();
        Arguments { filter: None, skip, exact: true, ..self.arguments.clone() }
    }
}

/// What the tests share. Each knows its problem by an index into the sets.
struct SharedTests {
    sets: Vec<TestSet>,
    triage: Mutex<Triage>,
    /// For each set, its checks of `verify`.
    checks: Vec<Result<Checks>>,
    filters: Filters,
    /// Built by the first test that runs, so that `--list` builds nothing.
    programs: OnceLock<Programs>,
}

/// Runs the tests that libtest's arguments select.
pub fn run(arguments: impl Iterator<Item = OsString>) -> Result<ExitStatus> {
    // libtest takes both spellings, and libtest-mimic only the older.
    let respell = |word: OsString| if word == "--no-capture" { "--nocapture".into() } else { word };
    let filters = Filters::parse_from(arguments.map(respell));
    let trials = trials(&filters).unwrap_or_else(|error| vec![failing("cases".into(), &error)]);
    let has_failed = libtest_mimic::run(&filters.as_one(&trials), trials).has_failed();
    Ok(if has_failed { ExitStatus::Failed } else { ExitStatus::Passed })
}

fn trials(filters: &Filters) -> Result<Vec<Trial>> {
    let workspace = Workspace::find()?;
    let load = |name: &String| {
        let place = workspace.place(name);
        TestSet::load_rechecked(&workspace, place, &Options::default(), &console::warning)
    };
    let sets: Vec<_> = workspace.resolve_all(&[])?.iter().map(load).collect();
    let checks = sets.iter().map(Checks::of).collect();
    let tests = Arc::new(SharedTests {
        sets,
        triage: Mutex::new(Triage::new(Policy::SeparateTests)),
        checks,
        filters: filters.clone(),
        programs: OnceLock::new(),
    });
    let mut trials = Vec::new();
    for index in 0..tests.sets.len() {
        trials.extend(tests.case_trials(index));
        trials.extend(tests.verify_trials(index));
    }
    Ok(trials)
}

impl SharedTests {
    fn case_trials(self: &Arc<Self>, index: usize) -> Vec<Trial> {
        let TestSet { place, cases, .. } = &self.sets[index];
        let trial = |case: Case| {
            let tests = Arc::clone(self);
            Trial::test(case_name(&place.name, &case.name), move || tests.judge(index, case))
        };
        match cases {
            Ok(cases) => cases.iter().map(trial).collect(),
            Err(error) => vec![failing(case_name(&place.name, "cases"), error)],
        }
    }

    fn verify_trials(self: &Arc<Self>, index: usize) -> Vec<Trial> {
        let set = &self.sets[index];
        let trial = |(at, check): (usize, &VerifyCheck)| {
            let tests = Arc::clone(self);
            let is_skipped = check.why_skipped(set).is_some();
            let name = check_name(&set.place.name, &check.name());
            Trial::ignorable_test(name, move || tests.verify(index, at))
                .with_ignored_flag(is_skipped)
        };
        match &self.checks[index] {
            Ok(checks) => checks.list.iter().enumerate().map(trial).collect(),
            Err(error) => vec![failing(check_name(&set.place.name, "helpers"), error)],
        }
    }

    fn judge(self: &Arc<Self>, index: usize, case: Case) -> Result<(), Failed> {
        let programs = self.programs.get_or_init(|| self.build());
        let result = programs.judge(Job { set: &self.sets[index], case });
        let detail = self.triage.lock().unwrap().detail(&result.outcome);
        let result = programs.examine(result, detail);
        let report = case_report(&result);
        if result.outcome.verdict() != Verdict::Ac {
            return Err(self.failed(&report));
        }
        if matches!(result.outcome.finding, Finding::AcceptedInPart(_) | Finding::Unchecked) {
            console::note(report.trim_end());
        }
        Ok(())
    }

    fn verify(&self, index: usize, at: usize) -> Result<Completion, Failed> {
        let set = &self.sets[index];
        let checks = self.checks[index].as_ref().expect("it has a check");
        // The test runner is parallel already.
        let result = checks.result(set, at, 1);
        let report = check_report(&set.place.name, &checks.list[at], result);
        if matches!(result, CheckResult::PassesNothing(..)) {
            console::note(report.trim_end());
        }
        match result.exit_status() {
            Some(ExitStatus::Passed) => Ok(Completion::Completed),
            None if !matches!(result, CheckResult::Skipped(_)) => {
                Ok(Completion::ignored_with("it had nothing to check"))
            }
            _ => Err(self.failed(&report)),
        }
    }

    /// Builds the solutions of the problems that have a case which the filter lets through.
    fn build(self: &Arc<Self>) -> Programs {
        let mut selected = Vec::new();
        for (index, set) in self.sets.iter().enumerate() {
            if self.case_trials(index).iter().any(|trial| self.filters.select(trial)) {
                selected.push(set);
            }
        }
        let problems = selected.iter().filter_map(|set| set.runnable());
        for note in problems.flat_map(settings::warnings).collect::<BTreeSet<_>>() {
            console::warning(&note);
        }
        Programs::build(&Solution::default(), selected)
    }

    fn failed(&self, report: &str) -> Failed {
        let has_colour = match self.filters.arguments.color {
            Some(ColorSetting::Always) => true,
            Some(ColorSetting::Never) => false,
            _ => AutoStream::choice(&std::io::stdout()) != ColorChoice::Never,
        };
        let report = report.trim_end();
        if has_colour { report.into() } else { style::plain(report).into() }
    }
}

/// A test that stands for those which could not be listed.
fn failing(name: String, error: &anyhow::Error) -> Trial {
    let message = escape_lines(&format!("{error:#}"));
    Trial::test(name, move || Err(message.into()))
}

/// Such as `dice_roll::sample-1`.
fn case_name(problem: &str, case: &str) -> String {
    escape(format!("{problem}::{case}"))
}

/// Such as `dice_roll::verify::rejected::swapped_xy.rs`.
fn check_name(problem: &str, check: &str) -> String {
    escape(format!("{problem}::verify::{}", check.replace('/', "::")))
}

/// The row of a case, and under a failure, its details or the command that shows them.
fn case_report(result: &CaseResult) -> String {
    let CaseResult { set, case, outcome, diagnosis, .. } = result;
    let problem = &set.place.name;
    let details = match result.detail {
        Detail::Full => View::default().in_full(problem, case, outcome, diagnosis),
        Detail::Listed => View::default().in_brief(problem, case),
        Detail::Subtest | Detail::VerdictOnly => String::new(),
    };
    row(problem, &case.name, outcome) + &details
}
