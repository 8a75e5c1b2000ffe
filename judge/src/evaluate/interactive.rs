//! The interactive task: an interactor talks to the solution, and gives the verdict.

use anyhow::{Result, ensure};

use super::capture::Capture;
use super::finding::Finding;
use super::outcome::{Outcome, RunFile, Warning};
use super::passes;
use super::protocol::{CheckerCall, ask_checker};
use super::runner::{Contestant, Runner};
use super::session::{Ending, Session};
use crate::problem::case::Case;
use crate::problem::config::Protocol;
use crate::problem::helpers::Role;
use crate::problem::verdict::Verdict;
use crate::process::{Exit, Limit};
use crate::util::files;
use crate::util::shell::command;
use crate::util::text::show;

/// Judges one case. Recording the dialogue slows it, so that is done only when asked for.
pub fn evaluate(
    runner: &Runner,
    contestant: Contestant,
    case: &Case,
    is_recorded: bool,
) -> Result<Outcome> {
    let problem = &runner.problem;
    ensure!(
        runner.helper(Role::Interactor)?.is_some(),
        "the problem is interactive, so its samples are dialogues, not answers; \
         write {}, which `{}` starts",
        show(&problem.place.home.join("interactor.rs")),
        command("new", [&problem.place.name, "--interactor"])
    );
    // The arguments are for whichever helper has the last word.
    let arguments = match runner.helper(Role::Checker)? {
        Some(_) => vec![&[][..]],
        None => problem.groups.checker_args(&case.name),
    };
    let run_pass = |call: &CheckerCall| run_pass(runner, contestant, case, call, is_recorded);
    passes::evaluate(runner, Role::Interactor, case, &arguments, run_pass)
}

fn run_pass(
    runner: &Runner,
    contestant: Contestant,
    case: &Case,
    call: &CheckerCall,
    is_recorded: bool,
) -> Result<Outcome> {
    let problem = &runner.problem;
    let has_checker = problem.helpers.has(Role::Checker);
    // Only a relay can count what the interactor reads.
    let session = Session::new(
        contestant.limits.output,
        is_recorded || problem.config.output_limit.is_some(),
    );
    let mut stderr = Capture::new(runner.scratch());
    let solution = contestant.prepare(Some(call.seed())).stderr(&mut stderr);
    let accepts = |exit: &Exit| call.verdict(exit, b"").is_ok_and(|it| it.verdict() == Verdict::Ac);
    let mut ending = session.run(solution, call.prepare()?, &accepts)?;
    // A tester copies out what the solution said, for the visualiser.
    let output = (problem.protocol() == Protocol::Ahc).then(|| call.take_output()).transpose()?;
    let limit = contestant.limits.output;
    if output.as_ref().is_some_and(|path| path.metadata().is_ok_and(|file| file.len() > limit)) {
        ending.solution.exceeded = Some(Limit::Output(limit));
    }

    let finding = match first_verdict(
        call.verdict(&ending.interactor, b""),
        fault(&ending),
        ending.solution_failed_first,
    ) {
        Ok(first) if first.verdict() == Verdict::Ac && has_checker => {
            match ask_checker(runner, case, &call.output()) {
                // The interactor's score stands if the checker gives none.
                Ok(Finding::Accepted) => Ok(first),
                finding => finding,
            }
        }
        finding => finding,
    };
    let mut outcome = Outcome {
        transcript: session.into_transcript(),
        stderr_file: stderr.into_file_if_any()?.map(RunFile::Temporary),
        ..Outcome::of_run(finding.unwrap_or_else(Finding::Unjudged), ending.solution)
    };
    let has_answer = case.answer.as_deref().is_some_and(|answer| files::size(answer) > 0);
    if outcome.verdict() == Verdict::Ac
        && !has_checker
        && has_answer
        && files::size(&call.output()) > 0
    {
        outcome.warnings.push(Warning::UncheckedLog);
    }
    match output {
        Some(output) => outcome.with_output(output),
        None => Ok(outcome),
    }
}

fn fault(ending: &Ending) -> Option<Finding> {
    match ending.solution.exceeded {
        Some(Limit::Idle(limit)) if ending.had_unread_queries => Some(Finding::Unread(limit)),
        _ => Finding::fault(&ending.solution),
    }
}

/// Whose word counts: the interactor's, or the solution's own fault.
fn first_verdict(
    interactor: Result<Finding>,
    fault: Option<Finding>,
    solution_failed_first: bool,
) -> Result<Finding> {
    match (interactor, fault) {
        (_, Some(fault)) if solution_failed_first => Ok(fault),
        (Ok(Finding::Accepted | Finding::Scored(_)), Some(fault)) => Ok(fault),
        (interactor, _) => interactor,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::evaluate::crash::Crash;

    #[test]
    fn whatever_went_wrong_first_is_the_verdict() {
        for (interactor, has_crashed, solution_failed_first, verdict) in [
            ("accepts", false, false, "AC"),
            ("accepts", true, false, "RE"),
            ("rejects", false, false, "WA"),
            ("rejects", true, false, "WA"),
            ("rejects", true, true, "RE"),
            ("fails", false, false, "ERR"),
            ("fails", true, false, "ERR"),
            ("fails", true, true, "RE"),
        ] {
            let said = match interactor {
                "accepts" => Ok(Finding::Accepted),
                "rejects" => Ok(Finding::Rejected(Role::Interactor, String::new())),
                _ => Err(anyhow::anyhow!("it failed")),
            };
            let fault = has_crashed.then_some(Finding::Crashed(Crash::Status(1)));
            let finding = first_verdict(said, fault, solution_failed_first);
            assert_eq!(finding.unwrap_or_else(Finding::Unjudged).verdict().to_string(), verdict);
        }
    }
}
