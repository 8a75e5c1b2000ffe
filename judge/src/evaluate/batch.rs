//! The batch task: one run on the input, and then its output is checked.

use std::path::Path;

use anyhow::Result;
use tempfile::TempPath;

use super::capture::Capture;
use super::finding::Finding;
use super::outcome::{Outcome, Warning};
use super::protocol::{CheckerCall, ask_checker};
use super::runner::{Contestant, Runner};
use super::{compare, passes};
use crate::problem::Problem;
use crate::problem::case::Case;
use crate::problem::helpers::Role;
use crate::problem::task::Checker;
use crate::process::Usage;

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
        Some(fault) => fault,
        None => check(runner, case, checker, &output).unwrap_or_else(Finding::Unjudged),
    };
    let mut outcome = attempt.into_outcome(finding);
    outcome.warnings.extend(lack_of_answer(&runner.problem, case, &outcome.finding));
    outcome.with_output(output)
}

/// The warning for a finding that may be due to a missing answer.
fn lack_of_answer(problem: &Problem, case: &Case, finding: &Finding) -> Option<Warning> {
    match finding {
        Finding::Unchecked => {
            Some(Warning::UncheckedOutput { has_reference: problem.helpers.has(Role::Reference) })
        }
        // The cases of a scored problem seldom have answers.
        Finding::Rejected(..) if case.answer.is_none() && !problem.task.is_scored() => {
            Some(Warning::EmptyAnswer)
        }
        _ => None,
    }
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
fn check(runner: &Runner, case: &Case, checker: Checker, output: &Path) -> Result<Finding> {
    Ok(match (checker, &case.answer) {
        _ if runner.problem.relies_on_answers() && case.is_unchecked() => Finding::Unchecked,
        (Checker::Compare(_), None) => Finding::NoAnswer,
        (Checker::Compare(rules), Some(answer)) => {
            for rules in runner.problem.groups.rules(&case.name, rules) {
                if let Some(mismatch) = compare::mismatch(rules, answer, output)? {
                    return Ok(Finding::Differs(mismatch.into()));
                }
            }
            Finding::Accepted
        }
        (Checker::Program(_), answer) => match ask_checker(runner, case, output)? {
            Finding::Accepted if answer.is_none() => Finding::AcceptedUnaided,
            finding => finding,
        },
    })
}
