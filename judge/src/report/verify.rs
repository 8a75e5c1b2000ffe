//! Says what `verify` found.

use super::error::describe;
use super::style::{self, DIM, clip, field, first_lines, indent, paint};
use super::view::{Rerun, SHOWN_IN_FULL, View};
use crate::evaluate::verdict::{ExitStatus, Verdict};
use crate::util::shell::command;
use crate::util::text::{count, escape, show};
use crate::workflow::verify::{Check, CheckResult};

/// One row, and the details of a failure.
pub fn check(problem: &str, check: &Check, result: &CheckResult) -> String {
    let (word, verdict) = match result.exit_status() {
        None => ("-   ", Verdict::Err),
        Some(ExitStatus::Passed) => ("ok  ", Verdict::Ac),
        Some(ExitStatus::Failed) => ("FAIL", Verdict::Wa),
        Some(ExitStatus::Unjudged) => ("ERR ", Verdict::Err),
    };
    let word = paint(style::of(verdict), word);
    let name = escape(format!("{problem}/{}", check.name()));
    let details = details(problem, check.source().map(show).unwrap_or_default(), result);
    format!("{word} {name} {}\n{details}", paint(DIM, summary(check, result)))
}

pub fn nothing_to_verify(problem: &str) -> String {
    let lacks = "has no validator, reference, accepted/ or rejected/";
    format!("-    {} {lacks}: nothing to verify\n", escape(problem))
}

/// The last line, given how each check went.
pub fn total(statuses: &[ExitStatus]) -> String {
    let passed = statuses.iter().filter(|&&status| status == ExitStatus::Passed).count();
    format!("\n{passed} of {} passed\n", count(statuses.len(), "check"))
}

fn summary(check: &Check, result: &CheckResult) -> String {
    match (check, result) {
        (Check::Validator, CheckResult::Holds { cases, .. }) => {
            format!("accepts {}", count(cases, "input"))
        }
        (Check::Reference(_), CheckResult::Holds { cases: 0, .. }) => {
            "reaches no answer, so nothing was verified".into()
        }
        (Check::Reference(_), CheckResult::Holds { cases, out_of_reach: left @ 1.. }) => {
            format!(
                "agrees with {}; {left} beyond its reach or with no answer",
                count(cases, "answer")
            )
        }
        (Check::Reference(_), CheckResult::Holds { cases, .. }) => {
            format!("agrees with {}", count(cases, "answer"))
        }
        (_, CheckResult::Holds { cases, .. }) => format!("passes {}", count(cases, "case")),
        (_, CheckResult::Caught(case, verdict)) => {
            format!("is caught by {} ({verdict})", escape(&case.name))
        }
        (_, CheckResult::Invalid(inputs)) => format!("refuses {}", count(inputs.len(), "input")),
        (_, CheckResult::Fails(case, outcome)) => match outcome.verdict() {
            Verdict::Ce => "does not compile".into(),
            verdict => format!("gets {verdict} on {}", escape(&case.name)),
        },
        (_, CheckResult::Survives) => "survives: it passes every case".into(),
        (_, CheckResult::Unknown(_)) => "could not be checked".into(),
    }
}

fn details(problem: &str, source: String, result: &CheckResult) -> String {
    match result {
        CheckResult::Holds { .. } | CheckResult::Caught(..) => String::new(),
        CheckResult::Invalid(inputs) => indent(
            inputs
                .iter()
                .take(SHOWN_IN_FULL)
                .map(|(case, reason)| format!("{}: {}", show(&case.input), clip(reason, 300))),
        ),
        CheckResult::Fails(case, outcome) => {
            let rerun = Rerun::Foreign(vec!["--solution".into(), source]);
            View { verbose: false, rerun }.in_full(problem, case, outcome)
        }
        CheckResult::Survives => {
            let command = command("stress", [problem, "--solution", &source]);
            indent(["a case is missing, and this would look for it".into()])
                + &field("run", [command])
        }
        CheckResult::Unknown(error) => indent(first_lines(&describe(error), 400, 6000)),
    }
}
