//! Says what `verify` found.

use judge_core::evaluate::Unknown;
use judge_core::problem::examples::Examples;
use judge_core::problem::verdict::{ExitStatus, Verdict};
use judge_core::testing::triage::SHOWN_IN_FULL;
use judge_core::util::shell::command;
use judge_core::util::text::{count, escape, show};
use judge_core::util::units;
use judge_core::view::case::View;
use judge_core::view::error::describe;
use judge_core::view::rerun::Rerun;
use judge_core::view::style::{self, DIM, clip, field, first_lines, hint, indent, paint};
use judge_core::view::undecided;

use super::checks::ImpliedLimit;
use super::{CheckResult, VerifyCheck, VerifySummary};

/// For a problem of which too little was checked.
pub fn undecided(problem: &str, unknown: &Unknown) -> String {
    let word = paint(style::of(Verdict::Err), "ERR ");
    format!("{word} {}\n{}", escape(problem), undecided::in_full(unknown, problem))
}

/// One row, and the details of a failure.
pub fn check_report(problem: &str, check: &VerifyCheck, result: &CheckResult) -> String {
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
    let (limit, slowest) = (limit.as_secs_f64(), units::time(*slowest));
    format!(
        "-    {} implies `time-limit = \"{limit}s\"` in {}: {factor} times its slowest accepted \
         run of {slowest}, rounded up\n",
        escape(problem),
        show(settings)
    )
}

/// The last line.
pub fn total(VerifySummary { statuses, skipped, undecided }: &VerifySummary) -> String {
    let passed = statuses.iter().filter(|&&status| status == ExitStatus::Passed).count();
    let skipped = if *skipped == 0 { String::new() } else { format!("; {skipped} skipped") };
    let undecided = match undecided {
        0 => String::new(),
        problems => format!("; {} undecided", count(problems, "problem")),
    };
    format!("\n{passed} of {} passed{skipped}{undecided}\n", count(statuses.len(), "check"))
}

/// Such as `AC or TLE`.
fn either(verdicts: &[Verdict]) -> String {
    let names: Vec<_> = verdicts.iter().map(Verdict::to_string).collect();
    names.join(" or ")
}

fn summary(check: &VerifyCheck, result: &CheckResult) -> String {
    match (check, result) {
        (VerifyCheck::Validator, CheckResult::Holds { cases, .. }) => {
            format!("accepts {}", count(cases, "input"))
        }
        (VerifyCheck::Examples(Examples::ValidOutput), CheckResult::Holds { cases, .. }) => {
            format!("has {}, all accepted", count(cases, "example"))
        }
        (VerifyCheck::Examples(_), CheckResult::Holds { cases, .. }) => {
            format!("has {}, all refused", count(cases, "example"))
        }
        (VerifyCheck::Examples(Examples::ValidOutput), CheckResult::Misjudged(files)) => {
            format!("has {} refused", count(files.len(), "example"))
        }
        (_, CheckResult::Misjudged(files)) => {
            format!("has {} accepted", count(files.len(), "example"))
        }
        (VerifyCheck::Reference(_), CheckResult::Holds { cases: 0, .. }) => {
            "reaches no answer, so it was not checked".into()
        }
        (VerifyCheck::Reference(_), CheckResult::Holds { cases, out_of_reach: left @ 1.., .. }) => {
            format!(
                "agrees with {}; {left} beyond its reach or with no answer",
                count(cases, "answer")
            )
        }
        (VerifyCheck::Reference(_), CheckResult::Holds { cases, .. }) => {
            format!("agrees with {}", count(cases, "answer"))
        }
        (VerifyCheck::Submission(solution), CheckResult::Holds { cases, .. })
            if !solution.expectation.is_accepted() =>
        {
            format!("gets {} on {}", either(&solution.expectation.permitted), count(cases, "case"))
        }
        (_, CheckResult::Holds { cases, .. }) => format!("passes {}", count(cases, "case")),
        (_, CheckResult::Caught(case, verdict) | CheckResult::PassesNothing(case, verdict)) => {
            format!("is caught by {} ({verdict})", escape(&case.name))
        }
        (_, CheckResult::Partial(case)) => {
            format!("gets a partial score on {}", escape(&case.name))
        }
        (_, CheckResult::Invalid(inputs)) => format!("refuses {}", count(inputs.len(), "input")),
        (_, CheckResult::Fails(failed)) => match failed.outcome.verdict() {
            Verdict::Ce => "does not compile".into(),
            Verdict::Ac if failed.outcome.finding.is_partial() => {
                format!("gets a partial score on {}", escape(&failed.case.name))
            }
            verdict => {
                format!("gets {verdict} on {}", escape(&failed.case.name)) + &only(check, verdict)
            }
        },
        (_, CheckResult::FailsOtherwise(case, verdict)) => {
            format!("gets {verdict} on {}, but never what is required of it", escape(&case.name))
        }
        (_, CheckResult::Skipped(reason)) => format!("was not run: {}", escape(reason)),
        (_, CheckResult::Survives) => "survives: it passes every case".into(),
        (_, CheckResult::Error(_)) => "could not be checked".into(),
    }
}

