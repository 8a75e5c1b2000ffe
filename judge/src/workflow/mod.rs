//! What each command does. Results leave here as data, for `report` to put into words.

// One for each command
pub mod add;
pub mod bundle;
pub mod generate;
pub mod import;
pub mod listen;
mod naming;
pub mod new;
mod quick_build;
pub mod run;
pub mod scaffold;
pub mod scores;
pub mod spec;
pub mod stress;
pub mod submit;
pub mod suite;
pub mod test;
pub mod verify;
pub mod watch;

// What they share
pub mod actions;
pub mod judging;
pub mod merge;
pub mod receive;
pub mod selection;
pub mod subtasks;
pub mod test_set;
pub mod triage;
