//! Runs cargo, and reads what it says.

use std::collections::{BTreeSet, HashSet};
use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use cargo_metadata::diagnostic::DiagnosticLevel;
use cargo_metadata::{Artifact, BuildScript, CompilerMessage, Message, Metadata, Target};

use crate::build::lints::Lint;
use crate::build::program::BuildError;
use crate::build::tool::{self, Finished};
use crate::process::{CommandLine, Run};

/// Prepares a run of the cargo that started us, if one did.
pub(crate) fn prepare<'a>(
    root: &Path,
    arguments: impl IntoIterator<Item: Into<OsString>>,
) -> Run<'a> {
    let cargo = CommandLine::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    tool::prepare(
        cargo.with(["--quiet", "--color=never"]).with(arguments),
        root,
        tool::CARGO_LIMITS,
    )
}

/// Runs cargo for what it prints. If it fails, its complaint is the error.
pub(crate) fn run(cargo: Run) -> Result<Vec<u8>> {
    let finished = finish(cargo)?;
    ensure!(finished.exit.succeeded(), "cargo failed\n{}", finished.stderr);
    Ok(finished.stdout)
}

/// Asks for `cargo metadata` with these further arguments.
pub fn metadata(root: &Path, arguments: &[&str]) -> Result<Metadata> {
    let json = run(prepare(root, [&["metadata", "--format-version=1"], arguments].concat()))?;
    serde_json::from_slice(&json).context("cannot understand `cargo metadata`")
}

fn finish(cargo: Run) -> Result<Finished> {
    tool::finish(cargo, "cargo").context("cannot build Rust")
}

/// What one `cargo build --message-format=json` made and said.
#[derive(Default)]
pub struct BuildLog {
    pub artifacts: Vec<Artifact>,
    pub scripts: Vec<BuildScript>,
    errors: Vec<CompilerMessage>,
    /// Cargo repeats them for a binary that is fresh.
    warnings: Vec<CompilerMessage>,
    pub stderr: String,
}

impl BuildLog {
    /// Runs a build to its end, whether or not it succeeds.
    pub(crate) fn of(cargo: Run) -> Result<Self> {
        let finished = finish(cargo)?;
        let mut log = Self { stderr: finished.stderr, ..Self::default() };
        for message in Message::parse_stream(&finished.stdout[..]) {
            match message? {
                Message::CompilerArtifact(artifact) => log.artifacts.push(artifact),
                Message::BuildScriptExecuted(script) => log.scripts.push(script),
                Message::CompilerMessage(message) if is_error(&message) => log.errors.push(message),
                Message::CompilerMessage(message) => log.warnings.push(message),
                _ => {}
            }
        }
        Ok(log)
    }

    /// The executable of a binary. Only one that cargo has just named is ever run, never a stale
    /// one that a failed build left lying.
    pub(crate) fn executable(&self, binary: &str) -> Result<PathBuf, BuildError> {
        let is_it = |target: &Target| target.is_bin() && target.name == binary;
        let artifact = self.artifacts.iter().find(|artifact| is_it(&artifact.target));
        if let Some(executable) = artifact.and_then(|artifact| artifact.executable.as_ref()) {
            return Ok(executable.into());
        }
        let errors = self.errors_of(&is_it).or_else(|| self.errors_of(&|target| !target.is_bin()));
        Err(match errors {
            Some(errors) => tool::blame("rustc", errors),
            None => anyhow!("cargo failed\n{}", self.stderr).into(),
        })
    }

    /// What did not compile, once each.
    pub(super) fn failed_targets(&self) -> HashSet<&Target> {
        self.errors.iter().map(|error| &error.target).collect()
    }

    /// The sources that the errors point into, or say are missing.
    pub(super) fn files_in_errors(&self) -> BTreeSet<&str> {
        let mut names = BTreeSet::new();
        for CompilerMessage { message: error, .. } in &self.errors {
            names.extend(error.spans.iter().map(|span| &*span.file_name));
            for text in error.children.iter().chain([error]).map(|part| &part.message) {
                let is_file =
                    |word: &&str| word.ends_with(".rs") || text.starts_with("couldn't read");
                names.extend(text.split(['`', '"']).skip(1).step_by(2).filter(is_file));
            }
        }
        names
    }

    /// The crate names of the libraries that do not compile.
    pub(crate) fn broken_libraries(&self) -> Vec<&str> {
        let targets = self.errors.iter().map(|error| &error.target);
        targets.filter(|target| is_library(target)).map(|target| &*target.name).collect()
    }

    /// Whether the library of the package in this folder was built.
    pub(crate) fn has_library(&self, package: &Path) -> bool {
        self.artifacts.iter().any(|artifact| {
            is_library(&artifact.target)
                && artifact.manifest_path.parent().is_some_and(|it| it == package)
        })
    }

    /// The warnings about a binary that may point at a bug.
    pub(crate) fn lints(&self, binary: &str) -> Vec<Lint> {
        let own = self
            .warnings
            .iter()
            .filter(|warning| warning.target.is_bin() && warning.target.name == binary);
        own.filter_map(|warning| Lint::of(&warning.message)).collect()
    }

    fn errors_of(&self, is_wanted: &dyn Fn(&Target) -> bool) -> Option<String> {
        let errors = self.errors.iter().filter(|error| is_wanted(&error.target));
        let text: String = errors.filter_map(|error| error.message.rendered.as_deref()).collect();
        (!text.is_empty()).then_some(text)
    }
}

pub(crate) fn is_library(target: &Target) -> bool {
    target.is_lib() || target.is_rlib()
}

fn is_error(message: &CompilerMessage) -> bool {
    matches!(message.message.level, DiagnosticLevel::Error | DiagnosticLevel::Ice)
}
