//! What leaves a result undecided: neither a pass nor a failure, until one change settles it.
//!
//! This is only for what we cannot find out. `view/undecided.rs` has the words for each.

use std::path::PathBuf;
use std::time::Duration;

use crate::problem::LEAST_MEMORY;
use crate::problem::config::{Config, Size, Time};
use crate::problem::helpers::Role;
use crate::process::Cap;

/// Something that a result depends on, and that we do not know.
#[derive(Clone, Debug, PartialEq)]
pub enum Unknown {
    // Of an output
    /// Whether the judge compares by these settings, under which the output would pass.
    Comparison(Box<Config>),
    /// Whether it is another of the right ones, under `check = "any"`.
    OtherOutput,
    /// The same for an output of nothing at all, which is too unlikely to submit.
    NoOutput,
    /// Whether a tolerance this large is meant. The output passes only by it.
    HugeTolerance(f64),
    Answer,
    /// What this file of a received sample held, before the page's HTML got into it.
    Markup(PathBuf),

    // Of a helper
    /// What this checker or interactor would say, if it were more than the example.
    Example(Role, PathBuf),
    /// How it answers an interactor, which the problem lacks.
    NoInteractor,
    /// What a checker would make of an interactor's log that is not the answer.
    Log,
    FullMarks,
    /// Whether an output is right, on a case where even a right one earns no points.
    Worthless,
    /// Whether a score of 0 is a rejection, or the best that can be.
    ZeroScore,

    // Of a run
    /// Whether an overflow is meant. The case does not fail if the arithmetic wraps.
    Wrapping,
    /// The problem's limit. The run broke this one, which we assumed.
    TimeLimit(Duration),
    MemoryLimit(u64),
    /// Whether it kept to this limit, which is too small for us to measure.
    SmallMemory(u64),
    /// Whether the judge goes by the clock. With its sleep, the run took this long.
    Sleep(Duration),
    /// How fast it is under PyPy, for which the limit is meant.
    PyPy,
    /// Whether it would crash without this cap of the user's shell.
    Cap(Cap),

    // Of a whole command
    /// Whether the inputs of a search are legal, since this spec is a guess.
    Bounds(PathBuf),
    /// Whether the input that a search found keeps to these sentences, which its spec left unread.
    Unread(Vec<String>),
    /// How it does at the limits, since nothing says what those are.
    NoBounds,
    /// How it does at the real limits. This case lies outside those of the spec.
    Narrowed(PathBuf),
    /// Whether any output of a search is right, since the reference is a copy of the solution.
    SameReference,
    /// Whether any output of a search is right, since no reference gave an answer.
    Reference {
        exists: bool,
    },
    /// What is right on so many inputs of a search, on which the reference itself failed.
    ReferenceFails(usize),
    /// Whether a problem's cases are sound, since `verify` could check nothing.
    Checks,
    /// Whether its inputs are legal, since we cannot run this validator, and it has no other.
    Validator(PathBuf),
    /// Which scores are the better ones.
    Objective,
    /// How two runs compare, since the scoring or every input has changed between them.
    Scoring,
}

impl Unknown {
    /// The settings that settle it, if the statement agrees with them.
    pub(crate) fn settings(&self) -> Option<Config> {
        let none = Config::default();
        Some(match *self {
            Self::Comparison(ref settings) => (**settings).clone(),
            Self::Wrapping => Config { overflow_checks: Some(false), ..none },
            Self::TimeLimit(limit) => Config { time_limit: Some(Time(limit)), ..none },
            Self::MemoryLimit(limit) => Config { memory_limit: Some(Size(limit)), ..none },
            Self::SmallMemory(_) => Config { memory_limit: Some(Size(LEAST_MEMORY)), ..none },
            _ => return None,
        })
    }
}
