//! What came of one case. This is data: only `report` puts it into words.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use tempfile::TempPath;

use super::crash::Crash;
use super::interact::Dialogue;
use crate::build::Failure;
use crate::check::Mismatch;
use crate::check::distribution::Deviation;
use crate::files;
use crate::problem::Role;
use crate::process::{Breach, Exit, Usage};
use crate::text::show;
use crate::verdict::Verdict;

#[derive(Debug)]
pub enum Finding {
    Accepted,
    /// A checker said yes with no answer to go by. One that needs an answer would say so to anything.
    AcceptedUnaided,
    /// This many runs on each side showed no difference from the reference.
    Plausible(usize),
    /// The solution ran well, but there is nothing to compare its output with.
    NoAnswer,
    Differs(Box<Mismatch>),
    Deviates(Deviation),
    /// A checker or an interactor said no.
    Refused(Role, String),
    MissingFile(String),
    Broke(Breach),
    Crashed(Crash),
    Uncompiled(String),
    Unjudged(String),
}

#[derive(Debug)]
pub struct Outcome {
    pub finding: Finding,
    /// `None` if the solution never ran.
    pub usage: Option<Usage>,
    pub stderr: Vec<u8>,
    pub dialogue: Option<Dialogue>,
    /// The value of `JUDGE_SEED` in the run described, for a random problem.
    pub seed: Option<u64>,
    /// What the solution printed, unless it passed. It goes with the outcome unless it is kept.
    pub output: Option<TempPath>,
    pub kept: Option<PathBuf>,
}

impl Outcome {
    pub fn new(finding: Finding) -> Self {
        let stderr = Vec::new();
        Self { finding, usage: None, stderr, dialogue: None, seed: None, output: None, kept: None }
    }

    pub fn of_run(finding: Finding, exit: Exit) -> Self {
        Self { usage: Some(exit.usage), stderr: exit.stderr, ..Self::new(finding) }
    }

    pub fn unjudged(error: &anyhow::Error) -> Self {
        Self::new(Finding::unjudged(error))
    }

    pub fn verdict(&self) -> Verdict {
        match self.finding {
            Finding::Accepted | Finding::AcceptedUnaided | Finding::Plausible(_) => Verdict::Ac,
            Finding::Differs(_)
            | Finding::Deviates(_)
            | Finding::Refused(..)
            | Finding::MissingFile(_) => Verdict::Wa,
            Finding::Broke(Breach::Cpu(_) | Breach::Idle(_)) => Verdict::Tle,
            Finding::Broke(Breach::Memory { .. }) => Verdict::Mle,
            Finding::Broke(Breach::Output(_)) => Verdict::Ole,
            Finding::Crashed(_) => Verdict::Re,
            Finding::Uncompiled(_) => Verdict::Ce,
            Finding::NoAnswer | Finding::Unjudged(_) => Verdict::Err,
        }
    }

    /// Moves the output to `path`. With none, removes what an earlier run left there.
    pub fn keep_output(&mut self, path: &Path) -> Result<()> {
        let Some(output) = self.output.take() else {
            let _ = std::fs::remove_file(path);
            return Ok(());
        };
        files::create_folder(path.parent().unwrap_or(path))?;
        output.persist(path).with_context(|| format!("cannot write {}", show(path)))?;
        self.kept = Some(path.to_owned());
        Ok(())
    }
}

impl Finding {
    pub fn unjudged(error: &anyhow::Error) -> Self {
        Self::Unjudged(format!("{error:#}"))
    }

    /// What went wrong with a run, before its output is looked at.
    pub fn fault(exit: &Exit) -> Option<Self> {
        // A breach comes first: stopping a program makes it look crashed.
        exit.breach.map(Self::Broke).or_else(|| Crash::of(exit).map(Self::Crashed))
    }
}

impl From<&Failure> for Finding {
    fn from(failure: &Failure) -> Self {
        match failure.clone() {
            Failure::Compile(message) => Self::Uncompiled(message),
            Failure::Other(cause) => Self::Unjudged(cause),
        }
    }
}
