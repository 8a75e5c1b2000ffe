//! Says how a run by hand ended.

use super::explain::explain;
use super::style::{DIM, WARN, indent, paint};
use super::view::{frames, row};
use crate::evaluate::{Crash, Finding, Outcome};
use crate::problem::Problem;
use crate::process::os::END_OF_INPUT;
use crate::util::text::escape;
use crate::util::units;

/// For a person who is about to type the input.
pub fn prompt(problem: &str) -> String {
    format!("running {}; type its input, and {END_OF_INPUT} to end that", escape(problem))
}

/// `label` names the input.
pub fn ended(problem: &Problem, label: &str, outcome: &Outcome) -> String {
    let usage = outcome.usage.unwrap_or_default();
    let why = match outcome.finding {
        Finding::Accepted => {
            let figures = format!("{}, {}", units::time(usage.cpu), units::size(usage.memory));
            let limit = problem.limits(0).cpu;
            let slow = (usage.cpu > limit).then(|| {
                paint(WARN, format_args!(": over the time limit of {}", units::time(limit)))
            });
            return format!("{}{}\n", paint(DIM, figures), slow.unwrap_or_default());
        }
        // Its message is on the terminal already.
        Finding::Crashed(Crash::Status(101)) if outcome.frames.is_empty() => {
            vec!["it panicked; --debug shows a backtrace".to_owned()]
        }
        Finding::Crashed(Crash::Status(101)) => Vec::new(),
        _ => explain(outcome, false),
    };
    row(&problem.place.name, label, outcome, 0) + &indent(why) + &frames(outcome)
}
