//! The adapter for `cargo test` and nextest: one named test for each case, and for each check
//! of `verify`.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, OnceLock};

use anstream::{AutoStream, ColorChoice};
use anyhow::Result;
use libtest_mimic::{Arguments, ColorSetting, Failed, Trial};

use crate::build::Built;
use crate::problem::case::Case;
use crate::problem::solution::Solution;
use crate::problem::verdict::{ExitStatus, Verdict};
use crate::problem::workspace::Workspace;
use crate::report::settings::lax_defaults;
use crate::report::view::{SHOWN_IN_FULL, View, row};
use crate::report::{self, console, style};
use crate::util::shell;
use crate::util::text::{escape, escape_lines};
use crate::workflow::diagnose::diagnose;
use crate::workflow::test_set::{Options, TestSet};
use crate::workflow::verify::{self, Check};

struct Suite {
    sets: Vec<TestSet>,
    /// Which sets have a case that the filter lets through. Only they are built.
    selected: OnceLock<Vec<bool>>,
    /// Built by the first test that runs, so that `--list` builds nothing.
    programs: OnceLock<Vec<Built>>,
    failures: AtomicUsize,
    colour: bool,
}

pub fn run(
    arguments: impl Iterator<Item = OsString>,
    invocation: &'static str,
) -> Result<ExitStatus> {
    // libtest takes both spellings, and libtest-mimic only the older.
    let respell = |word: OsString| if word == "--no-capture" { "--nocapture".into() } else { word };
    let arguments = Arguments::from_iter(arguments.map(respell));
    shell::set_invocation(invocation);
    let trials = find_trials(&arguments).unwrap_or_else(|error| vec![failing("cases", &error)]);
    let has_failed = libtest_mimic::run(&arguments, trials).has_failed();
    Ok(if has_failed { ExitStatus::Failed } else { ExitStatus::Passed })
}

fn find_trials(arguments: &Arguments) -> Result<Vec<Trial>> {
    let workspace = Workspace::find()?;
    let names = workspace.resolve_all(&[])?;
    let suite = Arc::new(Suite {
        sets: names
            .iter()
            .map(|name| TestSet::load(&workspace, workspace.place(name), &Options::default()))
            .collect(),
        selected: OnceLock::new(),
        programs: OnceLock::new(),
        failures: AtomicUsize::new(0),
        colour: match arguments.color {
            Some(ColorSetting::Always) => true,
            Some(ColorSetting::Never) => false,
            _ => AutoStream::choice(&std::io::stdout()) != ColorChoice::Never,
        },
    });
    let mut trials = Vec::new();
    let mut selected = Vec::new();
    for index in 0..names.len() {
        let cases = suite.case_trials(index);
        selected.push(cases.iter().any(|trial| !arguments.is_filtered_out(trial)));
        trials.extend(cases);
        trials.extend(suite.verify_trials(index));
    }
    suite.selected.get_or_init(|| selected);
    Ok(trials)
}

impl Suite {
    fn case_trials(self: &Arc<Self>, index: usize) -> Vec<Trial> {
        let set = &self.sets[index];
        let trial = |case: Case| {
            let suite = Arc::clone(self);
            let name = escape(format!("{}::{}", set.place.name, case.name));
            Trial::test(name, move || suite.judge(index, &case))
        };
        match &set.cases {
            Ok(cases) => cases.iter().map(trial).collect(),
            Err(error) => vec![failing(&format!("{}::cases", set.place.name), error)],
        }
    }

    fn verify_trials(self: &Arc<Self>, index: usize) -> Vec<Trial> {
        let set = &self.sets[index];
        let name =
            |check: &str| format!("{}::verify::{}", set.place.name, check.replace('/', "::"));
        let trial = |check: Check| {
            let suite = Arc::clone(self);
            let is_skipped = check.why_skipped().is_some();
            Trial::test(escape(name(&check.name())), move || suite.verify(index, &check))
                .with_ignored_flag(is_skipped)
        };
        match verify::checks(set) {
            Ok(checks) => checks.into_iter().map(trial).collect(),
            Err(error) => vec![failing(&name("helpers"), &error)],
        }
    }

    fn judge(&self, index: usize, case: &Case) -> Result<(), Failed> {
        let set = &self.sets[index];
        let problem = &set.place.name;
        let program = &self.programs()[index];
        let mut outcome = set.evaluate(program, case);
        let row = row(problem, &case.name, &outcome, 0);
        if outcome.verdict() == Verdict::Ac {
            if !outcome.warnings.is_empty() {
                console::note(row.trim_end());
            }
            return Ok(());
        }
        if self.failures.fetch_add(1, Relaxed) >= SHOWN_IN_FULL {
            return Err(self.failed(&(row + &View::default().in_brief(problem, case))));
        }
        if let Ok(evaluator) = &set.evaluator {
            diagnose(evaluator, &Solution::default(), program, case, &mut outcome);
        }
        Err(self.failed(&(row + &View::default().in_full(problem, case, &outcome))))
    }

    fn verify(&self, index: usize, check: &Check) -> Result<(), Failed> {
        let set = &self.sets[index];
        // The test runner is parallel already.
        let result = check.run(set, 1);
        match result.exit_status() {
            None | Some(ExitStatus::Passed) if check.why_skipped().is_none() => Ok(()),
            _ => Err(self.failed(&report::verify::check(&set.place.name, check, &result))),
        }
    }

    fn programs(&self) -> &[Built] {
        self.programs.get_or_init(|| {
            let sets = self.sets.iter().zip(self.selected.wait());
            let problems = sets.map(|(set, &is_selected)| set.runnable().filter(|_| is_selected));
            let problems: Vec<_> = problems.collect();
            let notes: BTreeSet<_> =
                problems.iter().flatten().filter_map(|it| lax_defaults(it)).collect();
            notes.iter().for_each(|note| console::warning(note));
            Solution::default().build_all(&problems)
        })
    }

    fn failed(&self, report: &str) -> Failed {
        let report = report.trim_end();
        if self.colour { report.into() } else { style::plain(report).into() }
    }
}

fn failing(name: &str, error: &anyhow::Error) -> Trial {
    let message = escape_lines(&format!("{error:#}"));
    Trial::test(escape(name), move || Err(message.into()))
}