/// Why a failure is the wrong one, for a solution that is meant to fail.
fn only(check: &VerifyCheck, verdict: Verdict) -> String {
    match check {
        VerifyCheck::Submission(solution)
            if !solution.expectation.is_accepted() && verdict != Verdict::Err =>
        {
            format!(", and may get only {}", either(&solution.expectation.permitted))
        }
        _ => String::new(),
    }
}

fn details(problem: &str, source: String, result: &CheckResult) -> String {
    match result {
        CheckResult::Holds { .. }
        | CheckResult::Caught(..)
        | CheckResult::Partial(_)
        | CheckResult::FailsOtherwise(..)
        | CheckResult::Skipped(_) => String::new(),
        CheckResult::Invalid(inputs) => indent(
            inputs
                .iter()
                .take(SHOWN_IN_FULL)
                .map(|(case, reason)| format!("{}: {}", show(&case.input), clip(reason, 300))),
        ),
        CheckResult::Misjudged(files) => {
            indent(files.iter().take(SHOWN_IN_FULL).map(|file| show(file)))
        }
        CheckResult::Fails(failed) => {
            let view = View::rerun_by(Rerun::of(vec!["--solution".into(), source]));
            view.in_full(problem, &failed.case, &failed.outcome, &failed.diagnosis)
        }
        CheckResult::PassesNothing(..) => {
            indent([hint("it passes no case at all, so it may be broken")])
                + &field("run", [command("test", [problem, "--solution", &source])])
        }
        CheckResult::Survives => {
            let command = command("stress", [problem, "--solution", &source]);
            indent(["a case is missing, and this would look for it".into()])
                + &field("run", [command])
        }
        CheckResult::Error(error) => indent(first_lines(&describe(error), 400, 6000)),
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use judge_core::problem::case::Case;
    use judge_core::problem::submissions::{Expectation, Submission};
    use snapbox::str;

    use super::*;
    use crate::fixture::assert_reads;

    #[test]
    fn each_result_of_a_check_is_one_row() {
        let slow = VerifyCheck::Submission(Submission {
            name: "slow.rs".into(),
            path: "slow.rs".into(),
            expectation: Expectation::new(&[Verdict::Ac, Verdict::Tle], &[Verdict::Tle]),
        });
        let reference = VerifyCheck::Reference("reference.rs".into());
        let case = || Case::new("big", "big.in".as_ref(), None);
        let holds = |cases, out_of_reach| CheckResult::Holds {
            cases,
            out_of_reach,
            slowest: Duration::ZERO,
        };
        let mut text = String::new();
        for (check, result) in [
            (&VerifyCheck::Validator, holds(3, 0)),
            (&VerifyCheck::Validator, CheckResult::Invalid(vec![(case(), "n is 0".into())])),
            (&reference, holds(2, 1)),
            (&reference, holds(0, 3)),
            (&slow, CheckResult::Caught(case(), Verdict::Tle)),
            (&slow, CheckResult::Survives),
            (&slow, CheckResult::Skipped("it is in Python 2".into())),
        ] {
            text += &check_report("p", check, &result);
        }
        assert_reads(
            text,
            str![[r#"
ok   p/validator accepts 3 inputs
ERR  p/validator refuses 1 input
     big.in: n is 0
ok   p/reference agrees with 2 answers; 1 beyond its reach or with no answer
-    p/reference reaches no answer, so it was not checked
ok   p/slow.rs is caught by big (TLE)
FAIL p/slow.rs survives: it passes every case
     a case is missing, and this would look for it
     run     judge stress p --solution slow.rs
skip p/slow.rs was not run: it is in Python 2

"#]],
        );
    }
}
