//! Turns sources into programs, rebuilding only what changed.

mod cargo;
mod ledger;
mod native;
mod snapshot;
mod stamp;

use std::fmt;
use std::io::{BufReader, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use crate::files;
use crate::process::Program;
use crate::text::{is_space, show};
use crate::workspace::Workspace;

pub use cargo::{cargo, solutions};

pub type Built = Result<Program, Failure>;

#[derive(Clone, Debug)]
pub enum Failure {
    /// The source is at fault; this is what the compiler said.
    Compile(String),
    /// We could not get as far as an answer from the compiler.
    Other(String),
}

impl From<anyhow::Error> for Failure {
    fn from(error: anyhow::Error) -> Self {
        Self::Other(format!("{error:#}"))
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Compile(message) => write!(f, "it does not compile\n{message}"),
            Self::Other(cause) => f.write_str(cause),
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Language {
    Rust,
    C,
    Cpp,
    Python,
}

impl Language {
    pub fn of(source: &Path) -> Option<Self> {
        match source.extension()?.to_str()? {
            "rs" => Some(Self::Rust),
            "c" => Some(Self::C),
            "cpp" | "cc" | "cxx" => Some(Self::Cpp),
            "py" => Some(Self::Python),
            _ => None,
        }
    }
}

/// Builds a single file: a helper, or a solution from outside `src/bin`.
pub fn file(workspace: &Workspace, source: &Path, overflow_checks: bool) -> Built {
    let language = language_of(source)?;
    let source = std::path::absolute(source).context("cannot tell the current folder")?;
    match language {
        Language::Python => native::python(workspace, &source),
        Language::Rust => cargo::file(workspace, &source, overflow_checks),
        Language::C | Language::Cpp => native::c_family(workspace, &source, language),
    }
}

/// Every file that went into something that we have built.
pub fn known_sources(workspace: &Workspace) -> impl Iterator<Item = PathBuf> {
    ledger::Ledger::load(workspace).into_files().chain(stamp::sources(workspace))
}

fn language_of(source: &Path) -> Result<Language> {
    let Some(language) = Language::of(source) else {
        bail!("cannot build {}: only .rs, .cpp, .cc, .c and .py are known", show(source));
    };
    // An empty script would run and succeed: as a checker, it would accept anything.
    let mut bytes = BufReader::new(files::open(source)?).bytes();
    ensure!(bytes.any(|byte| !byte.is_ok_and(is_space)), "{} is empty; write it", show(source));
    Ok(language)
}

/// Builds take turns, so that a stamp always describes the executable beside it.
fn take_turn(workspace: &Workspace) -> Result<std::fs::File> {
    files::lock(&workspace.builds().join("lock"))
}
