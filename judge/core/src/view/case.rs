//! Lays out one case: its row, the explanation, the evidence, and what to do next.

use std::iter;
use std::path::Path;

use super::excerpts::{Abridged, Window};
use super::explain::{self, explain};
use super::remedy::Remedy;
use super::rerun::Rerun;
use super::style::{self, DIM, Verbosity, WARN, clip, field, hint, indent, paint};
use super::undecided;
use crate::diagnose::backtrace::Frame;
use crate::diagnose::{Diagnosis, OwnLint, Subtest};
use crate::evaluate::{Finding, HelperFailure, Outcome, Pass, Unknown};
use crate::problem::case::Case;
use crate::problem::config::{Check, Config};
use crate::problem::helpers::Role;
use crate::problem::verdict::Verdict;
use crate::process::STDERR_CAP;
use crate::process::os::COPY_COMMAND;
use crate::util::shell::{advice, command, has_keys, quote};
use crate::util::text::{escape, show};
use crate::util::{files, seed, units};

/// How failures are laid out.
#[derive(Clone, Default)]
pub struct View {
    pub verbosity: Verbosity,
    pub rerun: Rerun,
}

/// The verdict, name, time and memory of a case.
pub fn row(problem: &str, case: &str, outcome: &Outcome) -> String {
    table_row(problem, case, outcome, None, 0)
}

/// The same among others: with the `ratio` of its score to the best, and the name padded to `width`.
pub(crate) fn table_row(
    problem: &str,
    case: &str,
    outcome: &Outcome,
    ratio: Option<f64>,
    width: usize,
) -> String {
    let verdict = outcome.verdict();
    let verdict = paint(style::of(verdict), format_args!("{verdict:<3}"));
    let name = escape(format!("{problem}/{case}"));
    let Some(usage) = outcome.usage else { return format!("{verdict}  {name}\n") };

    let mut figures = format!("{:>7} {:>9}", units::time(usage.cpu), units::size(usage.memory));
    match outcome.finding {
        Finding::Plausible(runs) => figures += &format!("   {runs} runs"),
        Finding::AcceptedUnaided => figures += "   by the checker, with no answer file",
        Finding::AcceptedInPart(given) => figures += &format!("   {}", explain::marks(given)),
        Finding::Unchecked => figures += "   output unchecked",
        _ => {}
    }
    if let Some(pass) = &outcome.pass {
        figures += &format!("   in pass {}", pass.number);
    }
    let score =
        outcome.score().map(|score| super::scores::columns(score, ratio)).unwrap_or_default();
    format!("{verdict}  {name:<width$} {}{score}\n", paint(DIM, figures))
}

impl View {
    /// A view of normal length, whose failures are repeated like this.
    pub fn rerun_by(rerun: Rerun) -> Self {
        Self { verbosity: Verbosity::Normal, rerun }
    }

    /// All that goes under the row of a failure.
    pub fn in_full(
        &self,
        problem: &str,
        case: &Case,
        outcome: &Outcome,
        diagnosis: &Diagnosis,
    ) -> String {
        let mut text = indent(explain(outcome, diagnosis, self.verbosity));
        if outcome.usage.is_none() {
            return text + &self.settle(problem, case, outcome, diagnosis);
        }
        text += &indent(self.hints(problem, case, outcome, diagnosis));
        text.extend(diagnosis.subtest.as_ref().map(|subtest| self.subtest(subtest)));
        text += &frames(&diagnosis.frames);
        text.extend(diagnosis.lints.iter().map(lint));
        text += &self.what_it_said(outcome, diagnosis);
        text += &self.file("input", &case.input);
        if let Some(Pass { number, input: Some(input) }) = &outcome.pass {
            text += &self.file(&format!("pass {number}"), input.path());
        }
        text += &self.output(outcome);
        if let Some(seed) = outcome.seed {
            text += &field("seed", [format!("that run had {}={seed}", seed::VARIABLE)]);
        }
        text + &self.in_brief(problem, case) + &self.settle(problem, case, outcome, diagnosis)
    }

