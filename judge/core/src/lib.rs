//! The heart of `judge`: solutions, cases, verdicts and diffs.
//!
//! It builds a solution, runs it on a problem's cases, and puts what came of that into words. The
//! commands are in the `judge` binary. This crate serves only that, and may change in any release.

#![deny(unsafe_code)]

// From the bottom up. Each uses only those before it.

/// Files, text and numbers.
pub mod util;

/// Running and measuring programs.
#[allow(unsafe_code)]
pub mod process;

/// Sources into programs.
pub mod build;

/// Settings, cases and helpers, as they are stored.
pub mod problem;

/// A program and a case into an outcome.
pub mod evaluate;

/// What further runs show about a failure.
pub mod diagnose;

/// The loop over a problem's cases.
pub mod testing;

/// Outcomes as text and as JSON.
pub mod view;

/// The files that a problem starts with.
pub mod scaffold;
