//! Says what was found, and what might mend it.

use judge_compare::{Mismatch, Spacing, is_integer, number};

use super::error::describe;
use super::remedy::laxer_settings;
use super::style::{Verbosity, clip, figure, first_lines, hint};
use super::{deviation, diff, undecided};
use crate::diagnose::{Diagnosis, Subtest};
use crate::evaluate::{Crash, Finding, Marks, Outcome, Unknown};
use crate::problem::config::Config;
use crate::process::Limit;
use crate::util::shell::advice;
use crate::util::text::{count, escape};
use crate::util::units;

/// Why a case got its verdict, a line at a time.
pub fn explain(outcome: &Outcome, diagnosis: &Diagnosis, verbosity: Verbosity) -> Vec<String> {
    let mut lines = Vec::from_iter(outcome.unknown.as_ref().map(undecided::heading));
    lines.extend(finding(outcome, verbosity));
    lines.extend(diagnosis.subtest.iter().flat_map(subtest));
    lines
}

/// Which test of a multi-test input failed.
fn subtest(subtest: &Subtest) -> Vec<String> {
    let first = format!("test {} of {} is the first to fail", subtest.number, subtest.count);
    if !subtest.passes_alone {
        return vec![format!("{first}, and it fails alone too")];
    }
    vec![
        format!("{first}, but it passes alone"),
        hint("state is probably carried between tests; look for something that is not reset"),
    ]
}

fn finding(outcome: &Outcome, verbosity: Verbosity) -> Vec<String> {
    let lines = |text: &str, budget| {
        if verbosity == Verbosity::Verbose {
            first_lines(text, 2000, 1 << 20)
        } else {
            first_lines(text, 400, budget)
        }
    };
    match &outcome.finding {
        Finding::Accepted | Finding::Scored(_) | Finding::NoAnswer => Vec::new(),
        Finding::AcceptedInPart(given) => vec![marks(*given)],
        Finding::Unchecked => vec!["it ran to its end, and its output is unchecked".into()],
        Finding::AcceptedUnaided => vec!["the checker accepts it, with no answer file".into()],
        Finding::Plausible(runs) => vec![format!("no different from the reference in {runs} runs")],
        Finding::Differs(found) => {
            let mut text = mismatch(found, verbosity);
            if !matches!(outcome.unknown, Some(Unknown::Comparison(_))) {
                text.extend(laxer_settings(found).map(relaxation));
            }
            text
        }
        Finding::Deviates(found) => deviation::explain(found, verbosity),
        Finding::RareFault(found) => deviation::rare_fault(found),
        Finding::Rejected(role, message) => {
            lines(format!("the {role} rejects it: {message}").trim_end_matches(": "), 1500)
        }
        Finding::Partial(role, message, given) => {
            let said = format!("the {role} gives a partial score only: {message}");
            let mut text = lines(said.trim_end_matches(": "), 1500);
            text.extend(given.map(marks));
            text
        }
        Finding::MissingFile(name) => {
            vec![format!("it did not create {}, where the problem wants its output", escape(name))]
        }
        Finding::LimitExceeded(limit) => exceeded(*limit, outcome),
        Finding::Unread(limit) => vec![
            format!("over the wall-clock limit: it waited for {}", units::time(*limit)),
            hint(
                "it printed more than the interactor had read; look for output that nobody asked for",
            ),
        ],
        Finding::Deadlock(limit) => {
            let mut lines = exceeded(Limit::Idle(*limit), outcome);
            lines.push(hint(
                "each side may be waiting for the other; flush stdout after every query",
            ));
            lines
        }
        // Its remedy says the rest.
        Finding::Crashed(cause) if outcome.unknown.is_some() => vec![crash(cause).remove(0)],
        Finding::Crashed(cause) => crash(cause),
        Finding::CompileError(message) => lines(message.trim_end(), 6000),
        Finding::Unjudged(error) => lines(describe(error).trim_end(), 3000),
    }
}

pub(crate) fn marks(marks: Marks) -> String {
    match marks {
        Marks::Share(share) => format!("it earns {}% of full marks", (share * 1e4).floor() / 100.0),
        Marks::Points(points) => format!("it earns {}", count(points, "point")),
    }
}

