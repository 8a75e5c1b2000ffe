//! What came of one case. This is data: only `view` puts it into words.

use std::fs;
use std::mem::{Discriminant, discriminant};
use std::path::{Path, PathBuf};

use anyhow::{Context, Error, Result};
use tempfile::TempPath;

use super::crash::Crash;
use super::finding::Finding;
use super::transcript::Transcript;
use super::unknown::Unknown;
use crate::problem::verdict::Verdict;
use crate::process::{Exit, Limit, Usage};
use crate::util::files;
use crate::util::text::show;

/// How much of an endless output is worth keeping.
const FLOOD_KEPT: u64 = 1 << 20;

/// What runs have in common if they failed in the same way.
#[derive(PartialEq)]
pub enum Likeness {
    /// At this place.
    Panic(String),
    Crash(Crash),
    Limit(Discriminant<Limit>),
    Other(Discriminant<Finding>),
    Undecided(Discriminant<Unknown>),
}

/// All that judging one case showed. Nothing outside `evaluate` adds to it or corrects it.
#[derive(Debug)]
pub struct Outcome {
    pub finding: Finding,
    /// What keeps the finding from being the verdict.
    pub unknown: Option<Unknown>,
    /// `None` if the solution never ran.
    pub usage: Option<Usage>,
    /// The start and the end of its stderr.
    pub stderr: Vec<u8>,
    /// What it printed, unless that is just the answer.
    pub output_file: Option<RunFile>,
    pub stderr_file: Option<RunFile>,
    /// The dialogue of an interactive run, if that was recorded.
    pub transcript: Option<Transcript>,
    /// The value of `JUDGE_SEED` in the run described, for a random problem.
    pub seed: Option<u64>,
    /// The pass that failed, in a multi-pass problem.
    pub pass: Option<Pass>,
}

/// One run of the solution, in a problem that has several for each case.
#[derive(Debug)]
pub struct Pass {
    /// From 1.
    pub number: u8,
    /// What the helper wrote for it. The first pass has the case's own input.
    pub input: Option<RunFile>,
}

/// A file that a run wrote. It goes with its outcome, unless it is kept.
#[derive(Debug)]
pub enum RunFile {
    Temporary(TempPath),
    Kept(PathBuf),
}

impl Outcome {
    /// The outcome of a case on which the solution never ran.
    pub fn new(finding: Finding) -> Self {
        Self {
            finding,
            unknown: None,
            usage: None,
            stderr: Vec::new(),
            output_file: None,
            stderr_file: None,
            transcript: None,
            seed: None,
            pass: None,
        }
    }

    pub(super) fn of_run(finding: Finding, exit: Exit) -> Self {
        Self { usage: Some(exit.usage), stderr: exit.stderr, ..Self::new(finding) }
    }

    /// The verdict `ERR`, for this reason.
    pub fn unjudged(error: Error) -> Self {
        Self::new(Finding::Unjudged(error))
    }

    pub fn verdict(&self) -> Verdict {
        if self.unknown.is_some() { Verdict::Err } else { self.finding.verdict() }
    }

    /// The same outcome, undecided for want of this.
    pub(crate) fn undecided(self, unknown: Unknown) -> Self {
        Self { unknown: Some(unknown), ..self }
    }

    pub(crate) fn score(&self) -> Option<f64> {
        match self.finding {
            Finding::Scored(score) if self.unknown.is_none() => Some(score),
            _ => None,
        }
    }

    /// Gives it the output of its run.
    pub(super) fn with_output(mut self, output: TempPath) -> Result<Self> {
        if let Finding::LimitExceeded(Limit::Output(limit)) = self.finding {
            let file = fs::File::options().write(true).open(&output)?;
            file.set_len(file.metadata()?.len().min(limit).min(FLOOD_KEPT))?;
        }
        self.output_file = Some(RunFile::Temporary(output));
        Ok(self)
    }

    /// Whether nobody will want to see what it printed.
    fn is_plain_pass(&self) -> bool {
        self.verdict() == Verdict::Ac && self.score().is_none()
    }

    /// Whether an overflow check ended the run.
    pub fn is_overflow(&self) -> bool {
        matches!(&self.finding, Finding::Crashed(crash) if crash.is_overflow())
    }

    /// Whether two runs failed in the same way.
    pub fn is_like(&self, other: &Self) -> bool {
        self.likeness() == other.likeness()
    }

    pub fn likeness(&self) -> Likeness {
        if let Some(unknown) = &self.unknown {
            return Likeness::Undecided(discriminant(unknown));
        }
        match &self.finding {
            // The message of a panic holds numbers that change as the input does.
            Finding::Crashed(Crash::Panic { place, .. }) => Likeness::Panic(place.clone()),
            Finding::Crashed(Crash::Allocation(_)) => Likeness::Crash(Crash::Allocation(0)),
            Finding::Crashed(crash) => Likeness::Crash(crash.clone()),
            Finding::LimitExceeded(limit) => Likeness::Limit(discriminant(limit)),
            finding => Likeness::Other(discriminant(finding)),
        }
    }

    /// The same outcome, with its files moved to a folder as `CASE.got` and `CASE.err`, in place of
    /// an earlier run's.
    pub fn kept_in(mut self, folder: &Path, case: &str) -> Result<Self> {
        if self.is_plain_pass() {
            (self.output_file, self.stderr_file) = (None, None);
        }
        if let Some(pass) = &mut self.pass {
            keep(&mut pass.input, folder.join(format!("{case}.pass")))?;
        }
        keep(&mut self.output_file, folder.join(format!("{case}.got")))?;
        keep(&mut self.stderr_file, folder.join(format!("{case}.err")))?;
        Ok(self)
    }
}

/// Moves a file to `path`. With no file, only removes what is there.
fn keep(file: &mut Option<RunFile>, path: PathBuf) -> Result<()> {
    // Removed first, since a rename over it would make ext4 write the new one to disk at once.
    let _ = fs::remove_file(&path);
    let Some(old) = file else { return Ok(()) };
    files::create_folder(path.parent().unwrap_or(&path))?;
    fs::rename(old.path(), &path).with_context(|| format!("cannot write {}", show(&path)))?;
    *old = RunFile::Kept(path);
    Ok(())
}

impl RunFile {
    pub(crate) fn path(&self) -> &Path {
        match self {
            Self::Temporary(path) => path,
            Self::Kept(path) => path,
        }
    }
}
