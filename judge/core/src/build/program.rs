//! What a build is asked for, and what it gives.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};
use std::time::SystemTime;

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

use super::folder::copy_folder;
use super::language;
use super::lints::Lint;
use crate::process::{CommandLine, os};
use crate::util::files;
use crate::util::scratch::Scratch;
use crate::util::text::show;

/// How a program is compiled. It is always optimised.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Profile {
    pub overflow_checks: bool,
    pub debugging: Debugging,
}

/// How much a build keeps for finding faults.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Debugging {
    #[default]
    Off,
    /// The same program, with the line tables that a backtrace needs.
    Lines,
    /// Debug assertions, and full debug information.
    Full,
}

/// How a problem's judge builds and runs a source file, where judges differ.
#[derive(Clone, Copy)]
pub struct Conventions {
    /// `ONLINE_JUDGE` is a macro in C and C++, a property in Java, and a cfg in Rust.
    pub defines_online_judge: bool,
    pub uses_pypy: bool,
    /// In bytes. Java takes it as the size of its heap.
    pub memory_limit: u64,
}

/// What runs a program, where that bears on its verdict.
#[derive(Clone, Copy, PartialEq)]
pub enum Runtime {
    Plain,
    /// It keeps to the memory limit by itself, and needs room of its own besides.
    Jvm,
    /// CPython, since the PyPy of its judge is not installed.
    InsteadOfPyPy,
}

/// A program, or why it could not be built.
pub type Built = Result<Program, BuildError>;

/// A build that is made when it is first needed.
type LazyBuild = LazyLock<Built, Box<dyn FnOnce() -> Built + Send>>;

/// Why there is no program.
#[derive(Clone, Debug)]
pub enum BuildError {
    /// The source is at fault; this is what the compiler said.
    Compile(String),
    /// We, the compiler or the machine failed.
    Other(String),
}

impl From<anyhow::Error> for BuildError {
    fn from(error: anyhow::Error) -> Self {
        Self::Other(format!("{error:#}"))
    }
}

/// Leads from a text that we put together back to the user's own files.
pub trait SourceMap: Send + Sync {
    /// Rewrites each `file:line:column` in a message.
    fn relocate(&self, message: &str) -> String;
}

/// Something to run that stays the same for as long as it is held, or else says that it has changed.
#[derive(Clone)]
pub struct Program {
    pub command: CommandLine,
    pub runtime: Runtime,
    /// Variables to set when it runs as a solution.
    pub env: BTreeMap<String, String>,
    /// Whether each run as a solution gets an empty folder, and not the user's.
    pub is_isolated: bool,
    /// Where the build left its executable. That outlives us, but the next build replaces it.
    pub executable: Option<PathBuf>,
    /// For a program that was compiled from a text which we put together.
    pub source_map: Option<Arc<dyn SourceMap>>,
    /// What the compiler warned of.
    pub lints: Vec<Lint>,
    /// The same source as a judge builds it, if this build has overflow checks.
    wrapping: Option<Arc<LazyBuild>>,
    /// Holds our private copy of the executable.
    _copy: Option<Arc<TempDir>>,
    /// The files in that copy, if it is of a whole folder.
    copies: Vec<PathBuf>,
    /// The files that run where they are, and when each last changed.
    in_place: Vec<(PathBuf, Option<SystemTime>)>,
}

impl Program {
    fn of(command: CommandLine) -> Self {
        Self {
            command,
            runtime: Runtime::Plain,
            env: BTreeMap::new(),
            is_isolated: false,
            executable: None,
            source_map: None,
            lints: Vec::new(),
            wrapping: None,
            _copy: None,
            copies: Vec::new(),
            in_place: Vec::new(),
        }
    }

    /// Takes a private copy of an executable that was just built.
    pub(super) fn hold(executable: &Path, scratch: &Scratch) -> Result<Self> {
        let folder = scratch.folder()?;
        let copy = folder.path().join(executable.file_name().unwrap_or_default());
        os::copy_executable(executable, &copy)
            .with_context(|| format!("cannot copy {}", show(executable)))?;
        Ok(Self {
            executable: Some(executable.to_owned()),
            _copy: Some(Arc::new(folder)),
            ..Self::of(CommandLine::new(copy))
        })
    }

    /// Takes a private copy of a folder that was just built. `start` gives the command for the copy.
    pub(super) fn hold_folder(
        built: &Path,
        scratch: &Scratch,
        start: impl Fn(&Path) -> CommandLine,
    ) -> Result<Self> {
        let folder = scratch.folder()?;
        let copies = copy_folder(built, folder.path())?;
        let program = Self::of(start(folder.path()));
        Ok(Self { copies, _copy: Some(Arc::new(folder)), ..program })
    }

    /// The same, for a script that also reads these files where they are.
    pub(super) fn reading(mut self, files: &[PathBuf]) -> Self {
        self.in_place.extend(files.iter().map(|file| (file.clone(), os::last_change(file))));
        self
    }

    /// A user's command, or a script. It cannot be copied, as it may look for files beside it.
    pub fn in_place(command: CommandLine) -> Self {
        let mut in_place = Vec::new();
        for (index, word) in command.words.iter().enumerate() {
            let path = PathBuf::from(word);
            let is_executable = index == 0 && path.components().count() > 1;
            if (is_executable || language::is_source(&path)) && path.is_file() {
                let changed = os::last_change(&path);
                in_place.push((path, changed));
            }
        }
        Self { in_place, ..Self::of(command) }
    }

    /// The same, with the way to build it without overflow checks.
    pub(crate) fn with_wrapping(self, build: impl FnOnce() -> Built + Send + 'static) -> Self {
        Self { wrapping: Some(Arc::new(LazyLock::new(Box::new(build)))), ..self }
    }

    /// The same source, built so that its arithmetic wraps. `None` if there is no such build.
    pub(crate) fn wrapping(&self) -> Option<&Program> {
        self.wrapping.as_ref()?.as_ref().as_ref().ok()
    }

    /// The files that it runs from.
    fn files(&self) -> Vec<PathBuf> {
        let named = self.command.words.iter().map(PathBuf::from).filter(|word| word.is_file());
        let in_place = self.in_place.iter().map(|(path, _)| path.clone());
        named.chain(in_place).chain(self.copies.clone()).collect()
    }

    /// Differs between any two programs. Not for keeping between versions.
    pub fn digest(&self) -> Result<Vec<u64>> {
        self.files().iter().map(|file| files::digest(file)).collect()
    }

    /// Fails if this is no longer the program that it was, so that one run never judges two.
    pub(crate) fn check_unchanged(&self) -> Result<()> {
        for (path, changed) in &self.in_place {
            let is_same = os::last_change(path) == *changed;
            ensure!(is_same, "{} changed while it was being judged; run again", show(path));
        }
        Ok(())
    }
}
