//! Puts a run of `test` on the screen, as it goes.

use anyhow::Result;
use judge_core::problem::finds::Finds;
use judge_core::problem::verdict::Verdict;
use judge_core::testing::judging::CaseResult;
use judge_core::testing::run::{Observer, Summary};
use judge_core::testing::test_set::TestSet;
use judge_core::view::case::View;
use judge_core::view::console::{Console, error_text, warning_text};
use judge_core::view::text::{TextReport, points, warnings};

use super::Body;
use super::tally::{Judged, Origin, Tally};

/// Tells the screen of a run, and keeps the whole report for the key that shows it.
pub struct ScreenReport<'a> {
    show: &'a (dyn Fn(Body) + Sync),
    console: Console,
    whole: TextReport,
    pub tally: Tally,
    /// No case stands in the way of that.
    pub may_be_submitted: bool,
}

impl<'a> ScreenReport<'a> {
    pub fn new(console: Console, view: View, show: &'a (dyn Fn(Body) + Sync)) -> Self {
        let whole = TextReport::new(console.clone(), view);
        Self { show, console, whole, tally: Tally::default(), may_be_submitted: false }
    }
}

impl Observer for ScreenReport<'_> {
    fn building(&mut self) {
        self.whole.building();
    }

    fn problem(&mut self, set: &TestSet) {
        self.whole.problem(set);
        // This keeps the total's row until there is one.
        self.tally.total = "\n".into();
        self.tally.warnings.extend(set.cases.as_ref().err().map(error_text));
        self.tally.warnings.extend(warnings(set).iter().map(|text| warning_text(text)));
    }

    fn case(&mut self, result: &CaseResult) -> Result<()> {
        let CaseResult { set, case, outcome, diagnosis, .. } = result;
        let origin = if is_saved_find(result) { Origin::Search } else { Origin::User };
        self.tally.add(&Judged { problem: &set.place.name, case, outcome, diagnosis, origin });
        (self.show)(self.tally.body());
        self.whole.case(result)?;
        if outcome.verdict() == Verdict::Ac && !outcome.stderr.is_empty() {
            self.console.say(&View::default().what_it_said(outcome, diagnosis))?;
        }
        Ok(())
    }

    fn finish(&mut self, summary: &Summary) -> Result<()> {
        self.may_be_submitted = summary.has_no_other_doubt();
        self.tally.points = points(summary);
        self.tally.total = if summary.verdicts.is_empty() {
            String::new()
        } else {
            self.whole.total(summary) + &self.whole.notes()
        };
        (self.show)(self.tally.body());
        self.whole.finish(summary)
    }

    fn recorded(&mut self, problem: &str, number: u32) {
        self.whole.recorded(problem, number);
    }
}

/// Whether a case that did not pass is one that `stress` saved. A compile error is no one case's.
fn is_saved_find(CaseResult { set, case, outcome, .. }: &CaseResult) -> bool {
    let is_listed = |problem| Finds::open(problem).is_ok_and(|it| it.get(&case.name).is_some());
    outcome.verdict() != Verdict::Ac
        && outcome.usage.is_some()
        && Finds::exist(&set.place)
        && set.runnable().is_some_and(is_listed)
}
