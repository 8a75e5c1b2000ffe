//! Puts a run of `test` on the screen: the total, the cases by how they did, and the first failure.

use std::collections::BTreeSet;

use anyhow::Result;
use judge_core::diagnose::Diagnosis;
use judge_core::evaluate::{Likeness, Outcome};
use judge_core::problem::case::Case;
use judge_core::problem::verdict::Verdict;
use judge_core::testing::judging::CaseResult;
use judge_core::testing::run::{Observer, Summary};
use judge_core::testing::test_set::TestSet;
use judge_core::util::text::escape;
use judge_core::view::case::{View, row};
use judge_core::view::console::{Console, error_text, warning_text};
use judge_core::view::style::{self, DIM, Verbosity, paint};
use judge_core::view::text::{TextReport, points, warnings};

use super::Body;

/// A line names no more cases than this.
const NAMED: usize = 3;

/// Tells the screen of a run, and keeps the whole report for the key that shows it.
pub struct ScreenReport<'a> {
    show: &'a (dyn Fn(Body) + Sync),
    whole: TextReport,
    tally: Tally,
}

/// The cases so far.
#[derive(Default)]
pub struct Tally {
    warnings: BTreeSet<String>,
    kinds: Vec<Kind>,
    failure: Option<(String, Vec<String>)>,
}

/// The cases that ended alike.
struct Kind {
    verdict: Verdict,
    likeness: Likeness,
    first_names: Vec<String>,
    count: usize,
    cause: String,
}

impl Tally {
    pub fn add(&mut self, problem: &str, case: &Case, outcome: &Outcome, diagnosis: &Diagnosis) {
        let verdict = outcome.verdict();
        let view = View { verbosity: Verbosity::Narrow, ..View::default() };
        let likeness = outcome.likeness();
        let at = self
            .kinds
            .iter()
            .position(|kind| kind.likeness == likeness)
            .unwrap_or(self.kinds.len());
        if at == self.kinds.len() {
            // A pass has a cause only if it is not a plain one, and the first failure is shown below.
            let is_further = verdict == Verdict::Ac || self.failure.is_some();
            let cause = if is_further { view.cause(outcome) } else { String::new() };
            self.kinds.push(Kind { verdict, likeness, first_names: Vec::new(), count: 0, cause });
        }
        let kind = &mut self.kinds[at];
        kind.count += 1;
        if kind.count <= NAMED {
            kind.first_names.push(escape(&case.name));
        }
        if verdict != Verdict::Ac && self.failure.is_none() {
            let (explanation, evidence) = view.in_parts(problem, case, outcome, diagnosis);
            // A failure of all the cases, such as a compile error, has no row of its own.
            let heading = if outcome.usage.is_some() {
                row(problem, &case.name, outcome)
            } else {
                String::new()
            };
            self.failure = Some((format!("\n{heading}{explanation}"), evidence));
        }
    }

    pub fn body(&self, total: String) -> Body {
        let (failure, evidence) = self.failure.clone().unwrap_or_default();
        Body {
            headline: total + &String::from_iter(self.warnings.iter().cloned()),
            verdicts: self.kinds.iter().map(Kind::line).collect(),
            failure,
            evidence,
        }
    }
}

impl Kind {
    fn line(&self) -> String {
        let verdict = paint(style::of(self.verdict), format_args!("{:<3}", self.verdict));
        let mut names = self.first_names.join(", ");
        if self.count > NAMED {
            names += &format!(" and {} more", self.count - NAMED);
        }
        format!("{verdict}  {names}   {}\n", paint(DIM, self.cause.trim()))
    }
}

impl<'a> ScreenReport<'a> {
    pub fn new(console: Console, view: View, show: &'a (dyn Fn(Body) + Sync)) -> Self {
        Self { show, whole: TextReport::new(console, view), tally: Tally::default() }
    }
}

impl Observer for ScreenReport<'_> {
    fn building(&mut self) {
        self.whole.building();
    }

    fn problem(&mut self, set: &TestSet) {
        self.whole.problem(set);
        self.tally.warnings.extend(set.cases.as_ref().err().map(error_text));
        self.tally.warnings.extend(warnings(set).iter().map(|text| warning_text(text)));
    }

    fn case(&mut self, result: &CaseResult) -> Result<()> {
        let CaseResult { set, case, outcome, diagnosis, .. } = result;
        self.tally.add(&set.place.name, case, outcome, diagnosis);
        (self.show)(self.tally.body("\n".into()));
        self.whole.case(result)
    }

    fn finish(&mut self, summary: &Summary) -> Result<()> {
        let total = if summary.verdicts.is_empty() {
            String::new()
        } else {
            self.whole.total(summary) + &self.whole.notes()
        };
        let mut body = self.tally.body(total);
        body.evidence.push(points(summary));
        (self.show)(body);
        self.whole.finish(summary)
    }

    fn recorded(&mut self, problem: &str, number: u32) {
        self.whole.recorded(problem, number);
    }
}
