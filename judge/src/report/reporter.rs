//! Reports cases as they finish, under a line of progress if stderr is a terminal.

use std::collections::BTreeMap;
use std::io::Write;
use std::time::{Duration, Instant};

use anyhow::Result;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::style::{BAD, DIM, GOOD, WARN, paint};
use super::{SHOWN_IN_FULL, View, error, json, row};
use crate::case::Case;
use crate::evaluate::{Finding, Outcome};
use crate::process::Usage;
use crate::text::{count, units};
use crate::verdict::{Standing, Verdict};

#[derive(Clone, Copy, PartialEq)]
pub enum Format {
    Text,
    /// For a command whose stdout is a file to submit.
    TextOnStderr,
    Json,
}

pub struct Reporter {
    format: Format,
    pub view: View,
    progress: ProgressBar,
    start: Instant,
    expected: usize,
    width: usize,
    verdicts: BTreeMap<Verdict, usize>,
    worst: Usage,
    errors: usize,
    shown: usize,
    listed: usize,
    /// A compiler's message, or a problem's bad settings, is shown once.
    last_cause: Option<String>,
}

impl Reporter {
    pub fn new(format: Format, view: View) -> Self {
        let progress = ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear);
        if !progress.is_hidden() {
            progress
                .set_style(ProgressStyle::with_template("{spinner} {wide_msg}").expect("valid"));
            progress.enable_steady_tick(Duration::from_millis(100));
        }
        Self {
            format,
            view,
            progress,
            start: Instant::now(),
            expected: 0,
            width: 0,
            verdicts: BTreeMap::new(),
            worst: Usage::default(),
            errors: 0,
            shown: 0,
            listed: 0,
            last_cause: None,
        }
    }

    /// Says what is going on, until something else is.
    pub fn status(&self, message: impl Into<String>) {
        if !self.progress.is_hidden() {
            self.progress.set_message(message.into());
        }
    }

    /// Announces cases to come, for the progress line and the width of the columns.
    pub fn expect(&mut self, problem: &str, cases: impl Iterator<Item = String>) {
        for case in cases {
            self.expected += 1;
            self.width = self.width.max(problem.chars().count() + 1 + case.chars().count()).min(48);
        }
        self.show_progress();
    }

    /// Prints text for people. With `--json` it goes to stderr.
    pub fn say(&self, text: &str) -> Result<()> {
        self.progress.suspend(|| match self.format {
            Format::Text => anstream::stdout().write_all(text.as_bytes()),
            Format::TextOnStderr | Format::Json => anstream::stderr().write_all(text.as_bytes()),
        })?;
        Ok(())
    }

    /// Reports something that could not be judged, and that is no one case.
    pub fn error(&mut self, cause: &anyhow::Error) {
        self.errors += 1;
        self.progress.suspend(|| error(cause));
    }

    pub fn case(&mut self, problem: &str, case: &Case, outcome: &Outcome) -> Result<()> {
        *self.verdicts.entry(outcome.verdict()).or_default() += 1;
        self.worst = self.worst.max(outcome.usage.unwrap_or_default());
        self.show_progress();
        if self.format == Format::Json {
            return self.json(&json::Case::new(problem, case, outcome));
        }
        let details = self.details(problem, case, outcome);
        self.say(&(row(problem, &case.name, outcome, self.width) + &details))
    }

    /// Prints the summary. A run that judged nothing has not passed.
    pub fn finish(self) -> Result<Standing> {
        self.progress.finish_and_clear();
        if self.format != Format::Json && !self.verdicts.is_empty() {
            self.say(&self.summary())?;
        }
        let worst = self.verdicts.keys().map(|verdict| verdict.standing()).max();
        Ok(worst.filter(|_| self.errors == 0).unwrap_or(Standing::Unjudged))
    }

    pub(super) fn format(&self) -> Format {
        self.format
    }

    pub(super) fn json(&self, object: &impl serde::Serialize) -> Result<()> {
        let line = serde_json::to_string(object)? + "\n";
        Ok(self.progress.suspend(|| std::io::stdout().write_all(line.as_bytes()))?)
    }

    fn show_progress(&self) {
        let judged: usize = self.verdicts.values().sum();
        self.status(format!("judged {judged} of {}", self.expected));
    }

    fn details(&mut self, problem: &str, case: &Case, outcome: &Outcome) -> String {
        match &outcome.finding {
            _ if outcome.verdict() == Verdict::Ac => return self.view.on_pass(outcome),
            Finding::Uncompiled(cause) | Finding::Unjudged(cause) => {
                let last = self.last_cause.replace(cause.clone());
                if last.as_ref() == Some(cause) {
                    return String::new();
                }
            }
            _ => {}
        }
        // No other case repeats a compiler's message, so it is never left out.
        if self.shown < SHOWN_IN_FULL || self.view.verbose || outcome.verdict() == Verdict::Ce {
            self.shown += 1;
            return self.view.in_full(problem, case, outcome);
        }
        self.listed += 1;
        if outcome.verdict() == Verdict::Err { self.view.cause(outcome) } else { String::new() }
    }

    fn summary(&self) -> String {
        let total: usize = self.verdicts.values().sum();
        let passed = self.verdicts.get(&Verdict::Ac).copied().unwrap_or(0);
        let failures = self.verdicts.iter().filter(|(verdict, _)| **verdict != Verdict::Ac);
        let mut faults: Vec<_> = failures.map(|(verdict, n)| format!("{n} {verdict}")).collect();
        if self.errors > 0 {
            faults.push(format!("{} not judged", count(self.errors, "problem")));
        }
        let result = format!("{passed} of {} passed", count(total, "case"));
        let result = match faults.is_empty() {
            true => paint(GOOD.bold(), result),
            false => paint(BAD.bold(), format_args!("{result}: {}", faults.join(", "))),
        };
        let mut figures = format!("in {}", units::time(self.start.elapsed()));
        if self.worst.memory > 0 {
            let (time, memory) = (units::time(self.worst.cpu), units::size(self.worst.memory));
            figures += &format!("; at worst {time} and {memory}");
        }
        let mut summary = format!("\n{result} {}\n", paint(DIM, format_args!("({figures})")));
        if self.listed > 0 {
            let listed = count(self.listed, "more failure");
            let note = format!("{listed} only listed; pick one with --case, or pass --verbose");
            summary += &(paint(WARN, note) + "\n");
        }
        summary
    }
}
