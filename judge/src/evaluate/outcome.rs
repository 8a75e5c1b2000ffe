//! What came of one case. This is data: only `report` puts it into words.

use std::fs;
use std::mem::{Discriminant, discriminant};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Error, Result};
use tempfile::TempPath;

use super::crash::Crash;
use super::finding::Finding;
use super::score::Marks;
use super::transcript::Transcript;
use crate::problem::verdict::Verdict;
use crate::process::{Cap, Exit, Limit, Limits, Usage, os};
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
}

/// Something that does not change the verdict here, but might on the judge.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Warning {
    /// Its CPU time and its sleep add up to more than the time limit.
    OwnWallTime { time: Duration, limit: Duration },
    /// It took more than the time limit by the clock, as the machine or an interactor was busy.
    ClockTime { time: Duration, limit: Duration },
    /// It crashed under this cap.
    Capped(Cap),
    /// The interactor wrote a log, as if for a checker, and there is none.
    UncheckedLog,
    /// Nothing looked at the output. A reference could give the answer.
    UncheckedOutput { has_reference: bool },
    /// The checker rejected it, and had an empty file for the answer that the case lacks.
    EmptyAnswer,
    /// It is accepted with these marks.
    Partial(Marks),
    /// It ran out of time under CPython, and its judge uses PyPy.
    LacksPyPy,
    /// It ran out of the default time, as its package states no limit.
    AssumedTimeLimit,
}

/// All that judging one case showed. Nothing outside `evaluate` adds to it or corrects it.
#[derive(Debug)]
pub struct Outcome {
    pub finding: Finding,
    pub warnings: Vec<Warning>,
    /// `None` if the solution never ran.
    pub usage: Option<Usage>,
    /// The start and the end of its stderr.
    pub stderr: Vec<u8>,
    /// What it printed, unless it passed with no score.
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
            warnings: Vec::new(),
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
        self.finding.verdict()
    }

    pub fn score(&self) -> Option<f64> {
        match self.finding {
            Finding::Scored(score) => Some(score),
            _ => None,
        }
    }

    /// Gives it the output of its run, if that is worth keeping.
    pub(super) fn with_output(mut self, output: TempPath) -> Result<Self> {
        if let Finding::LimitExceeded(Limit::Output(limit)) = self.finding {
            let file = fs::File::options().write(true).open(&output)?;
            file.set_len(file.metadata()?.len().min(limit).min(FLOOD_KEPT))?;
        }
        if !self.is_plain_pass() {
            self.output_file = Some(RunFile::Temporary(output));
        }
        Ok(self)
    }

    /// Whether nobody will want to see what it printed.
    fn is_plain_pass(&self) -> bool {
        self.verdict() == Verdict::Ac && self.score().is_none()
    }

    /// Whether two runs failed in the same way.
    pub fn is_like(&self, other: &Self) -> bool {
        self.likeness() == other.likeness()
    }

    pub fn likeness(&self) -> Likeness {
        match &self.finding {
            // The message of a panic holds numbers that change as the input does.
            Finding::Crashed(Crash::Panic { place, .. }) => Likeness::Panic(place.clone()),
            Finding::Crashed(Crash::Allocation(_)) => Likeness::Crash(Crash::Allocation(0)),
            Finding::Crashed(crash) => Likeness::Crash(crash.clone()),
            Finding::LimitExceeded(limit) => Likeness::Limit(discriminant(limit)),
            finding => Likeness::Other(discriminant(finding)),
        }
    }

    /// Adds the warnings that its usage calls for under these limits.
    pub(super) fn warn(&mut self, limits: Limits) {
        let Some(usage) = self.usage else { return };
        if let Finding::AcceptedInPart(marks) = self.finding {
            self.warnings.push(Warning::Partial(marks));
        }
        let limit = limits.cpu;
        let own = usage.wall.min(usage.cpu + usage.idle);
        match self.verdict() {
            Verdict::Ac if own > limit => {
                self.warnings.push(Warning::OwnWallTime { time: own, limit })
            }
            Verdict::Ac if usage.wall > limit => {
                self.warnings.push(Warning::ClockTime { time: usage.wall, limit });
            }
            Verdict::Re => self.warnings.extend(os::caps(limits).into_iter().map(Warning::Capped)),
            _ => {}
        }
    }

    /// The same outcome, with its files moved to a folder as `CASE.got` and `CASE.err`, in place of
    /// an earlier run's.
    pub fn kept_in(mut self, folder: &Path, case: &str) -> Result<Self> {
        if self.is_plain_pass() {
            self.stderr_file = None;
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
    pub fn path(&self) -> &Path {
        match self {
            Self::Temporary(path) => path,
            Self::Kept(path) => path,
        }
    }
}
