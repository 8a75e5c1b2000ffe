//! Judges solutions to online-judge problems.
//!
//! This crate is a program first; see `judge --help`. The library offers only its two entry
//! points. Each must be the first thing that `main` calls, since the harness starts copies of its
//! own executable to launch programs.

#![deny(unsafe_code)]

// The layers, from the top. Each imports only from those below it.

/// Arguments and exit statuses.
mod cli;

/// Results into words.
mod report;

/// What each command does, with results as data.
mod workflow;

/// What further runs show about a failure.
mod diagnose;
/// Other tools' formats into ours.
mod import;

/// Many source files into one that means the same on the judge.
mod bundle;

/// A program and a case into an outcome.
mod evaluate;

/// Settings, cases and helpers, as they are stored.
mod problem;

/// The language that describes an input.
mod spec;

/// Sources into programs.
mod build;

/// Running and measuring programs.
#[allow(unsafe_code)]
mod process;

/// Files, text and numbers.
mod util;

use std::process::ExitCode;

/// The `judge` command line.
pub fn main() -> ExitCode {
    cli::enter(cli::run)
}

/// Runs each case of the workspace as a named test. This is the whole `main` of a test target
/// with `harness = false`.
pub fn suite() -> ExitCode {
    util::shell::set_invocation("cargo judge");
    cli::enter(|| cli::suite::run(std::env::args_os()))
}
