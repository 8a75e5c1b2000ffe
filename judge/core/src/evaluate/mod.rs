//! The one judging path: a program and a case in, an [`Outcome`] out.
//!
//! An [`Evaluator`] has a `Problem`, whose settings and task were resolved once, and a `Program`, a
//! private link to an executable that no rebuild can change. It picks the file for the task. Those
//! run programs through [`runner`], and call checkers through [`protocol`].
//!
//! # The path of one case
//!
//! 1. `Runner` copies the input, normalized, to a file with no name. No program gets a case's own.
//! 2. `process::Run` starts the program, and a watchdog polls the limits.
//! 3. `Capture` compares the output with the answer as it arrives, and keeps it only if they diverge.
//! 4. If they do, `judge_compare::mismatch` streams both, and keeps a window around the difference.
//! 5. `doubts` gives the outcome an `Unknown` if its finding rests on one, which makes it undecided.
//! 6. `Triage` takes the outcomes in order. Its `Policy` says which ones somebody will read.
//! 7. Those get a `Diagnosis`, which may take another build. The other cases go on meanwhile.
//! 8. An `Observer` in `view` prints both. It only listens, and has no say in the run.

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
