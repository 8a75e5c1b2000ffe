//! Runs a solution on an input the way the problem's judge would: on stdin and stdout, or on files.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use tempfile::{TempDir, TempPath};

use super::{Finding, Judge};
use crate::process::{Exit, Input, Limits, Output, Program, Run};
use crate::text::{Clean, show};
use crate::{files, seed};

/// A program that answers cases, and the terms on which it runs.
#[derive(Clone, Copy)]
pub struct Entrant<'a> {
    pub program: &'a Program,
    pub limits: Limits,
    /// The reference may use stdin and stdout even where a solution must use named files.
    pub is_reference: bool,
}

pub struct Attempt<S> {
    pub exit: Exit,
    pub output: S,
    /// Why the output is not worth checking.
    pub fault: Option<Finding>,
}

/// A path to the clean text of a file: the file itself, or a scratch copy.
pub enum CleanPath<'a> {
    Itself(&'a Path),
    Copy(TempPath),
}

impl CleanPath<'_> {
    pub fn path(&self) -> &Path {
        match self {
            Self::Itself(path) => path,
            Self::Copy(path) => path,
        }
    }
}

impl Entrant<'_> {
    pub fn run<'a>(&self, seed: Option<u64>) -> Run<'a> {
        (Run::new(self.program.clone(), self.limits))
            .env(seed::VARIABLE, seed.map(|seed| seed.to_string().into()))
            .env("OUTPUT_PATH", None)
    }
}

impl Judge {
    pub(super) fn clean<'a>(
        &self,
        path: &'a Path,
        open: fn(&Path) -> Result<Clean>,
    ) -> Result<CleanPath<'a>> {
        let unreadable = || format!("cannot read {}", show(path));
        if open(path)?.is_verbatim().with_context(unreadable)? {
            return Ok(CleanPath::Itself(path));
        }
        let copy = self.scratch().file()?;
        io::copy(&mut open(path)?, &mut File::create(&copy)?).with_context(unreadable)?;
        Ok(CleanPath::Copy(copy))
    }

    /// One run on a clean input. Its output goes to a new `sink`, wherever it was written.
    pub(super) fn execute<S: Write>(
        &self,
        entrant: Entrant,
        input: &Path,
        seed: Option<u64>,
        sink: impl Fn() -> Result<S>,
    ) -> Result<Attempt<S>> {
        let settings = &self.problem.settings;
        let stage = self.stage(input)?;
        let mut run = entrant.run(seed);
        if let Some(folder) = &stage.folder {
            run = run.folder(folder.path());
        }
        if let Some(path) = &stage.output {
            run = run.output_file(path);
            run = run.env("OUTPUT_PATH", self.is_hackerrank().then(|| path.into()));
        }
        let stdin = match settings.input_file {
            Some(_) if !entrant.is_reference => Input::Empty,
            _ => Input::File(files::open(input)?),
        };
        let mut output = sink()?;
        let exit = run.finish(stdin, Output::Sink(&mut output))?;
        let mut fault = Finding::fault(&exit);
        if let Some(path) = stage.output.as_ref().filter(|path| path.is_file()) {
            output = sink()?;
            io::copy(&mut files::open(path)?.take(entrant.limits.output), &mut output)?;
        } else if !entrant.is_reference {
            fault = fault.or(settings.output_file.clone().map(Finding::MissingFile));
        }
        Ok(Attempt { exit, output, fault })
    }

    fn is_hackerrank(&self) -> bool {
        self.problem.settings.judge.as_deref() == Some("hackerrank")
    }

    fn stage(&self, input: &Path) -> Result<Stage> {
        let settings = &self.problem.settings;
        let mut stage = Stage::default();
        if settings.input_file.is_some() || settings.output_file.is_some() {
            let folder = self.scratch().folder()?;
            if let Some(name) = &settings.input_file {
                // A copy, since the program could write to a link.
                fs::copy(input, folder.path().join(name))?;
            }
            stage.output = settings.output_file.as_ref().map(|name| folder.path().join(name));
            stage.folder = Some(folder);
        }
        if stage.output.is_none() && self.is_hackerrank() {
            let file = self.scratch().file()?;
            (stage.output, stage._file) = (Some(file.to_path_buf()), Some(file));
        }
        Ok(stage)
    }
}

/// The files of one run, removed when it is over.
#[derive(Default)]
struct Stage {
    folder: Option<TempDir>,
    /// A file that replaces stdout if the program creates it.
    output: Option<PathBuf>,
    _file: Option<TempPath>,
}
