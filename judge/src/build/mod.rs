//! Turns sources into programs, rebuilding only what changed.

mod cargo;
mod native;
mod stamp;

use std::fmt;
use std::path::Path;

use anyhow::{Context, Result, bail};

use crate::files;
use crate::process::{PYTHON, Program};
use crate::text::show;
use crate::workspace::Workspace;

pub use cargo::solutions;
pub use stamp::known_sources;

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
        Language::Python => Ok(Program::new(PYTHON).with([source])),
        Language::Rust => cargo::file(workspace, &source, overflow_checks),
        Language::C | Language::Cpp => native::file(workspace, &source, language),
    }
}

fn language_of(source: &Path) -> Result<Language> {
    files::open(source)?;
    let Some(language) = Language::of(source) else {
        bail!("cannot build {}: only .rs, .cpp, .cc, .c and .py are known", show(source));
    };
    Ok(language)
}

/// Builds take turns, so that a stamp always describes the executable beside it.
fn take_turn(workspace: &Workspace) -> Result<std::fs::File> {
    files::lock(&workspace.builds().join("lock"))
}
