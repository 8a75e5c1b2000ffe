//! What each command does. Results leave here as data, for `report` to put into words.

// One for each command
pub mod add;
pub mod bundle;
pub mod generate;
pub mod import;
pub mod listen;
pub mod run;
pub mod scaffold;
pub mod scores;
pub mod spec;
pub mod stress;
pub mod test;
pub mod verify;
pub mod watch;

// What they share
pub mod actions;
pub mod diagnose;
pub mod expectation;
pub mod merge;
pub mod receive;
pub mod subtasks;
pub mod subtest;
pub mod test_set;
