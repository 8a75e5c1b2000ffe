//! Says how a run by hand ended.

use std::slice;

use super::explain::explain;
use super::style::{DIM, Verbosity, WARN, field, indent, paint};
use super::undecided;
use super::view::{frames, row};
use crate::build::Program;
use crate::diagnose::Diagnosis;
use crate::evaluate::{Crash, Finding, Outcome};
use crate::problem::Problem;
use crate::process::Usage;
use crate::process::os::END_OF_INPUT;
use crate::util::text::{escape, show};
use crate::util::units;
use crate::workflow::run::PANICKED;

/// For a person who is about to type the input.
pub fn prompt(problem: &str) -> String {
    format!("running {}; type its input, and {END_OF_INPUT} to end that", escape(problem))
}

/// The figures of a run that ended well, or else its failure. `label` names the input.
pub fn ended(problem: &Problem, label: &str, outcome: &Outcome, diagnosis: &Diagnosis) -> String {
    let why = match outcome.finding {
        Finding::Accepted => return figures(problem, outcome.usage.unwrap_or_default()),
        // Its message is on the terminal already.
        Finding::Crashed(Crash::Status(PANICKED)) if diagnosis.frames.is_empty() => {
            vec!["it panicked; --debug shows a backtrace".to_owned()]
        }
        Finding::Crashed(Crash::Status(PANICKED)) => Vec::new(),
        _ => explain(outcome, diagnosis, Verbosity::Normal),
    };
    let name = &problem.place.name;
    let remedy = outcome.unknown.iter().flat_map(|it| undecided::remedy(it, slice::from_ref(name)));
    row(name, label, outcome) + &indent(why) + &frames(&diagnosis.frames) + &field("settle", remedy)
}

fn figures(problem: &Problem, usage: Usage) -> String {
    let mut text =
        paint(DIM, format_args!("{}, {}", units::time(usage.cpu), units::size(usage.memory)));
    let limit = problem.limits(0).cpu;
    if usage.cpu > limit {
        text += &paint(WARN, format_args!(": over the time limit of {}", units::time(limit)));
    }
    text + "\n"
}

/// The line that names a program's executable, for a profiler or a debugger.
pub fn executable(program: &Program) -> String {
    let first_word = program.command.words[0].as_ref();
    show(program.executable.as_deref().unwrap_or(first_word)) + "\n"
}
