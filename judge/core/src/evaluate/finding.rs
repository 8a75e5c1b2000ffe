//! The reason for a verdict, and the failure of a helper, which is never one.

use std::fmt;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Error;
use judge_compare::Mismatch;
use judge_compare::statistics::outlier::RareFault;
use judge_compare::statistics::tally::Deviation;

use super::crash::Crash;
use super::score::Marks;
use crate::build::BuildError;
use crate::problem::Problem;
use crate::problem::helpers::Role;
use crate::problem::verdict::Verdict;
use crate::process::{Exit, Limit};
use crate::util::text::show;

/// Why a case got its verdict.
#[derive(Debug)]
pub enum Finding {
    Accepted,
    /// A checker said yes, and has no need of the answer that the case lacks.
    AcceptedUnaided,
    /// A Kattis helper accepts it, with marks that are not known to be full.
    AcceptedInPart(Marks),
    /// It ran to its end on an input that `stress` saved for a crash or a broken limit, and that
    /// nothing can answer.
    Unchecked,
    /// It is accepted with this score, in a scored problem.
    Scored(f64),
    /// This many runs on each side showed no difference from the reference.
    Plausible(usize),
    Differs(Box<Mismatch>),
    Deviates(Deviation),
    RareFault(Box<RareFault>),
    /// A checker or an interactor said no, with this message.
    Rejected(Role, String),
    /// A helper gave it a partial score that is no pass, with this message.
    Partial(Role, String, Option<Marks>),
    /// The solution did not create this output file.
    MissingFile(String),
    LimitExceeded(Limit),
    /// It reached this wall-clock limit while the interactor had yet to read what it printed.
    Unread(Duration),
    /// It reached this wall-clock limit while it had an interactor, which may have waited too.
    Deadlock(Duration),
    Crashed(Crash),
    CompileError(String),
    /// The case lacks the answer that its output is judged by.
    NoAnswer,
    /// A failure of ours, of the data or of a helper.
    Unjudged(Error),
}

impl Finding {
    pub fn verdict(&self) -> Verdict {
        match self {
            Self::Accepted
            | Self::AcceptedUnaided
            | Self::AcceptedInPart(_)
            | Self::Unchecked
            | Self::Scored(_)
            | Self::Plausible(_) => Verdict::Ac,
            Self::Differs(_)
            | Self::Deviates(_)
            | Self::RareFault(_)
            | Self::Rejected(..)
            | Self::Partial(..)
            | Self::MissingFile(_) => Verdict::Wa,
            Self::LimitExceeded(Limit::Cpu(_) | Limit::Idle(_))
            | Self::Unread(_)
            | Self::Deadlock(_) => Verdict::Tle,
            Self::LimitExceeded(Limit::Memory { .. }) => Verdict::Mle,
            Self::LimitExceeded(Limit::Output(_)) => Verdict::Ole,
            Self::Crashed(_) => Verdict::Re,
            Self::CompileError(_) => Verdict::Ce,
            Self::NoAnswer | Self::Unjudged(_) => Verdict::Err,
        }
    }

    /// Whether it earns only some of the case's points, or may.
    pub fn is_partial(&self) -> bool {
        matches!(self, Self::AcceptedInPart(_) | Self::Partial(..))
    }

    /// For a fault that may be no one case's, such as a compile error: a text that is the same for
    /// every case that has it.
    pub(crate) fn shared_cause(&self) -> Option<String> {
        match self {
            Self::CompileError(message) => Some(message.clone()),
            Self::Unjudged(error) => {
                let helper = error.downcast_ref::<HelperFailure>();
                let ending = helper.map(|helper| (&helper.exit.status, helper.last_words()));
                Some(format!("{error:#} {ending:?}"))
            }
            _ => None,
        }
    }

    /// What went wrong with a run, before its output is looked at.
    pub(crate) fn fault(exit: &Exit) -> Option<Self> {
        // A limit comes first: stopping a program makes it look crashed.
        exit.exceeded.map(Self::LimitExceeded).or_else(|| Crash::of(exit).map(Self::Crashed))
    }

    /// Why a solution to this problem was not built.
    pub fn of_build(error: &BuildError, problem: &Problem) -> Self {
        match error {
            BuildError::Compile(errors) => {
                Self::CompileError(problem.site.with_own_versions(errors))
            }
            BuildError::Other(cause) => Self::Unjudged(Error::msg(cause.clone())),
        }
    }
}

/// A helper that crashed or exceeded a limit. It travels as an error, and so is never a verdict.
#[derive(Debug)]
pub struct HelperFailure {
    pub role: Role,
    pub source: PathBuf,
    pub exit: Exit,
    /// Its exit status suggests that it was written for the other protocol.
    pub is_other_protocol: bool,
}

impl HelperFailure {
    /// The last few lines of its stderr.
    pub(crate) fn last_words(&self) -> Vec<String> {
        const LINES: usize = 6;
        let stderr = String::from_utf8_lossy(self.exit.stderr.trim_ascii());
        let lines: Vec<String> = stderr.lines().map(String::from).collect();
        lines[lines.len().saturating_sub(LINES)..].to_vec()
    }
}

/// Only names the helper; `view` goes on to say what happened to it.
impl fmt::Display for HelperFailure {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "the {} {}", self.role, show(&self.source))
    }
}

impl std::error::Error for HelperFailure {}
