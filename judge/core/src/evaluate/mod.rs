//! The one judging path: a program and a case in, an [`Outcome`] out.
//!
//! [`Evaluator`] picks the file for the problem's task. Those run programs through [`runner`], and
//! call checkers through [`protocol`].

// The way in
mod evaluator;

// One file for each task
mod batch;
mod distribution;
mod interactive;

// What the tasks share
mod capture;
mod doubts;
mod helpers;
mod meaning;
mod passes;
mod protocol;
mod runner;
mod score;
mod session;
mod tools;
mod unanswered;

// Results
mod crash;
mod finding;
mod outcome;
pub(crate) mod transcript;
mod unknown;

pub use batch::Unchecked;
pub use crash::Crash;
pub use evaluator::Evaluator;
pub use finding::{Finding, HelperFailure};
pub use helpers::{InputPlan, ReferenceRun, Reply};
pub(crate) use outcome::Pass;
pub use outcome::{Likeness, Outcome};
pub use score::Marks;
pub use unknown::Unknown;
