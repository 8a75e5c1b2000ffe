//! `judge spec`: drafts a problem's `input.spec`, or checks its inputs against the one it has.

use anyhow::{Context, Result};
use judge_core::problem::Problem;
use judge_core::problem::case::Cases;
use judge_core::problem::spec_file::{Misfit, read_input};
use judge_core::problem::verdict::ExitStatus;
use judge_core::scaffold;
use judge_core::testing::triage::SHOWN_IN_FULL;
use judge_core::util::text::{count, escape, show};
use judge_core::view::console;
use judge_core::view::style::{WARN, indent, paint};
use judge_spec::Spec;

use crate::flags::{chosen_problem, if_exists};

/// Draft input.spec from the samples, or check the inputs against it if it exists
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  judge spec nimble_game\n  judge spec nimble_game --reader")]
pub struct Args {
    /// The problem; `@` is the one whose solution was saved last
    #[arg(value_name = "PROBLEM", default_value = "@")]
    problem: String,
    /// Replace the spec with a new draft
    #[arg(long)]
    force: bool,
    /// Print the Rust that reads such an input, and write nothing
    #[arg(long, conflicts_with = "force")]
    reader: bool,
}

pub fn run(args: &Args) -> Result<ExitStatus> {
    let problem = chosen_problem(&args.problem)?;
    if args.reader {
        console::print(&scaffold::reader(&problem)?)?;
        return Ok(ExitStatus::Passed);
    }
    if !args.force
        && let Some(spec) = problem.spec.get()?
    {
        return check(&problem, spec);
    }
    console::print(&problem.spec.write_draft(if_exists(args.force))?)?;
    console::note(&format!(
        "Wrote {}. Check its bounds against the statement, and then delete the line `guessed`.",
        show(&problem.spec.path())
    ));
    Ok(ExitStatus::Passed)
}

/// Holds each input against the spec.
fn check(problem: &Problem, spec: &Spec) -> Result<ExitStatus> {
    // Better to learn now than in `stress` that no input can be made at the limits.
    if problem.spec.as_generator()?.is_some() {
        spec.generate_shape(spec.shapes()[0], 0, 100)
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
