//! The adapter for `cargo test` and nextest: one named test for each case, and for each check
//! of `verify`.

use std::ffi::OsString;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use anstream::{AutoStream, ColorChoice};
use anyhow::Result;
use libtest_mimic::{Arguments, ColorSetting, Failed, Trial};

use crate::batch::{Batch, Solution};
use crate::build::Built;
use crate::case::Case;
use crate::evaluate::Outcome;
use crate::report::{self, View};
use crate::text::{escape, escape_lines};
use crate::verdict::{Standing, Verdict};
use crate::verify::{self, Claim};
use crate::workspace::Workspace;

struct Suite {
    batches: Vec<Batch>,
    /// Which batches have a case that the filter lets through. Only they are built.
    selected: OnceLock<Vec<bool>>,
    /// Built by the first test that runs, so that `--list` builds nothing.
    programs: OnceLock<Vec<Built>>,
    failures: AtomicUsize,
    colour: bool,
}

pub fn run(
    arguments: impl Iterator<Item = OsString>,
    invocation: &'static str,
) -> Result<Standing> {
    // libtest takes both spellings, and libtest-mimic only the older.
    let respell = |word: OsString| if word == "--no-capture" { "--nocapture".into() } else { word };
    let arguments = Arguments::from_iter(arguments.map(respell));
    report::set_invocation(invocation);
    let trials = find_trials(&arguments).unwrap_or_else(|error| vec![failing("cases", &error)]);
    let has_failed = libtest_mimic::run(&arguments, trials).has_failed();
    Ok(if has_failed { Standing::Failed } else { Standing::Passed })
}

fn find_trials(arguments: &Arguments) -> Result<Vec<Trial>> {
    let workspace = Workspace::find()?;
    let names = workspace.resolve_all(&[])?;
    let suite = Arc::new(Suite {
        batches: names.iter().map(|name| Batch::load(&workspace, name)).collect(),
        selected: OnceLock::new(),
        programs: OnceLock::new(),
        failures: AtomicUsize::new(0),
        colour: match arguments.color {
            Some(ColorSetting::Always) => true,
            Some(ColorSetting::Never) => false,
            _ => AutoStream::choice(&std::io::stdout()) != ColorChoice::Never,
        },
    });
    let (mut trials, mut selected) = (Vec::new(), Vec::new());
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
        let batch = &self.batches[index];
        if let Err(error) = &batch.cases {
            return vec![failing(&format!("{}::cases", batch.name), error)];
        }
        let trial = |case: Case| {
            let suite = Arc::clone(self);
            Trial::test(escape(format!("{}::{}", batch.name, case.name)), move || {
                let batch = &suite.batches[index];
                suite.conclude(&batch.name, &case, &batch.evaluate(&suite.programs()[index], &case))
            })
        };
        batch.cases().map(trial).collect()
    }

    fn verify_trials(self: &Arc<Self>, index: usize) -> Vec<Trial> {
        let batch = &self.batches[index];
        let name = |claim: &str| format!("{}::verify::{}", batch.name, claim.replace('/', "::"));
        let trial = |claim: Claim| {
            let suite = Arc::clone(self);
            Trial::test(escape(name(&claim.name())), move || {
                let batch = &suite.batches[index];
                // The test runner is parallel already.
                let evidence = claim.check(batch, 1);
                let report =
                    report::claim(&batch.name, &claim, claim.source(batch).as_deref(), &evidence);
                if evidence.standing() == Standing::Passed {
                    Ok(())
                } else {
                    Err(suite.failed(&report))
                }
            })
        };
        match verify::claims(batch) {
            Ok(claims) => claims.into_iter().map(trial).collect(),
            Err(error) => vec![failing(&name("helpers"), &error)],
        }
    }

    fn programs(&self) -> &[Built] {
        self.programs.get_or_init(|| {
            let batches = self.batches.iter().zip(self.selected.wait());
            Solution::Own
                .build(batches.map(|(batch, &on)| batch.judge.as_ref().ok().filter(|_| on)))
        })
    }

    fn conclude(&self, problem: &str, case: &Case, outcome: &Outcome) -> Result<(), Failed> {
        if outcome.verdict() == Verdict::Ac {
            return Ok(());
        }
        let view = View::default();
        let in_full = self.failures.fetch_add(1, Relaxed) < report::SHOWN_IN_FULL;
        let details = if in_full {
            view.in_full(problem, case, outcome)
        } else {
            view.in_brief(problem, case)
        };
        Err(self.failed(&(report::row(problem, &case.name, outcome, 0) + &details)))
    }

    fn failed(&self, report: &str) -> Failed {
        let report = report.trim_end();
        if self.colour { report.into() } else { report::plain(report).into() }
    }
}

fn failing(name: &str, error: &anyhow::Error) -> Trial {
    let message = escape_lines(&format!("{error:#}"));
    Trial::test(escape(name), move || Err(message.into()))
}
