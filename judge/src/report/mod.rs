//! Puts results into words. Text, JSON and `cargo test` are three views of one outcome.

// One for each command or format
pub mod actions;
pub mod bundle;
pub mod choice;
pub mod import;
pub mod json;
pub mod proof;
pub mod run;
pub mod scores;
pub mod screen;
pub mod spec;
pub mod stress;
pub mod submit;
mod subtasks;
pub mod suite;
pub mod terminal;
pub mod test;
pub mod verify;

// The parts of a failure
mod compile_error;
mod deviation;
mod diff;
mod excerpts;
mod explain;
pub mod undecided;
pub mod view;

// Printing
pub mod console;
pub mod error;
pub mod settings;
pub mod style;

#[cfg(test)]
mod tests;
