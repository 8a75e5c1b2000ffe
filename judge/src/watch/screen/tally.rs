//! What the screen shows of a run: the total, the cases by how they did, and the first failure.

use std::collections::BTreeSet;

use judge_core::diagnose::Diagnosis;
use judge_core::evaluate::{Finding, Likeness, Outcome, Unknown};
use judge_core::problem::case::Case;
use judge_core::problem::verdict::Verdict;
use judge_core::util::text::escape;
use judge_core::view::case::{View, row};
use judge_core::view::explain::explain;
use judge_core::view::remedy::Remedy;
use judge_core::view::style::{self, DIM, Verbosity, hint, indent, paint};

use super::Body;
use crate::stress::Find;
use crate::stress::checks::{Check, Checks};
use crate::stress::keep::Kept;
use crate::watch::event::{Errand, Offer};

/// A line names no more cases than this.
const NAMED: usize = 3;

/// The cases so far.
#[derive(Default)]
pub struct Tally {
    pub checks: Checks,
    pub(super) total: String,
    pub(super) warnings: BTreeSet<String>,
    kinds: Vec<Kind>,
    /// The first case that did not pass, or else the stderr of the first that wrote any.
    shown: Body,
    /// That is only one of several right outputs, or no failure at all, and gives way to any other.
    is_shown_serious: bool,
    pub(super) points: String,
}

/// Whose a case is.
#[derive(Clone, Copy, PartialEq)]
pub enum Origin {
    User,
    /// `stress` saved it.
    Search,
    /// It is a search's undecided find, and no case yet.
    Undecided,
}

/// A case, and how it did.
pub struct Judged<'a> {
    pub problem: &'a str,
    pub case: &'a Case,
    pub outcome: &'a Outcome,
    pub diagnosis: &'a Diagnosis,
    pub origin: Origin,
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
    pub fn add(&mut self, judged: &Judged) {
        let Judged { case, outcome, .. } = *judged;
        self.update_checks(judged);
        let is_shown = self.consider_showing(judged);
        let (verdict, likeness) = (outcome.verdict(), outcome.likeness());
        let at = self.kinds.iter().position(|kind| kind.likeness == likeness);
        let at = at.unwrap_or_else(|| {
            // A pass has a cause only if it is not a plain one.
            let cause = if is_shown { String::new() } else { narrow().cause(outcome) };
            self.kinds.push(Kind { verdict, likeness, first_names: Vec::new(), count: 0, cause });
            self.kinds.len() - 1
        });
        let kind = &mut self.kinds[at];
        kind.count += 1;
        if kind.count <= NAMED {
            kind.first_names.push(escape(&case.name));
        }
    }

    /// Adds what a search has found. The total of the cases before it would now mislead.
    pub fn add_find(&mut self, problem: &str, Find { case, outcome, diagnosis, kept }: &Find) {
        let origin = if *kept == Kept::Aside { Origin::Undecided } else { Origin::Search };
        self.total.clear();
        self.add(&Judged { problem, case, outcome, diagnosis, origin });
    }

    /// Shows why a search could not be made.
    pub fn add_error(&mut self, outcome: &Outcome) {
        let explanation = explain(outcome, &Diagnosis::default(), Verbosity::Narrow);
        self.shown = Body { failure: format!("\n{}", indent(explanation)), ..Body::default() };
    }

    pub fn body(&self) -> Body {
        let mut body = self.shown.clone();
        body.headline = self.total.clone() + &String::from_iter(self.warnings.iter().cloned());
        body.verdicts = self.kinds.iter().map(Kind::line).collect();
        body.evidence.push(self.points.clone());
        body
    }

    /// A case that a search found counts for that search, and not for the samples.
    fn update_checks(&mut self, &Judged { outcome, origin, .. }: &Judged) {
        let check = match (origin, outcome.finding.verdict()) {
            (Origin::User, _) => &mut self.checks.samples,
            (_, _) if outcome.verdict() == Verdict::Ac => return,
            (_, Verdict::Wa) => &mut self.checks.answers,
            (_, _) => &mut self.checks.limits,
        };
        match (&*check, Check::of(outcome.verdict())) {
            (Check::Failed(_), _) | (Check::Undecided, Check::Passed) => {}
            (_, worse) => *check = worse,
        }
    }

    /// Returns whether it is now the failure on the screen.
    fn consider_showing(&mut self, judged: &Judged) -> bool {
        let Judged { problem, case, outcome, diagnosis, origin } = *judged;
        let is_serious = outcome.unknown != Some(Unknown::OtherOutput);
        let has_none = self.shown.failure.is_empty();
        if outcome.verdict() == Verdict::Ac {
            if has_none && self.shown.evidence.is_empty() && !outcome.stderr.is_empty() {
                let said = narrow().what_it_said(outcome, diagnosis);
                self.shown.evidence.push(format!("\n{}{said}", row(problem, &case.name, outcome)));
            }
            return false;
        }
        if !has_none && (self.is_shown_serious || !is_serious) {
            return false;
        }
        let (mut explanation, evidence) = narrow().in_parts(problem, case, outcome, diagnosis);
        if origin != Origin::User && matches!(outcome.finding, Finding::Differs(_)) {
            explanation +=
                &indent([hint("that answer is the brute force's, which may be wrong too")]);
        }
        // A failure of all the cases, such as a compile error, has no row of its own.
        let heading =
            if outcome.usage.is_some() { row(problem, &case.name, outcome) } else { String::new() };
        let offer =
            |remedy| Offer { remedy, case: case.clone(), verdict: outcome.finding.verdict() };
        self.is_shown_serious = is_serious;
        self.shown = Body {
            failure: format!("\n{heading}{explanation}"),
            evidence,
            remedy: Remedy::of(outcome, diagnosis).map(offer).map(Errand::Apply),
            dropping: match origin {
                Origin::User => None,
                Origin::Search => Some(Errand::Drop(Some(case.name.clone()))),
                Origin::Undecided => Some(Errand::Drop(None)),
            },
            ..Body::default()
        };
        true
    }
}

fn narrow() -> View {
    View { verbosity: Verbosity::Narrow, ..View::default() }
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
