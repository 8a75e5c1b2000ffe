//! Holds a problem's inputs against its spec.

use anyhow::{Context, Result};
use judge_core::problem::Problem;
use judge_core::problem::case::Cases;
use judge_core::problem::spec_file::{Misfit, read_input};
use judge_core::problem::verdict::ExitStatus;
use judge_core::testing::triage::SHOWN_IN_FULL;
use judge_core::util::text::{count, escape, show};
use judge_core::view::console;
use judge_core::view::style::{WARN, indent, paint};
use judge_spec::Spec;

pub fn check(problem: &Problem, spec: &Spec) -> Result<ExitStatus> {
    // Better to learn now than in `stress` that no input can be made at the limits.
    if problem.spec.as_generator()?.is_some() {
        spec.generate_shape(spec.shapes()[0], 0, 100, &|| false)
            .with_context(|| show(&problem.spec.path()))?;
    }
    let cases = Cases::find(&problem.place.testdata)?;
    let mut misfits = Vec::new();
    for case in cases.iter() {
        case.check()?;
        if let Err(refusal) = spec.validate(&read_input(&case.input)?) {
            misfits.push(Misfit { case, refusal });
        }
    }
    console::print(&checked(problem, spec, cases.iter().len(), &misfits))?;
    // A guess is not held against an input.
    Ok(if misfits.is_empty() || spec.is_guessed() {
        ExitStatus::Passed
    } else {
        ExitStatus::Unjudged
    })
}

/// How many inputs fit a spec, and why the first few others do not.
fn checked(problem: &Problem, spec: &Spec, inputs: usize, misfits: &[Misfit]) -> String {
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
        text += &format!("\n{}\n", super::how_to_settle(problem));
        text += &indent(spec.guessed_bounds().into_iter().map(escape));
    }
    text
}
