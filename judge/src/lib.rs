//! Judges solutions to online-judge problems.
//!
//! This crate is a program first; see `judge --help`. The library offers only its two entry
//! points. Each must be the first thing that `main` calls, since the harness starts copies of its
//! own executable to launch programs.

#![deny(unsafe_code)]

// Entry
mod cli;
mod suite;

// Commands
mod commands;

// Workflows
mod batch;
mod bundle;
mod import;
mod report;
mod scaffold;
mod stress;
mod verify;
mod watch;

// Judging
mod evaluate;

// Parts
mod build;
mod case;
mod check;
mod manifest;
mod problem;
mod settings;
mod store;
mod workspace;

// Ground
mod files;
mod parallel;
#[allow(unsafe_code)]
mod process;
mod scratch;
mod seed;
mod stats;
mod text;
mod verdict;

use std::process::ExitCode;

/// The `judge` command line.
pub fn main() -> ExitCode {
    cli::enter(cli::run)
}

/// Runs each case of the workspace as a named test. This is the whole `main` of a test target
/// with `harness = false`.
pub fn suite() -> ExitCode {
    cli::enter(|| suite::run(std::env::args_os(), "cargo judge"))
}
