//! Runs a solution by hand, on the user's own terminal. Nothing is checked, and nothing saved.

use anyhow::{Context, Result};

use crate::build::{Built, Debugging};
use crate::diagnose::{Diagnosis, Investigation};
use crate::evaluate::{Crash, Evaluator, Finding, Outcome};
use crate::problem::Problem;
use crate::problem::case::{Case, Cases};
use crate::problem::solution::Solution;
use crate::process::interrupt;
use crate::util::text::{escape, show, suggest};

/// Rust's exit status after a panic.
pub const PANICKED: i32 = 101;

/// The case with this name, which may come with its `.in`.
pub fn find_case(problem: &Problem, name: &str) -> Result<Case> {
    let cases = Cases::find(&problem.place.testdata)?;
    let bare = name.strip_suffix(".in").unwrap_or(name);
    let case = [name, bare].into_iter().find_map(|name| cases.named(|other| other == name).next());
    let case = case.with_context(|| {
        let folder = show(&problem.place.testdata);
        format!("there is no case `{}` in {folder}{}", escape(name), suggest(bare, cases.names()))
    })?;
    case.check()?;
    Ok(case)
}

/// Builds the solution, unless Ctrl-C comes first.
pub fn build(solution: &Solution, problem: &Problem) -> Result<Built> {
    let built = solution.build(problem);
    interrupt::check()?;
    Ok(built)
}

/// Runs it on a case, or else on stdin. `Accepted` means only that it ended well.
pub fn run(
    evaluator: &Evaluator,
    solution: &Solution,
    built: &Built,
    case: Option<&Case>,
) -> Result<(Outcome, Diagnosis)> {
    let outcome = match built {
        Ok(program) => {
            evaluator.run_by_hand(program, case.map(|case| &*case.input), solution.debugging)?
        }
        Err(error) => Outcome::new(error.into()),
    };
    let mut diagnosis = Diagnosis::default();
    let has_panicked = matches!(outcome.finding, Finding::Crashed(Crash::Status(PANICKED)));
    // What a person typed cannot be typed again, but a case can. A debug build has shown its own.
    if has_panicked
        && solution.debugging != Debugging::Full
        && let Some(case) = case
    {
        let investigation = Investigation { evaluator, solution, built, case, outcome: &outcome };
        diagnosis.frames = investigation.backtrace().unwrap_or_default();
    }
    Ok((outcome, diagnosis))
}
