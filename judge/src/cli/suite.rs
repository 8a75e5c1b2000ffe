//! The arguments of `cargo test` and nextest: one named test for each case, and for each check
//! of `verify`.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::sync::{Arc, OnceLock};

use anstream::{AutoStream, ColorChoice};
use anyhow::Result;
use libtest_mimic::{Arguments, ColorSetting, Failed, Trial};

use crate::problem::case::Case;
use crate::problem::solution::Solution;
use crate::problem::verdict::{ExitStatus, Verdict};
use crate::problem::workspace::Workspace;
use crate::report::suite::{case_name, check_name};
use crate::report::{self, console, settings, style};
use crate::util::text::escape_lines;
use crate::workflow::expectation::CheckResult;
use crate::workflow::judging::{Job, Programs};
use crate::workflow::suite::Suite;
use crate::workflow::test_set::TestSet;
use crate::workflow::verify::{self, VerifyCheck};

/// What the tests share. Each knows its problem by an index into the suite's sets.
struct SharedTests {
    suite: Suite,
    arguments: Arguments,
    /// Built by the first test that runs, so that `--list` builds nothing.
    programs: OnceLock<Programs>,
}

/// Runs the tests that libtest's arguments select.
pub fn run(arguments: impl Iterator<Item = OsString>) -> Result<ExitStatus> {
    // libtest takes both spellings, and libtest-mimic only the older.
    let respell = |word: OsString| if word == "--no-capture" { "--nocapture".into() } else { word };
    let arguments = Arguments::from_iter(arguments.map(respell));
    let trials = trials(&arguments).unwrap_or_else(|error| vec![failing("cases".into(), &error)]);
    let has_failed = libtest_mimic::run(&arguments, trials).has_failed();
    Ok(if has_failed { ExitStatus::Failed } else { ExitStatus::Passed })
}

fn trials(arguments: &Arguments) -> Result<Vec<Trial>> {
    let suite = Suite::load(&Workspace::find()?)?;
    let tests =
        Arc::new(SharedTests { suite, arguments: arguments.clone(), programs: OnceLock::new() });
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
        let trial = |check: VerifyCheck| {
            let tests = Arc::clone(self);
            let is_skipped = check.why_skipped(set).is_some();
            let name = check_name(&set.place.name, &check.name());
            Trial::test(name, move || tests.verify(index, &check)).with_ignored_flag(is_skipped)
        };
        match verify::checks(set) {
            Ok(checks) => checks.into_iter().map(trial).collect(),
            Err(error) => vec![failing(check_name(&set.place.name, "helpers"), &error)],
        }
    }

    fn judge(self: &Arc<Self>, index: usize, case: Case) -> Result<(), Failed> {
        let programs = self.programs.get_or_init(|| self.build());
        let result = self.suite.judge(programs, Job { set: &self.suite.sets[index], case });
        let report = report::suite::case(&result);
        if result.outcome.verdict() != Verdict::Ac {
            return Err(self.failed(&report));
        }
        if !result.outcome.warnings.is_empty() {
            console::note(report.trim_end());
        }
        Ok(())
    }

    fn verify(&self, index: usize, check: &VerifyCheck) -> Result<(), Failed> {
        let set = &self.suite.sets[index];
        // The test runner is parallel already.
        let result = check.run(set, 1);
        let report = report::verify::check(&set.place.name, check, &result);
        if matches!(result, CheckResult::PassesNothing(..)) {
            console::note(report.trim_end());
        }
        match result.exit_status() {
            None | Some(ExitStatus::Passed) if check.why_skipped(set).is_none() => Ok(()),
            _ => Err(self.failed(&report)),
        }
    }

    /// Builds the solutions of the problems that have a case which the filter lets through.
    fn build(self: &Arc<Self>) -> Programs {
        let mut selected = Vec::new();
        for (index, set) in self.suite.sets.iter().enumerate() {
            if self.case_trials(index).iter().any(|trial| !self.arguments.is_filtered_out(trial)) {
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
        let has_colour = match self.arguments.color {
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
