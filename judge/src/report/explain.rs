//! Says what was found, and what might mend it.

use super::style::{WARN, clip, figure, first_lines, paint};
use super::{deviation, diff};
use crate::check::Mismatch;
use crate::check::rules::{Error, Rules, Spacing};
use crate::evaluate::{Crash, Finding, Outcome};
use crate::process::Breach;
use crate::text::{count, escape, units};

pub fn explain(outcome: &Outcome, verbose: bool) -> Vec<String> {
    let lines = |text: &str, budget| {
        if verbose { first_lines(text, 2000, 1 << 20) } else { first_lines(text, 400, budget) }
    };
    match &outcome.finding {
        Finding::Accepted => Vec::new(),
        Finding::AcceptedUnaided => vec!["the checker accepts it, with no answer file".into()],
        Finding::Plausible(runs) => vec![format!("no different from the reference in {runs} runs")],
        Finding::NoAnswer => vec!["there is no answer file to compare the output with".into()],
        Finding::Differs(found) => mismatch(found, verbose),
        Finding::Deviates(found) => deviation::explain(found, verbose),
        Finding::Refused(role, message) => {
            lines(format!("the {role} rejects it: {message}").trim_end_matches(": "), 1500)
        }
        Finding::MissingFile(name) => {
            vec![format!("it did not create {}, where the problem wants its output", escape(name))]
        }
        Finding::Broke(limit) => breach(*limit, outcome),
        Finding::Crashed(cause) => crash(cause),
        Finding::Uncompiled(message) => lines(message.trim_end(), 6000),
        Finding::Unjudged(cause) => lines(cause.trim_end(), 3000),
    }
}

pub fn hint(text: impl std::fmt::Display) -> String {
    format!("{} {text}", paint(WARN, "hint:"))
}

fn mismatch(found: &Mismatch, verbose: bool) -> Vec<String> {
    let Mismatch { first, expected, got, differing_lines, lines: [wanted, printed], .. } = found;
    let (side, position) =
        if got.lines.is_empty() { (expected, first.answer) } else { (got, first.output) };
    let (line, token) = (position.line + 1, side.tokens_before + u64::from(!first.mid_token));
    let total = count(wanted.max(printed), "line");
    let verb = if *differing_lines == 1 { "differs" } else { "differ" };
    let mut text = vec![format!(
        "first difference at line {line}, token {token} ({differing_lines} of {total} {verb})"
    )];
    text.extend(diff::draw(found, verbose));
    if wanted != printed && found.rules.spacing != Spacing::Tokens {
        text.push(format!("expected {}, got {printed}", count(wanted, "line")));
    }
    text.extend(Error::between(&first.expected, &first.got).map(numeric_error));
    text.extend(found.laxer.map(|laxer| relaxation(found.rules, laxer)));
    text
}

fn numeric_error(Error { absolute, answer }: Error) -> String {
    let text = format!("absolute error {}", figure(absolute));
    if answer == 0.0 {
        return text;
    }
    format!("{text}, relative error {}", figure(absolute / answer.abs()))
}

fn relaxation(rules: Rules, laxer: Rules) -> String {
    let mut changes = Vec::new();
    if laxer.spacing != rules.spacing {
        let mode = format!("{:?}", laxer.spacing).to_lowercase();
        changes.push((format!("`check = \"{mode}\"`"), format!("--check {mode}")));
    }
    if laxer.ignore_case != rules.ignore_case {
        changes.push(("`ignore-case = true`".into(), "--ignore-case".into()));
    }
    if let Some(error) = laxer.absolute
        && (laxer.absolute, laxer.relative) != (rules.absolute, rules.relative)
    {
        let settings = format!("`absolute-error` and `relative-error` of {error:e}");
        changes.push((settings, format!("--tolerance {error:e}")));
    }
    let (settings, flags): (Vec<_>, Vec<_>) = changes.into_iter().unzip();
    hint(format_args!("{} would accept it ({})", settings.join(" with "), flags.join(" ")))
}

fn breach(breach: Breach, outcome: &Outcome) -> Vec<String> {
    let (fact, advice) = match breach {
        Breach::Cpu(limit) => (
            format!("over the time limit of {}", units::time(limit)),
            (outcome.stderr.len() >= 16 << 10)
                .then_some("it printed a lot on stderr, which is slow"),
        ),
        Breach::Idle(limit) => (
            format!("over the wall-clock limit: it slept or waited for {}", units::time(limit)),
            (outcome.dialogue.as_ref())
                .map(|_| "each side may be waiting for the other; flush stdout after every query"),
        ),
        Breach::Memory { limit, on_stack } => (
            format!("over the memory limit of {}", units::size(limit)),
            (on_stack || Crash::overflowed_stack(&outcome.stderr))
                .then_some("most of that is stack, which suggests runaway recursion"),
        ),
        Breach::Output(limit) => (
            format!("over the output limit of {}; only the start is kept", units::size(limit)),
            Some("look for a loop that prints without end"),
        ),
    };
    [fact].into_iter().chain(advice.map(hint)).collect()
}

fn crash(crash: &Crash) -> Vec<String> {
    let mut text = vec![match crash {
        Crash::Panic { place, message } => {
            format!("panicked at {}: {}", clip(place, 300), clip(message, 300))
        }
        Crash::StackOverflow => "stack overflow: runaway recursion, or a very large local".into(),
        Crash::Allocation(bytes) => format!("failed allocation of {}", units::size(*bytes)),
        Crash::Signal(name) => format!("ended by {name}"),
        Crash::Status(code) => format!("exit status {code}; a judge accepts only 0"),
    }];
    if crash.is_overflow() {
        text.push(hint(
            "a judge would wrap silently, and probably go wrong. If wrapping is meant,",
        ));
        text.push(
            "      use `wrapping_*`, or set `overflow-checks = false` in problem.toml".into(),
        );
    }
    text
}
