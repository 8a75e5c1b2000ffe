//! Multi-pass problems: a Kattis helper that accepts may write the input of another run.
//!
//! Each pass is a new run of the solution and of the helper, under the whole limits. The answer
//! file and the feedback folder stay from one pass to the next.

use std::fs;

use anyhow::Result;

use super::finding::Finding;
use super::outcome::{Outcome, Pass, RunFile};
use super::protocol::CheckerCall;
use super::runner::Runner;
use crate::problem::case::Case;
use crate::problem::helpers::Role;
use crate::problem::verdict::Verdict;
use crate::process::Usage;

/// Judges a case by `run_pass`, for as many passes as the helper asks. That is done once for each
/// of these lists of arguments, since what the solution is given may depend on them.
pub fn evaluate(
    runner: &Runner,
    role: Role,
    case: &Case,
    argument_lists: &[&[String]],
    run_pass: impl Fn(&CheckerCall) -> Result<Outcome>,
) -> Result<Outcome> {
    let mut worst = Usage::default();
    let mut accepted: Option<Outcome> = None;
    for arguments in argument_lists {
        let mut call = CheckerCall::new(runner, role, case, arguments)?;
        loop {
            let outcome = run_pass(&call)?;
            if outcome.verdict() != Verdict::Ac {
                return Ok(Outcome { pass: failed_pass(runner, &call)?, ..outcome });
            }
            worst = worst.max(outcome.usage.unwrap_or_default());
            if !call.advance()? {
                if !accepted.as_ref().is_some_and(|earlier| earlier.finding.is_partial()) {
                    accepted = Some(outcome);
                }
                break;
            }
        }
    }
    let mut outcome = accepted.expect("there is a list of arguments");
    let is_unaided = case.answer.is_none() && runner.problem.helpers.has(Role::Checker);
    if is_unaided && matches!(outcome.finding, Finding::Accepted) {
        outcome.finding = Finding::AcceptedUnaided;
    }
    Ok(Outcome { usage: Some(worst), ..outcome })
}

/// The pass that `call` is at, with its input kept. `None` if the problem has only one.
fn failed_pass(runner: &Runner, call: &CheckerCall) -> Result<Option<Pass>> {
    if runner.problem.task.grading().passes.is_none() {
        return Ok(None);
    }
    let mut input = None;
    if call.pass() > 1 {
        let path = runner.scratch().file()?;
        fs::rename(call.input(), &path)?;
        input = Some(RunFile::Temporary(path));
    }
    Ok(Some(Pass { number: call.pass(), input }))
}
