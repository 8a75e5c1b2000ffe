//! Reports a run of `test` to a person: a row for each case, the first failures in full, a summary.

use std::collections::BTreeSet;
use std::time::Instant;

use anyhow::Result;

use super::case::{View, table_row};
use super::console::Console;
use super::settings::{caveats, idle};
use super::style::{BAD, DIM, GOOD, WARN, paint};
use super::{scores, subtasks};
use crate::problem::verdict::{ExitStatus, Verdict};
use crate::testing::judging::CaseResult;
use crate::testing::run::{Observer, Summary};
use crate::testing::test_set::TestSet;
use crate::testing::triage::Detail;
use crate::util::shell::advice;
use crate::util::text::{count, show};
use crate::util::units;

/// Longer names are not lined up.
const WIDEST_NAME: usize = 48;

/// Prints each case as it comes, and then the summary.
pub struct TextReport {
    console: Console,
    view: View,
    start: Instant,
    expected: usize,
    judged: usize,
    /// Of the column of names.
    width: usize,
    /// What the summary has to say about the settings.
    notes: BTreeSet<String>,
}

/// Says what is amiss with a problem as a whole.
pub(crate) fn announce(console: &Console, set: &TestSet) {
    if let Err(error) = &set.cases {
        console.error(error);
    }
    for warning in warnings(set) {
        console.warning(&warning);
    }
}

/// The settings of a problem that are not used.
pub fn warnings(set: &TestSet) -> Vec<String> {
    let Some(problem) = set.runnable() else { return Vec::new() };
    let mut warnings = Vec::new();
    if let Some(cause) = &problem.unknown_judge {
        warnings.push(format!("{}: {cause}", show(&set.place.settings())));
    }
    warnings.extend(idle(problem));
    warnings
}

impl TextReport {
    pub fn new(console: Console, view: View) -> Self {
        let start = Instant::now();
        Self { console, view, start, expected: 0, judged: 0, width: 0, notes: BTreeSet::new() }
    }

    fn show_progress(&self) {
        self.console.status(format!("judged {} of {}", self.judged, self.expected));
    }

    /// What goes under the row of a case.
    fn details(&self, result: &CaseResult) -> String {
        let CaseResult { set, case, outcome, diagnosis, .. } = result;
        match (result.detail, outcome.verdict()) {
            (Detail::Full, Verdict::Ac) => self.view.what_it_said(outcome, diagnosis),
            (Detail::Full, _) => self.view.in_full(&set.place.name, case, outcome, diagnosis),
            (Detail::Listed, Verdict::Err) => self.view.cause(outcome),
            _ => String::new(),
        }
    }

    /// The line that says how many cases passed.
    pub fn total(&self, summary: &Summary) -> String {
        let passed = summary.verdicts.get(&Verdict::Ac).copied().unwrap_or(0);
        let failures = summary.verdicts.iter().filter(|(verdict, _)| **verdict != Verdict::Ac);
        let mut faults: Vec<_> = failures.map(|(verdict, n)| format!("{n} {verdict}")).collect();
        if summary.unjudged_problems > 0 {
            faults.push(format!("{} not judged", count(summary.unjudged_problems, "problem")));
        }
        let mut result = format!("{passed} of {} passed", count(self.judged, "case"));
        if summary.unchecked > 0 {
            result += &format!(", {} with the output unchecked", summary.unchecked);
        }
        let result = if faults.is_empty() {
            paint(GOOD.bold(), result)
        } else {
            let has_failed =
                summary.verdicts.keys().any(|it| it.exit_status() == ExitStatus::Failed);
            let style = if has_failed { BAD } else { WARN };
            paint(style.bold(), format_args!("{result}: {}", faults.join(", ")))
        };
        let mut figures = format!("in {}", units::time(self.start.elapsed()));
        let worst = summary.worst;
        if worst.memory > 0 {
            figures +=
                &format!("; at worst {} and {}", units::time(worst.cpu), units::size(worst.memory));
        }
        format!("{result} {}\n", paint(DIM, format_args!("({figures})")))
    }

    /// The lines that qualify the total.
    pub fn notes(&self) -> String {
        self.notes.iter().map(|note| paint(WARN, note) + "\n").collect()
    }

    fn summary(&self, summary: &Summary) -> String {
        let mut text = format!("\n{}{}", self.total(summary), self.notes());
        if summary.listed > 0 {
            let listed = count(summary.listed, "more failure");
            let note = format!(
                "{listed} only listed{}",
                advice("", "; pick one with --case, or pass --verbose")
            );
            text += &(paint(WARN, note) + "\n");
        }
        text + &points(summary)
    }
}

/// The tables of subtasks and scores, for the problems that have any.
pub fn points(summary: &Summary) -> String {
    let mut text = String::new();
    for (problem, subtasks) in &summary.subtasks {
        text += &subtasks::table(problem, subtasks);
    }
    for (problem, board) in &summary.scores {
        text += &scores::summary(problem, board);
    }
    text
}

impl Observer for TextReport {
    fn building(&mut self) {
        self.console.status("building");
    }

    fn problem(&mut self, set: &TestSet) {
        announce(&self.console, set);
        self.notes.extend(set.runnable().into_iter().flat_map(caveats));
        for case in set.cases.iter().flat_map(|cases| cases.names()) {
            self.expected += 1;
            let width = set.place.name.chars().count() + 1 + case.chars().count();
            self.width = self.width.max(width).min(WIDEST_NAME);
        }
        self.show_progress();
    }

    fn case(&mut self, result: &CaseResult) -> Result<()> {
        self.judged += 1;
        self.show_progress();
        let CaseResult { set, case, outcome, ratio, .. } = result;
        let row = table_row(&set.place.name, &case.name, outcome, *ratio, self.width);
        self.console.say(&(row + &self.details(result)))
    }

    fn finish(&mut self, summary: &Summary) -> Result<()> {
        self.console.end_status();
        if self.judged == 0 { Ok(()) } else { self.console.say(&self.summary(summary)) }
    }

    fn recorded(&mut self, problem: &str, number: u32) {
        self.console.note(&scores::recorded(problem, number));
    }
}
