//! The arguments of `cargo test` and nextest: one named test for each case, and for each check
//! of `verify`.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::sync::{Arc, OnceLock};

use anstream::{AutoStream, ColorChoice};
use anyhow::Result;
use clap::Parser;
use libtest_mimic::{Arguments, ColorSetting, Completion, Failed, Trial};

use crate::evaluate::Finding;
use crate::problem::case::Case;
use crate::problem::solution::Solution;
use crate::problem::verdict::{ExitStatus, Verdict};
use crate::problem::workspace::Workspace;
use crate::report::suite::{case_name, check_name};
use crate::report::{self, console, settings, style};
use crate::util::text::escape_lines;
use crate::workflow::judging::{Job, Programs};
use crate::workflow::suite::Suite;
use crate::workflow::test_set::TestSet;
use crate::workflow::verify::{CheckResult, Checks, VerifyCheck};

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

/// What the tests share. Each knows its problem by an index into the suite's sets.
struct SharedTests {
    suite: Suite,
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
    let suite = Suite::load(&Workspace::find()?)?;
    let checks = suite.sets.iter().map(Checks::of).collect();
    let tests = Arc::new(SharedTests {
        suite,
        checks,
        filters: filters.clone(),
        programs: OnceLock::new(),
    });
    let mut trials = Vec::new();
    for index in 0..tests.suite.sets.len() {
        trials.extend(tests.case_trials(index));
        trials.extend(tests.verify_trials(index));
    }
    Ok(trials)
}

impl SharedTests {
    fn case_trials(self: &Arc<Self>, index: usize) -> Vec<Trial> {
        let TestSet { place, cases, .. } = &self.suite.sets[index];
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
        let set = &self.suite.sets[index];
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
        let result = self.suite.judge(programs, Job { set: &self.suite.sets[index], case });
        let report = report::suite::case(&result);
        if result.outcome.verdict() != Verdict::Ac {
            return Err(self.failed(&report));
        }
        if matches!(result.outcome.finding, Finding::AcceptedInPart(_) | Finding::Unchecked) {
            console::note(report.trim_end());
        }
        Ok(())
    }

    fn verify(&self, index: usize, at: usize) -> Result<Completion, Failed> {
        let set = &self.suite.sets[index];
        let checks = self.checks[index].as_ref().expect("it has a check");
        // The test runner is parallel already.
        let result = checks.result(set, at, 1);
        let report = report::verify::check(&set.place.name, &checks.list[at], result);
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
        for (index, set) in self.suite.sets.iter().enumerate() {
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
