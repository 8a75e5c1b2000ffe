//! Puts outcomes into words. Text, JSON and `cargo test` are three views of one outcome.

// A whole run
pub mod json;
pub mod scores;
mod subtasks;
pub mod text;

// One case
pub mod case;
mod deviation;
mod diff;
pub mod excerpts;
pub mod explain;
pub mod remedy;
pub mod rerun;
pub mod undecided;

// What any command may have to say
pub mod choice;
pub mod error;
pub mod log;
pub mod settings;

// Printing
pub mod console;
pub mod style;

#[cfg(test)]
mod tests;
