//! Finds out more about a failure that someone is going to read. This takes further runs, so it is
//! never done for a case that is only counted.

use super::subtest::add_subtest;
use crate::build::{Built, Debugging, Program};
use crate::evaluate::backtrace::Frame;
use crate::evaluate::{Crash, Evaluator, Finding, Outcome};
use crate::problem::Problem;
use crate::problem::case::Case;
use crate::problem::solution::Solution;
use crate::problem::verdict::ExitStatus;
use crate::util::normalize::read_text;

/// Adds the dialogue of an interactive run, the test that failed, and the user's own lines behind
/// a panic.
pub fn diagnose(
    evaluator: &Evaluator,
    solution: &Solution,
    built: &Built,
    case: &Case,
    outcome: &mut Outcome,
) {
    let Ok(program) = built else { return };
    evaluator.add_transcript(program, case, outcome);
    add_subtest(evaluator, built, case, outcome);
    if outcome.verdict().exit_status() == ExitStatus::Failed {
        outcome.unset_cfg = unset_cfg(evaluator.problem(), solution);
    }
    let Finding::Crashed(Crash::Panic { place, .. }) = &outcome.finding else { return };
    let problem = evaluator.problem();
    let panic = Frame::at(place, &problem.workspace.root);
    let main_file = solution.main_file(problem).and_then(|file| file.canonicalize().ok());
    // A panic in the solution's own file names its line already.
    if panic.as_ref().is_none_or(|frame| frame.file.canonicalize().ok() != main_file) {
        outcome.frames = own_frames(evaluator, solution, program, case, outcome.seed);
    }
    if outcome.frames.is_empty() {
        outcome.frames.extend(panic);
    }
}

/// Builds the solution with line tables, and runs it again for a backtrace. `seed` is that of the
/// run which panicked, if it had its own.
pub fn own_frames(
    evaluator: &Evaluator,
    solution: &Solution,
    program: &Program,
    case: &Case,
    seed: Option<u64>,
) -> Vec<Frame> {
    let with_lines = match solution.debugging {
        Debugging::Off => {
            Solution { debugging: Debugging::Lines, ..solution.clone() }.build(evaluator.problem())
        }
        _ => Ok(program.clone()),
    };
    with_lines
        .ok()
        .and_then(|program| evaluator.backtrace(&program, case, seed).ok())
        .unwrap_or_default()
}

/// A name that the problem's judge sets with `--cfg`, if the solution's code tests it.
fn unset_cfg(problem: &Problem, solution: &Solution) -> Option<String> {
    if problem.judge_cfgs.is_empty() {
        return None;
    }
    let source = read_text(&solution.main_file(problem)?).ok()?;
    let code: Vec<_> = source.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
    problem.judge_cfgs.iter().find(|name| code.iter().any(|line| line.contains(*name))).cloned()
}
