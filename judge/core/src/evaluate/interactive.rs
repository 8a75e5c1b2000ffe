//! The interactive task: an interactor talks to the solution, and gives the verdict.

use anyhow::Result;
use judge_compare::{Rules, Spacing};

use super::capture::Capture;
use super::finding::Finding;
use super::outcome::{Outcome, RunFile};
use super::passes;
use super::protocol::{CheckerCall, ask_checker};
use super::runner::{Contestant, Runner};
use super::session::{Ending, Recording, Session};
use super::transcript::Speaker;
use super::unknown::Unknown;
use crate::problem::case::Case;
use crate::problem::config::Protocol;
use crate::problem::helpers::Role;
use crate::problem::verdict::Verdict;
use crate::process::{Exit, Limit};
use crate::util::{decode, files};

/// Judges one case.
pub fn evaluate(
    runner: &Runner,
    contestant: Contestant,
    case: &Case,
    recording: Recording,
) -> Result<Outcome> {
    let problem = &runner.problem;
    if runner.helper(Role::Interactor)?.is_none() {
        return Ok(Outcome::new(Finding::NoAnswer).undecided(Unknown::NoInteractor));
    }
    // The arguments are for whichever helper has the last word.
    let arguments = match runner.helper(Role::Checker)? {
        Some(_) => vec![&[][..]],
        None => problem.groups.checker_args(&case.name),
    };
    // Only a recording can count what the interactor reads against an output limit.
    let recording = if problem.config.output_limit.is_some() { Recording::On } else { recording };
    let run_pass = |call: &CheckerCall| run_pass(runner, contestant, case, call, recording);
    passes::evaluate(runner, Role::Interactor, case, &arguments, run_pass)
}

/// One dialogue, and its verdict.
fn run_pass(
    runner: &Runner,
    contestant: Contestant,
    case: &Case,
    call: &CheckerCall,
    recording: Recording,
) -> Result<Outcome> {
    let session = Session::new(contestant.limits.output, recording);
    let mut stderr = Capture::new(runner.scratch());
    let mut ending = run_session(runner, &session, contestant, call, &mut stderr)?;

    // AtCoder's tester copies out what the solution said, for the visualiser.
    let mut output = None;
    if runner.problem.protocol() == Protocol::Ahc {
        let copy = output.insert(call.take_output()?);
        if files::size(copy) > contestant.limits.output {
            ending.solution.exceeded = Some(Limit::Output(contestant.limits.output));
        }
    }

    let finding = decide(runner, case, call, &ending).unwrap_or_else(Finding::Unjudged);
    let outcome = Outcome {
        transcript: session.into_transcript(),
        stderr_file: stderr.into_file_if_any()?.map(RunFile::Temporary),
        ..Outcome::of_run(finding, ending.solution)
    };
    if outcome.verdict() == Verdict::Ac && has_unchecked_log(runner, case, call)? {
        return outcome.undecided(Unknown::Log).with_output(call.take_output()?);
    }
    match output {
        Some(output) => outcome.with_output(output),
        None => Ok(outcome),
    }
}

/// Lets the two sides talk until both have ended.
fn run_session(
    runner: &Runner,
    session: &Session,
    contestant: Contestant,
    call: &CheckerCall,
    stderr: &mut Capture,
) -> Result<Ending> {
    let stage = runner.empty_stage(contestant)?;
    let solution = runner.prepare_on(&stage, contestant, Some(call.seed())).stderr(stderr);
    let accepts = |interactor: &Exit| {
        call.verdict(interactor, b"").is_ok_and(|finding| finding.verdict() == Verdict::Ac)
    };
    session.run(solution, call.prepare()?, &accepts)
}

/// The verdict of the dialogue. If that is a pass, a checker has the last word on the log.
fn decide(runner: &Runner, case: &Case, call: &CheckerCall, ending: &Ending) -> Result<Finding> {
    let interactor = call.verdict(&ending.interactor, b"");
    let first = first_verdict(interactor, fault(ending), ending.first_to_fail)?;
    if first.verdict() != Verdict::Ac || !runner.problem.helpers.has(Role::Checker) {
        return Ok(first);
    }
    match ask_checker(runner, case, &call.output())? {
        // The interactor's score stands if the checker gives none.
        Finding::Accepted => Ok(first),
        finding => Ok(finding),
    }
}

/// Whether an interactor has left the verdict to a checker that the problem lacks: it wrote a log,
/// and that is not the answer.
fn has_unchecked_log(runner: &Runner, case: &Case, call: &CheckerCall) -> Result<bool> {
    let problem = &runner.problem;
    let is_logged = problem.protocol() == Protocol::Testlib && files::size(&call.output()) > 0;
    match &case.answer {
        Some(answer)
            if is_logged && files::size(answer) > 0 && !problem.helpers.has(Role::Checker) =>
        {
            let tokens = Rules { spacing: Spacing::Tokens, ..Rules::default() };
            Ok(!judge_compare::agree(tokens, None, &decode::texts(answer, &call.output()))?)
        }
        _ => Ok(false),
    }
}

/// What went wrong with the solution itself.
fn fault(ending: &Ending) -> Option<Finding> {
    match ending.solution.exceeded {
        Some(Limit::Idle(limit)) if ending.had_unread_queries => Some(Finding::Unread(limit)),
        Some(Limit::Idle(limit)) => Some(Finding::Deadlock(limit)),
        _ => Finding::fault(&ending.solution),
    }
}

/// Whose word counts: the interactor's, or the solution's own fault.
fn first_verdict(
    interactor: Result<Finding>,
    fault: Option<Finding>,
    first_to_fail: Speaker,
) -> Result<Finding> {
    match (interactor, fault) {
        (_, Some(fault)) if first_to_fail == Speaker::Solution => Ok(fault),
        (Ok(said), Some(fault)) if said.verdict() == Verdict::Ac => Ok(fault),
        (interactor, _) => interactor,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::evaluate::crash::Crash;

    #[test]
    fn whatever_went_wrong_first_is_the_verdict() {
        for (interactor, has_crashed, first_to_fail, verdict) in [
            ("accepts", false, Speaker::Interactor, "AC"),
            ("accepts", true, Speaker::Interactor, "RE"),
            ("rejects", false, Speaker::Interactor, "WA"),
            ("rejects", true, Speaker::Interactor, "WA"),
            ("rejects", true, Speaker::Solution, "RE"),
            ("fails", false, Speaker::Interactor, "ERR"),
            ("fails", true, Speaker::Interactor, "ERR"),
            ("fails", true, Speaker::Solution, "RE"),
        ] {
            let said = match interactor {
                "accepts" => Ok(Finding::Accepted),
                "rejects" => Ok(Finding::Rejected(Role::Interactor, String::new())),
                _ => Err(anyhow::anyhow!("it failed")),
            };
            let fault = has_crashed.then_some(Finding::Crashed(Crash::Status(1)));
            let finding = first_verdict(said, fault, first_to_fail);
            assert_eq!(finding.unwrap_or_else(Finding::Unjudged).verdict().to_string(), verdict);
        }
    }
}
