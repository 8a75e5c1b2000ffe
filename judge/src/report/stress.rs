//! Says what `stress` found.

use serde::Serialize;

use super::json::CaseObject;
use super::style::{DIM, GOOD, WARN, field, paint};
use super::view::{View, row};
use crate::problem::Problem;
use crate::problem::case::Case;
use crate::problem::helpers::Role;
use crate::util::shell::command;
use crate::util::text::{count, escape, show};
use crate::util::units;
use crate::workflow::stress::{Arguments, Conclusion, Found, Gap, Progress, Summary};

pub struct StressReport<'a> {
    pub problem: &'a Problem,
    pub seed: u64,
    pub conclusion: &'a Conclusion,
    pub summary: &'a Summary,
    pub view: View,
    /// The flags that repeat this search.
    pub flags: Vec<String>,
}

#[derive(Serialize)]
pub struct StressObject<'a> {
    #[serde(flatten)]
    case: CaseObject<'a>,
    seed: u64,
    runs: usize,
    unchecked: usize,
}

pub fn progress(progress: Progress) -> String {
    match progress {
        Progress::Building => "building".into(),
        Progress::Searching { run, runs, size } => format!("run {run} of {runs}, size {size}"),
        Progress::Shrinking { verdict, bytes } => {
            format!("{verdict} found; shrinking from {}; Ctrl-C keeps that", units::size(bytes))
        }
    }
}

impl StressReport<'_> {
    pub fn json(&self) -> StressObject<'_> {
        let problem = &self.problem.place.name;
        let summary = self.summary;
        let case = match self.conclusion {
            Conclusion::Found(found) => CaseObject::of(problem, &found.case.name, &found.outcome),
            Conclusion::NotSearched(outcome) => CaseObject::of(problem, "", outcome),
            Conclusion::NoFailure | Conclusion::NothingChecked => CaseObject::new(
                problem,
                self.conclusion.verdict(),
                summary.worst,
                self.caveats().join("\n"),
            ),
        };
        StressObject { case, seed: self.seed, runs: summary.runs, unchecked: summary.unchecked() }
    }

    pub fn text(&self) -> String {
        let problem = &self.problem.place.name;
        match self.conclusion {
            Conclusion::NoFailure | Conclusion::NothingChecked => self.no_failure(),
            Conclusion::Found(found) => {
                row(problem, &found.case.name, &found.outcome, 0)
                    + &self.view.in_full(problem, &found.case, &found.outcome)
                    + &self.story(found)
            }
            Conclusion::NotSearched(outcome) => {
                let nameless = Case::new("", "".as_ref(), None);
                row(problem, "stress", outcome, 0) + &self.view.in_full(problem, &nameless, outcome)
            }
        }
    }

    /// How a counterexample was found, and where it is now.
    fn story(&self, found: &Found) -> String {
        let Found { case, arguments: Arguments { seed, size }, bytes_found, bytes_saved, .. } =
            found;
        let mut text =
            case.answer.as_ref().map(|it| self.view.file("answer", it)).unwrap_or_default();
        let words = [self.problem.place.name.clone(), "--seed".into(), self.seed.to_string()];
        text += &field("again", [command("stress", words.iter().chain(&self.flags))]);
        text += &format!("\nFound on run {} (`generator {seed} {size}`)", self.summary.runs);
        if bytes_saved < bytes_found {
            text += &format!(
                ", shrunk from {} to {}",
                units::size(*bytes_found),
                units::size(*bytes_saved)
            );
        }
        let verb = if found.is_new { "and saved as" } else { "and is the same as" };
        text += &format!(", {verb} {}\n", show(&case.input));
        let mut warn = |caveat: &str| text += &(paint(WARN, caveat) + "\n");
        if found.was_cut_short {
            warn("Shrinking stopped early, so a smaller input may exist.");
        }
        if !self.problem.helpers.has(Role::Validator) {
            warn("With a validator, it could be shrunk further.");
        }
        if self.problem.task.needs_answer() && case.answer.is_none() {
            warn("It has no answer yet, since no reference gave one.");
        }
        text
    }

    fn no_failure(&self) -> String {
        let summary = self.summary;
        let limits = self.problem.limits(0);
        let sizes = match summary.sizes.unwrap_or_default() {
            (first, last) if first == last => format!("size {first}"),
            (first, last) => format!("sizes {first} to {last}"),
        };
        let name = escape(&self.problem.place.name);
        let runs = count(summary.runs, "run");
        let headline = if summary.unchecked() < summary.runs {
            paint(GOOD.bold(), format_args!("{name}: no failure in {runs}"))
        } else {
            paint(
                WARN.bold(),
                format_args!("{name}: answers not checked; no failure otherwise in {runs}"),
            )
        };
        let mut text = format!(
            "{headline} {}\nat worst {} of {}, and {} of {}\n",
            paint(DIM, format_args!("({sizes}, seed {})", self.seed)),
            units::time(summary.worst.cpu),
            units::time(limits.cpu),
            units::size(summary.worst.memory),
            units::size(limits.memory),
        );
        text.extend(self.caveats().into_iter().map(|caveat| paint(WARN, caveat) + "\n"));
        text
    }

    /// Why a search that found nothing shows less than it seems to.
    fn caveats(&self) -> Vec<String> {
        let summary = self.summary;
        let mut caveats = Vec::new();
        for gap in &summary.gaps {
            let why = match gap.gap {
                Gap::NoReference => "there is no reference".to_owned(),
                Gap::Declined => {
                    format!("the reference declined, first at size {}", gap.first_size)
                }
                Gap::TooSlow => format!("the reference was too slow, from size {}", gap.first_size),
            };
            caveats.push(format!(
                "in {}, only RE, TLE and MLE were looked for: {why}",
                count(gap.runs, "run")
            ));
        }
        if matches!(self.conclusion, Conclusion::NothingChecked) {
            caveats.push(
                "the reference answered no input; make the smallest ones small enough for it"
                    .into(),
            );
        }
        if summary.unaided > 0 {
            caveats.push("there is no reference, so the checker had no answers to go by".into());
        }
        if 2 * summary.distinct_inputs() <= summary.runs {
            let distinct = count(summary.distinct_inputs(), "distinct input");
            caveats.push(format!(
                "only {distinct} in {}; does the generator use its seed?",
                count(summary.runs, "run")
            ));
        }
        caveats
    }
}