fn mismatch(found: &Mismatch, verbosity: Verbosity) -> Vec<String> {
    let Mismatch { first, expected, got, differing_lines, answer_lines, output_lines, .. } = found;
    let (side, position) =
        if got.lines.is_empty() { (expected, first.answer) } else { (got, first.output) };
    let line = position.line + 1;
    let token = side.tokens_before + u64::from(!first.mid_token);
    let total = count(answer_lines.max(output_lines), "line");
    let verb = if *differing_lines == 1 { "differs" } else { "differ" };
    let mut text = vec![format!(
        "first difference at line {line}, token {token} ({differing_lines} of {total} {verb})"
    )];
    text.extend(diff::draw(found, verbosity));
    if answer_lines != output_lines && found.rules.spacing != Spacing::Tokens {
        text.push(format!("expected {}, got {output_lines}", count(answer_lines, "line")));
    }
    text.extend(numeric_error(&first.expected, &first.got));
    text
}

/// How far apart two numbers are. Between integers, that is plain to see.
fn numeric_error(expected: &[u8], got: &[u8]) -> Option<String> {
    if is_integer(expected) && is_integer(got) {
        return None;
    }
    let answer = number(expected)?;
    let error = (answer - number(got)?).abs();
    let text = format!("absolute error {}", figure(error));
    Some(if answer == 0.0 {
        text
    } else {
        format!("{text}, relative error {}", figure(error / answer.abs()))
    })
}

/// The hint that names the settings under which an output would pass.
fn relaxation(laxer: Config) -> String {
    let mut settings = Vec::from_iter(laxer.check.map(|mode| format!("`check = \"{mode}\"`")));
    settings.extend(laxer.ignore_case.map(|_| "`ignore-case = true`".into()));
    settings.extend(
        laxer
            .absolute_error
            .map(|error| format!("`absolute-error` and `relative-error` of {error}")),
    );
    let flags = laxer.flags().unwrap_or_default().join(" ");
    let flags = advice("", format!(" ({flags}; --save keeps that)"));
    hint(format_args!("{} would accept it{flags}", settings.join(" with ")))
}

fn exceeded(limit: Limit, outcome: &Outcome) -> Vec<String> {
    let fact = match limit {
        Limit::Cpu(limit) => format!("over the time limit of {}", units::time(limit)),
        Limit::Idle(limit) => {
            format!("over the wall-clock limit: it slept or waited for {}", units::time(limit))
        }
        Limit::Memory { limit, .. } => format!("over the memory limit of {}", units::size(limit)),
        Limit::Output(limit) => {
            format!("over the output limit of {}; only the start is kept", units::size(limit))
        }
    };
    let advice = match limit {
        Limit::Cpu(_) if outcome.stderr.len() >= 16 << 10 => {
            "it printed a lot on stderr, which is slow"
        }
        Limit::Memory { on_stack, .. } if on_stack || Crash::overflowed_stack(&outcome.stderr) => {
            "most of that is stack, which suggests runaway recursion"
        }
        Limit::Output(_) => "look for a loop that prints without end",
        _ => return vec![fact],
    };
    vec![fact, hint(advice)]
}

fn crash(crash: &Crash) -> Vec<String> {
    let mut text = vec![match crash {
        Crash::Panic { place, message } => {
            format!("panicked at {}: {}", clip(short_place(place), 300), clip(message, 300))
        }
        Crash::StackOverflow { .. } => {
            "stack overflow: runaway recursion, or a very large local".into()
        }
        Crash::Allocation(bytes) => format!("failed allocation of {}", units::size(*bytes)),
        Crash::Signal(name) => format!("ended by {name}"),
        Crash::Status(code) => format!("exit status {code}; a judge accepts only 0"),
    }];
    if crash.is_overflow() {
        text.push(hint("use a wider type; a judge would wrap silently. If that is meant,"));
        text.push(
            "      use `wrapping_*`, or set `overflow-checks = false` in problem.toml".into(),
        );
    }
    if *crash == (Crash::StackOverflow { in_main_thread: false }) {
        text.push(hint(
            "a spawned thread has 2 MiB of stack, here and on the judges. For more, use",
        ));
        text.push("      `std::thread::Builder::new().stack_size(256 << 20).spawn(...)`".into());
    }
    text
}

/// A place in a dependency or in `std`, without the folders that every such place starts with.
fn short_place(place: &str) -> &str {
    let rest = ["/registry/src/", "/rustc/"].iter().find_map(|start| place.split_once(start));
    rest.and_then(|(_, rest)| rest.split_once('/')).map_or(place, |(_, short)| short)
}
