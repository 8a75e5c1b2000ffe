//! Says what `verify` found.

use super::error::describe;
use super::style::{self, DIM, clip, field, first_lines, indent, paint};
use super::view::{Rerun, SHOWN_IN_FULL, View};
use crate::problem::submissions::Expected;
use crate::problem::verdict::{ExitStatus, Verdict};
use crate::util::shell::command;
use crate::util::text::{count, escape, show};
use crate::util::units;
use crate::workflow::expectation::CheckResult;
use crate::workflow::verify::{Check, ImpliedLimit};

/// One row, and the details of a failure.
pub fn check(problem: &str, check: &Check, result: &CheckResult) -> String {
    let (word, verdict) = match result.exit_status() {
        None if matches!(result, CheckResult::Skipped(_)) => ("skip", Verdict::Err),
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

pub fn implied_limit(problem: &str, implied: &ImpliedLimit) -> String {
    let ImpliedLimit { limit, slowest, factor, settings } = implied;
    let (limit, slowest) = (limit.as_secs(), units::time(*slowest));
    format!(
        "-    {} implies `time-limit = \"{limit}s\"` in {}: {factor} times its slowest accepted \
         run of {slowest}, rounded up\n",
        escape(problem),
        show(settings)
    )
}

/// The last line, given how each check went.
pub fn total(statuses: &[ExitStatus], skipped: usize) -> String {
    let passed = statuses.iter().filter(|&&status| status == ExitStatus::Passed).count();
    let skipped = if skipped == 0 { String::new() } else { format!("; {skipped} skipped") };
    format!("\n{passed} of {} passed{skipped}\n", count(statuses.len(), "check"))
}

/// Such as `AC or TLE`.
fn either(verdicts: &[Expected]) -> String {
    let names: Vec<_> = verdicts.iter().map(|&it| Verdict::from(it).to_string()).collect();
    names.join(" or ")
}

fn summary(check: &Check, result: &CheckResult) -> String {
    match (check, result) {
        (Check::Validator, CheckResult::Holds { cases, .. }) => {
            format!("accepts {}", count(cases, "input"))
        }
        (Check::Reference(_), CheckResult::Holds { cases: 0, .. }) => {
            "reaches no answer, so nothing was verified".into()
        }
        (Check::Reference(_), CheckResult::Holds { cases, out_of_reach: left @ 1.., .. }) => {
            format!(
                "agrees with {}; {left} beyond its reach or with no answer",
                count(cases, "answer")
            )
        }
        (Check::Reference(_), CheckResult::Holds { cases, .. }) => {
            format!("agrees with {}", count(cases, "answer"))
        }
        (Check::Submission(it), CheckResult::Holds { cases, .. })
            if !it.expectation.is_accepted() =>
        {
            format!("gets {} on {}", either(&it.expectation.permitted), count(cases, "case"))
        }
        (_, CheckResult::Holds { cases, .. }) => format!("passes {}", count(cases, "case")),
        (_, CheckResult::Caught(case, verdict)) => {
            format!("is caught by {} ({verdict})", escape(&case.name))
        }
        (_, CheckResult::Invalid(inputs)) => format!("refuses {}", count(inputs.len(), "input")),
        (_, CheckResult::Fails(case, outcome)) => match outcome.verdict() {
            Verdict::Ce => "does not compile".into(),
            verdict => format!("gets {verdict} on {}", escape(&case.name)) + &only(check, verdict),
        },
        (_, CheckResult::FailsOtherwise(case, verdict)) => {
            format!("gets {verdict} on {}, but never what is required of it", escape(&case.name))
        }
        (_, CheckResult::Skipped(reason)) => format!("was not run: {}", escape(reason)),
        (_, CheckResult::Survives) => "survives: it passes every case".into(),
        (_, CheckResult::Unknown(_)) => "could not be checked".into(),
    }
}

/// Why a failure is the wrong one, for a solution that is meant to fail.
fn only(check: &Check, verdict: Verdict) -> String {
    match check {
        Check::Submission(it) if !it.expectation.is_accepted() && verdict != Verdict::Err => {
            format!(", and may get only {}", either(&it.expectation.permitted))
        }
        _ => String::new(),
    }
}

fn details(problem: &str, source: String, result: &CheckResult) -> String {
    match result {
        CheckResult::Holds { .. }
        | CheckResult::Caught(..)
        | CheckResult::FailsOtherwise(..)
        | CheckResult::Skipped(_) => String::new(),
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
