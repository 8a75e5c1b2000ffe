//! Says what `stress` found.

mod chart;
#[cfg(test)]
mod tests;

use std::path::Path;
use std::time::Duration;

use judge_core::diagnose::Diagnosis;
use judge_core::evaluate::Unknown;
use judge_core::problem::Problem;
use judge_core::problem::case::Case;
use judge_core::problem::helpers::Role;
use judge_core::problem::spec_file::Misfit;
use judge_core::problem::verdict::Verdict;
use judge_core::process::Usage;
use judge_core::util::shell::{advice, command, has_keys};
use judge_core::util::text::{count, escape, show};
use judge_core::util::units;
use judge_core::view::case::{View, row};
use judge_core::view::console::Console;
use judge_core::view::error::describe;
use judge_core::view::explain::explain;
use judge_core::view::json::CaseObject;
use judge_core::view::style::{
    self, DIM, GOOD, Verbosity, WARN, field, first_lines, indent, paint, plain,
};
use judge_core::view::undecided;
use serde::Serialize;

use super::keep::{Kept, reference_input};
use super::run::{Conclusion, Find, Found, doubt_about_inputs, guess};
use super::sources::Origin;
use super::summary::{GapCount, SearchSummary, Suspect};
use super::trial::{Gap, Progress};
use chart::chart;

/// A finished stress test, to be told as text or as JSON.
pub struct StressReport<'a> {
    pub problem: &'a Problem,
    pub seed: u64,
    pub conclusion: &'a Conclusion,
    pub summary: &'a SearchSummary,
    pub view: View,
    /// The flags that repeat this search.
    pub flags: Vec<String>,
}

/// The object of `stress --json`.
#[derive(Serialize)]
pub struct StressObject<'a> {
    #[serde(flatten)]
    case: CaseObject<'a>,
    seed: u64,
    runs: usize,
    unchecked: usize,
    largest_input_bytes: u64,
    /// The shape that failed, or else the slowest.
    #[serde(skip_serializing_if = "Option::is_none")]
    shape: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    exponent: Option<f64>,
    /// The bounds to check, if the inputs came from a guessed spec.
    #[serde(skip_serializing_if = "Option::is_none")]
    guessed: Option<Vec<&'a str>>,
}

/// Says what a search is doing, on the line of progress.
pub fn tell(console: &Console, progress: &Progress) {
    console.status(match *progress {
        Progress::Found(suspect) => format!("{} found", suspect.found.outcome.finding.verdict()),
        Progress::Searching { run, runs, time_left } => {
            let runs = runs.map(|runs| format!(" of {runs}")).unwrap_or_default();
            let time_left =
                time_left.map(|time| format!(", {} s left", time.as_secs())).unwrap_or_default();
            format!("run {run}{runs}{time_left}")
        }
        Progress::Timing { size } => format!("timing the slowest shape at size {size}"),
        Progress::Shrinking { bytes } => {
            format!("shrinking from {}{}", units::size(bytes), advice("", "; Ctrl-C keeps that"))
        }
    });
}

/// What is said of a find at once, before it is shrunk.
pub fn news(problem: &Problem, Suspect { run, origin, found }: &Suspect) -> String {
    let verdict = found.outcome.finding.verdict();
    let mut text = format!("Found on run {run}: ");
    text += &match (&found.outcome.unknown, doubt_about_inputs(problem)) {
        (None, None) => paint(style::of(verdict), verdict),
        (None, Some(_)) => paint(WARN, format_args!("{verdict} if the input is legal")),
        (Some(_), _) => paint(WARN, "an undecided result"),
    };
    let plan = match origin {
        Origin::Generated(plan) => plan,
        Origin::Changed => return text + ", on an input that is close to the cases\n",
        Origin::Step => return text + ", near a step in the answer\n",
    };
    if let Some(shape) = plan.shape {
        text += &format!(", with {shape}, in an input of {}", units::size(found.bytes()));
    }
    text + &advice("\n", format!(" (`{}`)\n", plan.command(problem)))
}

/// Whether a judge that is slower than this machine might give TLE.
pub fn is_tight(cpu: Duration, limit: Duration) -> bool {
    2 * cpu > limit
}

/// What to say of a source that may have been meant as the reference.
fn unused(source: &Path) -> String {
    let file = show(source);
    if Role::Reference.names(source) {
        return format!(
            "{file} is not used while it is the starter; write it, and delete its `todo!` line"
        );
    }
    let meant =
        source.with_file_name("reference").with_extension(source.extension().unwrap_or_default());
    format!("{file} is not used; if it is the brute force, rename it to {}", show(&meant))
}

