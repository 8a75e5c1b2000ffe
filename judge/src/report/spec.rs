//! Says what `spec` did, and what is left to check in a guess.

use super::style::{WARN, indent, paint};
use crate::problem::Problem;
use crate::spec::Spec;
use crate::util::text::{count, escape, show};
use crate::workflow::spec::Misfit;
use crate::workflow::triage::SHOWN_IN_FULL;

/// The note under a new draft.
pub fn drafted(problem: &Problem) -> String {
    format!(
        "Wrote {}. Check its bounds against the statement, and then delete the line `guessed`.",
        show(&problem.spec.path())
    )
}

/// How many inputs fit a spec, and why the first few others do not.
pub fn checked(problem: &Problem, spec: &Spec, inputs: usize, misfits: &[Misfit]) -> String {
    let path = show(&problem.spec.path());
    let mut text = match misfits.len() {
        0 => format!("{path} fits {}\n", count(inputs, "input")),
        wrong => format!("{path} does not fit {wrong} of {}\n", count(inputs, "input")),
    };
    for Misfit { case, refusal } in misfits.iter().take(SHOWN_IN_FULL) {
        text += &indent([format!("{}: {}", show(&case.input), escape(refusal.to_string()))]);
    }
    if spec.is_guessed() {
        text += &paint(WARN, "It is a guess, so it refuses nothing.");
        text += &format!("\n{}", bounds_to_check(problem, spec));
    }
    text
}

/// The list of what a guessed spec only guesses.
fn bounds_to_check(problem: &Problem, spec: &Spec) -> String {
    let path = show(&problem.spec.path());
    format!("Check these against the statement, and then delete the line `guessed` from {path}:\n")
        + &indent(spec.guessed_bounds().into_iter().map(escape))
}
