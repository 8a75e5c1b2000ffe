//! The batch task: one run on the input, and then its output is checked.

use std::path::Path;

use anyhow::Result;
use judge_compare::{Rules, mismatch};
use tempfile::TempPath;

use super::capture::Capture;
use super::finding::Finding;
use super::outcome::Outcome;
use super::protocol::{CheckerCall, ask_checker};
use super::runner::{Contestant, Runner};
use super::unknown::Unknown;
use super::{passes, unanswered};
use crate::problem::case::Case;
use crate::problem::helpers::Role;
use crate::problem::task::Checker;
use crate::process::Usage;
use crate::util::decode;

/// A run whose output nobody has checked.
pub enum Unchecked {
    Finished { output: TempPath, usage: Usage },
    Failed(Box<Outcome>),
}

/// Judges one case.
pub fn evaluate(
    runner: &Runner,
    contestant: Contestant,
    case: &Case,
    checker: Checker,
) -> Result<Outcome> {
    // A broken checker is an error whatever the solution does.
    runner.helper(Role::Checker)?;
    if runner.problem.task.grading().passes.is_some() {
        let arguments = runner.problem.groups.checker_args(&case.name);
        let run_pass = |call: &CheckerCall| run_pass(runner, contestant, call);
        return passes::evaluate(runner, Role::Checker, case, &arguments, run_pass);
    }
    let sink = || match (checker, &case.answer) {
        (Checker::Compare(_), Some(answer)) => Capture::expecting(runner.scratch(), answer),
        // A checker has the last word even on an output that equals the answer.
        _ => Ok(Capture::new(runner.scratch())),
    };
    let (mut output, mut attempt) =
        runner.execute(contestant, &case.input, Some(runner.first_seed()), sink)?.split();
    if attempt.fault.is_none() && output.is_answer() {
        return Ok(attempt.into_outcome(Finding::Accepted));
    }
    let output = output.into_file()?;
    let finding = match attempt.fault.take() {
        Some(fault) => Ok(fault),
        None => check(runner, case, checker, &output),
    };
    let mut outcome = attempt.into_outcome(finding.unwrap_or_else(Finding::Unjudged));
    if let (Finding::Accepted, Checker::Compare(rules)) = (&outcome.finding, checker) {
        outcome.unknown = huge_tolerance(runner, case, rules, &output)?;
    }
    outcome.with_output(output)
}

/// One pass of a multi-pass problem.
fn run_pass(runner: &Runner, contestant: Contestant, call: &CheckerCall) -> Result<Outcome> {
    let sink = || Ok(Capture::new(runner.scratch()));
    let (output, mut attempt) =
        runner.execute(contestant, &call.input(), Some(call.seed()), sink)?.split();
    let output = output.into_file()?;
    let check = || call.check(&output).unwrap_or_else(Finding::Unjudged);
    let finding = attempt.fault.take().unwrap_or_else(check);
    attempt.into_outcome(finding).with_output(output)
}

/// Runs a program for its output, and looks only for a crash or an exceeded limit.
pub fn run_unchecked(runner: &Runner, contestant: Contestant, input: &Path) -> Result<Unchecked> {
    let sink = || Ok(Capture::new(runner.scratch()));
    let (output, mut attempt) =
        runner.execute(contestant, input, Some(runner.first_seed()), sink)?.split();
    let output = output.into_file()?;
    Ok(match attempt.fault.take() {
        Some(fault) => Unchecked::Failed(attempt.into_outcome(fault).with_output(output)?.into()),
        None => Unchecked::Finished { output, usage: attempt.exit.usage },
    })
}

/// Compares an output with the answer, or asks the checker about it.
pub fn check(runner: &Runner, case: &Case, checker: Checker, output: &Path) -> Result<Finding> {
    match (checker, &case.answer) {
        (Checker::Compare(_), None) => Ok(Finding::NoAnswer),
        (Checker::Compare(rules), Some(answer)) => {
            for rules in runner.problem.groups.rules(&case.name, rules) {
                if let Some(mismatch) = mismatch(rules, &decode::texts(answer, output))? {
                    return Ok(Finding::Differs(mismatch.into()));
                }
            }
            Ok(Finding::Accepted)
        }
        (Checker::Program(_), None) if runner.problem.task.uses_answer() => {
            unanswered::ask_checker_unaided(runner, case, output)
        }
        (Checker::Program(_), _) => ask_checker(runner, case, output),
    }
}

/// The doubt about an output that passes only by a tolerance such as 1e6, where 1e-6 was meant.
fn huge_tolerance(
    runner: &Runner,
    case: &Case,
    rules: Rules,
    output: &Path,
) -> Result<Option<Unknown>> {
    let Some(answer) = &case.answer else { return Ok(None) };
    for rules in runner.problem.groups.rules(&case.name, rules) {
        // With the first, 0 passes for any answer.
        let huge = rules.relative.filter(|&error| error >= 1.0);
        let Some(error) = huge.or(rules.absolute.filter(|&error| error >= 100.0)) else { continue };
        let strict = Rules { absolute: Some(0.0), relative: None, ..rules };
        if !judge_compare::agree(strict, None, &decode::texts(answer, output))? {
            return Ok(Some(Unknown::HugeTolerance(error)));
        }
    }
    Ok(None)
}
