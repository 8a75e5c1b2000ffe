//! Judges a solution on whole sets of cases. Results leave here as data, for `view` to word.

pub mod judging;
mod quick_build;
pub mod recheck;
pub mod run;
pub mod scoreboard;
pub(crate) mod subtasks;
pub mod test_set;
pub mod triage;