impl StressReport<'_> {
    pub fn json(&self) -> StressObject<'_> {
        let problem = &self.problem.place.name;
        let summary = self.summary;
        let passed =
            || CaseObject::new(problem, Verdict::Ac, summary.worst, self.caveats().join("\n"));
        let case = match self.conclusion {
            Conclusion::Found(found) => {
                let Find { case, outcome, diagnosis, kept } = &found.find;
                let object = CaseObject::of(problem, case, outcome, diagnosis, &self.view);
                if *kept == Kept::Aside { object.nameless() } else { object }
            }
            Conclusion::NotSearched(outcome) => {
                let message =
                    plain(&explain(outcome, &Diagnosis::default(), Verbosity::Normal).join("\n"));
                CaseObject::new(problem, outcome.verdict(), Usage::default(), message)
            }
            Conclusion::NoFailure => passed(),
            Conclusion::Undecided(unknown) => passed().undecided(unknown),
        };
        let plan = match self.conclusion {
            Conclusion::Found(found) => found.origin.plan(),
            _ => summary.slowest.unwrap_or_default().plan,
        };
        StressObject {
            case,
            seed: self.seed,
            runs: summary.runs,
            unchecked: summary.unchecked(),
            largest_input_bytes: summary.largest,
            shape: plan.and_then(|plan| plan.shape).map(|shape| shape.to_string()),
            exponent: summary.growth.exponent().map(|exponent| (exponent * 10.0).round() / 10.0),
            guessed: guess(self.problem).map(|spec| spec.guessed_bounds()),
        }
    }

    pub fn text(&self) -> String {
        let problem = &self.problem.place.name;
        let result = match self.conclusion {
            Conclusion::NoFailure => self.no_failure(),
            Conclusion::Undecided(unknown @ Unknown::NoBounds) => {
                format!("{}\n{}", escape(problem), undecided::in_full(unknown, problem))
            }
            Conclusion::Undecided(unknown) => {
                self.no_failure() + &undecided::in_full(unknown, problem)
            }
            Conclusion::Found(found) => self.counterexample(&found.find) + &self.story(found),
            Conclusion::NotSearched(outcome) => {
                let nameless = Case::new("", "".as_ref(), None);
                row(problem, "stress", outcome)
                    + &self.view.in_full(problem, &nameless, outcome, &Diagnosis::default())
            }
        };
        result + &self.reference_failure() + &chart(&self.summary.growth) + &self.about_the_guess()
    }

    /// The smallest input on which the reference itself failed. A find says more, and comes first.
    fn reference_failure(&self) -> String {
        let Some(failure) = &self.summary.reference_failure else { return String::new() };
        let inputs = count(self.summary.reference_failures, "input");
        let heading = paint(WARN, format_args!("The reference failed on {inputs}, such as:"));
        let cause = indent(first_lines(describe(&failure.error).trim_end(), 400, 3000));
        format!("\n{heading}\n{cause}{}", self.view.file("input", &reference_input(self.problem)))
    }

    fn counterexample(&self, Find { case, outcome, diagnosis, kept }: &Find) -> String {
        let problem = &self.problem.place.name;
        let words = [problem.clone(), "--seed".into(), self.seed.to_string()];
        let again = command("stress", words.iter().chain(&self.flags));
        let mut view = self.view.clone();
        let mut last = field("again", [again.clone()]);
        if has_keys() {
            last.clear();
        } else if *kept == Kept::Aside {
            // It is no case, so `test` cannot run it.
            view.rerun.instead = Some(again);
            let mut words = vec![problem.clone(), "--input".into(), show(&case.input)];
            words.extend(case.answer.iter().flat_map(|answer| ["--output".into(), show(answer)]));
            last = field("keep", [command("add", words)]);
        }
        let answer = case.answer.as_ref().map(|answer| view.file("answer", answer));
        row(problem, &case.name, outcome)
            + &view.in_full(problem, case, outcome, diagnosis)
            + &answer.unwrap_or_default()
            + &last
    }

    /// What became of a counterexample.
    fn story(&self, found: &Found) -> String {
        let Find { case, outcome, kept, .. } = &found.find;
        let mut text = "\nIt ".to_owned();
        if found.bytes_saved < found.bytes_found {
            let (from, to) = (units::size(found.bytes_found), units::size(found.bytes_saved));
            text += &format!("shrank from {from} to {to}, and ");
        }
        text += &match (kept, &outcome.unknown) {
            (Kept::AsNewCase, _) => format!("is saved as {}\n", show(&case.input)),
            (Kept::AsOldCase, _) => format!("is the same as {}\n", show(&case.input)),
            (Kept::Aside, Some(Unknown::Bounds(_) | Unknown::Unread(_))) => {
                let verdict = outcome.finding.verdict();
                format!("is not saved as a case: it is {verdict} only if it is legal\n")
            }
            (Kept::Aside, _) => "is not saved as a case, since it is undecided\n".into(),
        };
        if self.summary.undecided > 0 && *kept == Kept::Aside {
            let SearchSummary { undecided, runs, .. } = *self.summary;
            text += &format!("{undecided} of {} ended undecided\n", count(runs, "run"));
        }
        let mut warn = |caveat: &str| text += &(paint(WARN, caveat) + "\n");
        if found.was_cut_short {
            warn("Shrinking stopped early, so a smaller input may exist.");
        }
        let helpers = &self.problem.helpers;
        let has_spec = matches!(self.problem.spec.as_validator(), Ok(Some(_)));
        if *kept != Kept::Aside
            && helpers.has(Role::Generator)
            && !helpers.has(Role::Validator)
            && !has_spec
        {
            warn("With a validator or an input.spec, it could be shrunk further.");
        }
        if case.is_unchecked() {
            warn(
                "It has no answer, so it may test only for this fault until a reference gives one.",
            );
        }
        text
    }

    fn about_the_guess(&self) -> String {
        let Some(spec) = guess(self.problem) else { return String::new() };
        let drafted =
            if self.summary.has_drafted { ", which was drafted from the cases" } else { "" };
        format!("\nThese bounds are guessed in {}{drafted}:\n", show(&self.problem.spec.path()))
            + &indent(spec.guessed_bounds().into_iter().map(escape))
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
        let headline = if summary.checked() > 0 {
            let answers = count(summary.checked(), "answer");
            let style = if guess(self.problem).is_some() { WARN } else { GOOD };
            paint(style.bold(), format_args!("{name}: {answers} checked; no failure in {runs}"))
        } else if summary.gaps.iter().any(|count| count.gap == Gap::NotAsked) {
            paint(GOOD.bold(), format_args!("{name}: no crash and no broken limit in {runs}"))
                + "; answers not checked"
        } else {
            paint(
                WARN.bold(),
                format_args!("{name}: answers not checked; no failure otherwise in {runs}"),
            )
        };
        let mut text = format!(
            "{headline} {}\nat worst {} of {}, and {} of {}; the largest input was {}\n",
            paint(DIM, format_args!("({sizes}, seed {})", self.seed)),
            units::time(summary.worst.cpu),
            units::time(limits.cpu),
            units::size(summary.worst.memory),
            units::size(limits.memory),
            units::size(summary.largest),
        );
        text += &self.slowest_shape();
        text.extend(self.caveats().into_iter().map(|caveat| paint(WARN, caveat) + "\n"));
        text
    }

    fn slowest_shape(&self) -> String {
        let slowest = self.summary.slowest.unwrap_or_default();
        let bytes = units::size(slowest.bytes);
        let shapes = count(self.summary.shapes.len(), "shape");
        let Some(plan) = slowest.plan else { return String::new() };
        let line = match plan.shape {
            Some(shape) => format!("the slowest of {shapes} was {shape}, in {bytes}\n"),
            None if self.summary.shapes.is_empty() => return String::new(),
            None => format!("the slowest input had {bytes}, and was slower than all {shapes}\n"),
        };
        line + &advice("", field("input", [plan.command(self.problem)]))
    }

    /// Why a search that found nothing shows less than it seems to.
    fn caveats(&self) -> Vec<String> {
        let summary = self.summary;
        let mut caveats = Vec::new();
        if is_tight(summary.worst.cpu, self.problem.limits(0).cpu) {
            caveats
                .push("it takes over half of the time limit, and the judge may be slower".into());
        }
        for &GapCount { gap, runs, least_size } in &summary.gaps {
            let from = least_size.map(|size| format!(", from size {size}")).unwrap_or_default();
            let why = match gap {
                Gap::NotAsked => continue,
                Gap::NoReference if self.problem.helpers.has(Role::Reference) => {
                    "the reference is this very solution".to_owned()
                }
                Gap::NoReference => "there is no reference".to_owned(),
                Gap::Declined => format!("the reference declined{from}"),
                Gap::Failed => format!("the reference failed{from}"),
                Gap::TooSlow => format!("the reference was too slow{from}"),
            };
            caveats.push(format!(
                "in {}, only RE, TLE and MLE were looked for: {why}",
                count(runs, "run")
            ));
        }
        if summary.passed_over > 0 {
            caveats.push(format!(
                "the search passed over {} that the reference could not answer",
                count(summary.passed_over, "input")
            ));
        }
        if summary.checked() > 0 && summary.largest_checked < summary.largest {
            caveats.push(format!(
                "the largest input whose answer was checked had {}",
                units::size(summary.largest_checked)
            ));
        }
        caveats.extend(summary.unused_sources.iter().map(|source| unused(source)));
        if let Some(Misfit { case, refusal }) = summary.misfits.first() {
            caveats.push(format!(
                "note: {} leaves out {}, such as {}: {}",
                show(&self.problem.spec.path()),
                count(summary.misfits.len(), "sample"),
                show(&case.input),
                escape(refusal.to_string())
            ));
        }
        if summary.untried_shapes > 0 {
            caveats.push(format!(
                "the search ended early, and left {} untried",
                count(summary.untried_shapes, "shape")
            ));
        }
        if summary.unaided > 0 {
            caveats.push("there is no reference, so the checker had no answers to go by".into());
        }
        if 2 * summary.inputs.len() <= summary.runs && summary.runs > 0 {
            let distinct = count(summary.inputs.len(), "distinct input");
            let mut caveat = format!("only {distinct} in {}", count(summary.runs, "run"));
            if self.problem.helpers.has(Role::Generator) {
                caveat += "; does the generator use its seed?";
            }
            caveats.push(caveat);
        }
        caveats
    }
}
