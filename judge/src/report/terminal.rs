//! Reports a run of `test` to a person: a row for each case, the first failures in full, a summary.

use std::collections::BTreeSet;
use std::time::Instant;

use anyhow::Result;

use super::console::Console;
use super::error::describe;
use super::settings::lax_defaults;
use super::style::{BAD, DIM, GOOD, WARN, paint};
use super::view::{SHOWN_IN_FULL, View, row};
use super::{scores, subtasks};
use crate::evaluate::{Finding, Outcome};
use crate::problem::verdict::Verdict;
use crate::util::text::{count, show};
use crate::util::units;
use crate::workflow::scaffold;
use crate::workflow::test::{CaseResult, Observer, Summary};
use crate::workflow::test_set::TestSet;

/// Longer names are not lined up.
const WIDEST_NAME: usize = 48;

pub struct TextReport {
    console: Console,
    view: View,
    start: Instant,
    expected: usize,
    judged: usize,
    width: usize,
    /// How many failures were shown in full, and how many only listed.
    shown: usize,
    listed: usize,
    /// A compiler's message, or a problem's bad settings, is shown once.
    last_cause: Option<String>,
    /// What the summary has to say about the settings.
    notes: BTreeSet<String>,
}

/// Says what is amiss with a problem as a whole.
pub fn announce(console: &Console, set: &TestSet) {
    if let Err(error) = &set.cases {
        console.error(error);
    }
    if let Some(cause) = set.runnable().and_then(|problem| problem.unknown_judge.as_ref()) {
        console.warning(&format!("{}: {cause}", show(&set.place.settings())));
    }
    if let Some(checker) = set.runnable().and_then(scaffold::unedited_checker) {
        let checker = show(checker);
        console
            .warning(&format!("{checker} is still the example, which takes tokens in any order"));
    }
}

impl TextReport {
    pub fn new(console: Console, view: View) -> Self {
        let start = Instant::now();
        Self {
            console,
            view,
            start,
            expected: 0,
            judged: 0,
            width: 0,
            shown: 0,
            listed: 0,
            last_cause: None,
            notes: BTreeSet::new(),
        }
    }

    fn show_progress(&self) {
        self.console.status(format!("judged {} of {}", self.judged, self.expected));
    }

    fn details(&mut self, CaseResult { set, case, outcome }: &CaseResult) -> String {
        let cause = match &outcome.finding {
            Finding::CompileError(message) => Some(message.clone()),
            Finding::Unjudged(error) => Some(describe(error)),
            _ => None,
        };
        if cause.is_some() && std::mem::replace(&mut self.last_cause, cause.clone()) == cause {
            return String::new();
        }
        match (outcome.verdict(), self.wants_details(outcome)) {
            (Verdict::Ac, true) => self.view.what_it_said(outcome),
            (Verdict::Ac, false) => String::new(),
            (_, true) => {
                self.shown += 1;
                self.view.in_full(&set.place.name, case, outcome)
            }
            (verdict, false) => {
                self.listed += 1;
                if verdict == Verdict::Err { self.view.cause(outcome) } else { String::new() }
            }
        }
    }

    fn summary(&self, summary: &Summary) -> String {
        let passed = summary.verdicts.get(&Verdict::Ac).copied().unwrap_or(0);
        let failures = summary.verdicts.iter().filter(|(verdict, _)| **verdict != Verdict::Ac);
        let mut faults: Vec<_> = failures.map(|(verdict, n)| format!("{n} {verdict}")).collect();
        if summary.unjudged_problems > 0 {
            faults.push(format!("{} not judged", count(summary.unjudged_problems, "problem")));
        }
        let result = format!("{passed} of {} passed", count(self.judged, "case"));
        let result = if faults.is_empty() {
            paint(GOOD.bold(), result)
        } else {
            paint(BAD.bold(), format_args!("{result}: {}", faults.join(", ")))
        };
        let mut figures = format!("in {}", units::time(self.start.elapsed()));
        let worst = summary.worst;
        if worst.memory > 0 {
            figures +=
                &format!("; at worst {} and {}", units::time(worst.cpu), units::size(worst.memory));
        }
        let mut text = format!("\n{result} {}\n", paint(DIM, format_args!("({figures})")));
        text.extend(self.notes.iter().map(|note| paint(WARN, note) + "\n"));
        if self.listed > 0 {
            let listed = count(self.listed, "more failure");
            let note = format!("{listed} only listed; pick one with --case, or pass --verbose");
            text += &(paint(WARN, note) + "\n");
        }
        for (problem, subtasks) in &summary.subtasks {
            text += &subtasks::table(problem, subtasks);
        }
        for (problem, board) in &summary.scores {
            text += &scores::summary(problem, board);
        }
        text
    }
}

impl Observer for TextReport {
    fn building(&mut self) {
        self.console.status("building");
    }

    fn problem(&mut self, set: &TestSet) {
        announce(&self.console, set);
        self.notes.extend(set.runnable().and_then(lax_defaults));
        for case in set.cases.iter().flat_map(|cases| cases.names()) {
            self.expected += 1;
            let width = set.place.name.chars().count() + 1 + case.chars().count();
            self.width = self.width.max(width).min(WIDEST_NAME);
        }
        self.show_progress();
    }

    fn wants_details(&self, outcome: &Outcome) -> bool {
        match outcome.verdict() {
            Verdict::Ac => self.view.verbose,
            // No other case repeats a compiler's message, so it is never left out.
            Verdict::Ce => true,
            _ => self.view.verbose || self.shown < SHOWN_IN_FULL,
        }
    }

    fn case(&mut self, result: &CaseResult) -> Result<()> {
        self.judged += 1;
        self.show_progress();
        let row = row(&result.set.place.name, &result.case.name, &result.outcome, self.width);
        let details = self.details(result);
        self.console.say(&(row + &details))
    }

    fn finish(&mut self, summary: &Summary) -> Result<()> {
        self.console.end_status();
        if self.judged == 0 { Ok(()) } else { self.console.say(&self.summary(summary)) }
    }
}