    /// The same for a screen, which cuts each part to fit: the explanation, and the evidence by
    /// its worth. Of an input of many tests, only the one that failed is shown.
    pub fn in_parts(
        &self,
        problem: &str,
        case: &Case,
        outcome: &Outcome,
        diagnosis: &Diagnosis,
    ) -> (String, Vec<String>) {
        let mut explanation = indent(explain(outcome, diagnosis, self.verbosity));
        explanation += &self.settle(problem, case, outcome, diagnosis);
        if outcome.usage.is_none() {
            return (explanation, Vec::new());
        }
        explanation += &indent(self.hints(problem, case, outcome, diagnosis));
        let start = |label, path| field(label, Window::VERBOSE.start_of(path));
        let mut evidence =
            vec![frames(&diagnosis.frames), diagnosis.lints.iter().map(lint).collect()];
        match &diagnosis.subtest {
            Some(subtest) => {
                evidence.push(start("input", &subtest.input));
                evidence.extend(subtest.answer.iter().map(|answer| start("answer", answer)));
            }
            None => evidence.push(start("input", &case.input)),
        }
        if let Some(file) = &outcome.output_file
            && is_output_shown(outcome)
        {
            evidence.push(start("output", file.path()));
        }
        evidence.push(self.what_it_said(outcome, diagnosis));
        (explanation, evidence)
    }

    /// Only the command that shows more.
    pub fn in_brief(&self, problem: &str, case: &Case) -> String {
        advice("", field("rerun", [self.rerun.command(problem, case)]))
    }

    /// The remedy under its label. With keys, a failure may have one too.
    fn settle(
        &self,
        problem: &str,
        case: &Case,
        outcome: &Outcome,
        diagnosis: &Diagnosis,
    ) -> String {
        let mut lines = self.remedy(problem, case, outcome);
        if has_keys() {
            lines.extend(Remedy::of(outcome, diagnosis).map(|remedy| paint(WARN, remedy.offer())));
        }
        field(if outcome.unknown.is_some() { "settle" } else { "or" }, lines)
    }

    /// The change that settles an undecided case. Nothing for any other.
    pub(crate) fn remedy(&self, problem: &str, case: &Case, outcome: &Outcome) -> Vec<String> {
        let Some(unknown) = &outcome.unknown else { return Vec::new() };
        let mut lines = undecided::remedy(unknown, &self.rerun.target(problem));
        if let (Unknown::Answer, Some(output), false) = (unknown, &outcome.output_file, has_keys())
        {
            lines.push(self.accept(problem, case, output.path()));
        }
        lines
    }

    /// Only the first line of the explanation.
    pub fn cause(&self, outcome: &Outcome) -> String {
        indent(explain(outcome, &Diagnosis::default(), Verbosity::Normal).into_iter().take(1))
    }

    /// The dialogue and the stderr of a run.
    pub fn what_it_said(&self, outcome: &Outcome, diagnosis: &Diagnosis) -> String {
        let window = self.window();
        let dialogue = match (&outcome.transcript, &diagnosis.replay) {
            (Some(transcript), _) => window.transcript(transcript),
            (None, Some(replay)) => window.replay(replay),
            (None, None) => Vec::new(),
        };
        let Abridged { lines: mut stderr, is_whole } = window.stderr(outcome);
        if !is_whole && let Some(file) = &outcome.stderr_file {
            let is_cut = files::size(file.path()) >= STDERR_CAP;
            let part = if is_cut {
                format!("its first {}", units::size(STDERR_CAP))
            } else {
                "all".into()
            };
            stderr.push(paint(DIM, format_args!("({part} in {})", show(file.path()))));
        }
        indent(dialogue) + &field("stderr", stderr)
    }

    /// A file's name under a label, and its text if that fits a screen.
    pub fn file(&self, label: &str, path: &Path) -> String {
        let window =
            if self.verbosity == Verbosity::Verbose { Window::VERBOSE } else { Window::SCREEN };
        field(label, iter::once(show(path)).chain(window.whole(path)))
    }

