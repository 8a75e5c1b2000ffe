//! Runs a solution by hand, on the user's own terminal. Nothing is checked, and nothing saved.

use anyhow::{Context, Result, bail};

use super::diagnose::own_frames;
use crate::build::{Debugging, Program};
use crate::evaluate::{Crash, Evaluator, Finding, Outcome};
use crate::problem::Problem;
use crate::problem::case::{Case, Cases};
use crate::problem::solution::Solution;
use crate::util::text::{escape, show, suggest};

/// Rust's exit status after a panic.
const PANICKED: i32 = 101;

/// The case with this name, which may come with its `.in`.
pub fn find_case(problem: &Problem, name: &str) -> Result<Case> {
    let cases = Cases::find(&problem.place.testdata)?;
    let bare = name.strip_suffix(".in").unwrap_or(name);
    let case = [name, bare].into_iter().find_map(|name| cases.named(|other| other == name).next());
    let case = case.with_context(|| {
        let folder = show(&problem.place.testdata);
        format!("there is no case `{}` in {folder}{}", escape(name), suggest(bare, cases.names()))
    })?;
    if let Some(defect) = &case.defect {
        bail!("{defect}");
    }
    Ok(case)
}

/// `Accepted` here means only that it neither crashed nor exceeded the memory limit.
pub fn run(
    evaluator: &Evaluator,
    solution: &Solution,
    program: &Program,
    case: Option<&Case>,
) -> Result<Outcome> {
    let is_debug = solution.debugging == Debugging::Full;
    let exit = evaluator.run_by_hand(program, case.map(|case| &*case.input), is_debug)?;
    let mut outcome = Outcome::of_run(Finding::fault(&exit).unwrap_or(Finding::Accepted), exit);
    if let Finding::Crashed(crash) = &outcome.finding {
        // What a person typed cannot be typed again, but a case can.
        if let Some(case) = case.filter(|_| *crash == Crash::Status(PANICKED) && !is_debug) {
            outcome.frames = own_frames(evaluator, solution, program, case, None);
        }
        outcome.warn(evaluator.problem().limits(0));
    }
    Ok(outcome)
}