    /// The test that failed, as an input of its own, and its answer.
    fn subtest(&self, subtest: &Subtest) -> String {
        let answer = subtest.answer.as_ref().map(|answer| self.file("answer", answer));
        self.file("alone", &subtest.input) + &answer.unwrap_or_default()
    }

    /// The output's name, and its start where no diff has shown that.
    fn output(&self, outcome: &Outcome) -> String {
        let Some(file) = &outcome.output_file else { return String::new() };
        let start =
            if is_output_shown(outcome) { self.window().start_of(file.path()) } else { Vec::new() };
        field("output", iter::once(show(file.path())).chain(start))
    }

    fn window(&self) -> Window {
        if self.verbosity == Verbosity::Verbose { Window::VERBOSE } else { Window::SHORT }
    }

    fn hints(
        &self,
        problem: &str,
        case: &Case,
        outcome: &Outcome,
        diagnosis: &Diagnosis,
    ) -> Vec<String> {
        let mut hints = outside_causes(problem, case, outcome, diagnosis);
        if diagnosis.may_have_other_answers && !has_keys() {
            let any = Config { check: Some(Check::Any), ..Config::default() };
            let saving = undecided::saving(&any, &self.rerun.target(problem));
            hints.push(hint(format_args!("if several outputs are right: {saving}")));
        }
        hints
    }

    /// The command that makes this output the case's answer.
    fn accept(&self, problem: &str, case: &Case, output: &Path) -> String {
        if self.rerun.subject.is_empty() {
            return command("add", [problem, &case.name, "--accept"]);
        }
        let answer = case.input.with_extension("out");
        format!("{COPY_COMMAND} {} {}", quote(&show(output)), quote(&show(&answer)))
    }
}

/// Whether a failure has no diff, and its output may say something.
fn is_output_shown(outcome: &Outcome) -> bool {
    match outcome.finding {
        Finding::NoAnswer | Finding::Rejected(..) | Finding::Partial(..) => true,
        ref finding => matches!(finding.verdict(), Verdict::Ac | Verdict::Tle),
    }
}

/// Likely causes that lie outside the run itself.
fn outside_causes(
    problem: &str,
    case: &Case,
    outcome: &Outcome,
    diagnosis: &Diagnosis,
) -> Vec<String> {
    let mut hints = Vec::new();
    if let Some(name) = &diagnosis.unset_cfg {
        let name = escape(name);
        hints.push(hint(format_args!("the solution tests {name}; `bundle` sets that cfg as the judge does, but `test` does not")));
    }
    if let Finding::Unjudged(error) = &outcome.finding
        && error
            .downcast_ref()
            .is_some_and(|helper: &HelperFailure| helper.role == Role::Interactor)
        && case.name.starts_with("sample")
    {
        hints.push(hint(
            "a received sample is probably a dialogue, not the interactor's input. Replace it",
        ));
        hints.push("      with what the interactor should know: the hidden data, in the format that it reads".into());
        let add = command("add", [problem, &case.name, "--force"]);
        hints.push(format!("      {}", escape(advice(&show(&case.input), add))));
    }
    hints
}

/// A warning of the compiler's, with the line that it is about.
fn lint(OwnLint { message, line }: &OwnLint) -> String {
    let place = format!("{}:{}: {}", show(&line.file), line.line, clip(message, 200));
    field(
        "warning",
        [place, format!("{} {}", paint(DIM, "|"), clip(&line.source, Window::SCREEN.width))],
    )
}

/// The user's own lines behind a panic.
pub fn frames(frames: &[Frame]) -> String {
    let mut lines = Vec::new();
    for frame in frames {
        lines.push(format!("{}:{}", show(&frame.file), frame.line));
        lines.push(format!("{} {}", paint(DIM, "|"), clip(&frame.source, Window::SCREEN.width)));
    }
    field("at", lines)
}
