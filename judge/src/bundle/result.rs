//! What came of bundling. This is data: only `report` puts it into words.

use std::path::PathBuf;
use std::sync::Arc;

use judge_core::build::{Program, SourceMap};
use judge_core::problem::site::profile::System;
use judge_core::problem::site::source_limit::SourceLimit;
use judge_core::problem::site::version::Version;
use judge_core::process::CommandLine;
use judge_core::util::text::show;

use super::compile::Compiler;
use super::crates::Crates;
use super::diagnostic::CompileError;
use super::draft::Form;
use super::refusal::{CrateRefusal, Obstacle};
use super::text::Text;
use super::warning::BundleWarning;

/// A file that compiles alone and fits.
pub struct Bundle {
    pub text: Text,
    pub form: Form,
    /// Compiled from exactly `text`.
    pub executable: PathBuf,
    pub compiled_with: CompiledWith,
    /// Whether a compiler or clippy has checked it for the judge's version of Rust.
    pub is_version_checked: bool,
    pub warnings: Vec<BundleWarning>,
    /// On how many cases its output is not known to be right.
    pub unchecked_outputs: usize,
    /// Some of those differ from their answers, under `check = "any"`.
    pub has_other_outputs: bool,
    /// What its panics call the file, unless it is the solution's own.
    pub(super) attempt: PathBuf,
}

/// The compiler and the edition that a bundle was checked with.
pub struct CompiledWith {
    /// Such as `1.89.0`.
    pub rustc: String,
    pub version: Version,
    pub edition: String,
}

/// Why there is no bundle. A failure of the machine is none of these, but an error.
pub enum BundleFailure {
    /// The solution's files cannot be joined, as when a module is missing.
    Malformed(anyhow::Error),
    DoesNotCompile {
        with: CompiledWith,
        errors: Vec<CompileError>,
        /// Our features of the judge's crates that it lacks, such as `rand/small_rng`.
        lacked: Vec<String>,
    },
    /// It compiles here, but these lines would not, or would mean something else, on the judge.
    NotPortable(Mismatch, Vec<CompileError>),
    Refused(Vec<CrateRefusal>),
    /// It compiles, but this text is over the limit even though it is minified.
    TooLarge {
        text: Text,
        limit: SourceLimit,
        attempt: PathBuf,
    },
    /// Pruning would change what has these names, and the text is too large or broken without it.
    Overpruned(Vec<String>),
}

/// What the judge has, that some lines do not suit.
pub enum Mismatch {
    Version(Version),
    System(System),
    /// It takes `edition`, and `krate` is written in `own`.
    Edition {
        krate: String,
        own: String,
        edition: String,
    },
}

/// Leads from the file that was compiled to the files that its text came from.
struct BundleMap {
    text: Text,
    attempt: PathBuf,
}

impl Bundle {
    /// Its executable, which runs in an empty folder, and whose panics name the user's own files.
    pub fn program(&self) -> Program {
        let mut program = Program::in_place(CommandLine::new(&self.executable));
        let map = BundleMap { text: self.text.clone(), attempt: self.attempt.clone() };
        program.source_map = Some(Arc::new(map));
        program.is_isolated = true;
        program
    }
}

impl SourceMap for BundleMap {
    fn relocate(&self, message: &str) -> String {
        let prefix = show(&self.attempt) + ":";
        let mut parts = message.split(&prefix);
        let mut result = parts.next().unwrap_or_default().to_owned();
        for part in parts {
            result += &self.relocate_start(part).unwrap_or_else(|| format!("{prefix}{part}"));
        }
        result
    }
}

impl BundleMap {
    /// Rewrites the `LINE:COLUMN` that a text starts with.
    fn relocate_start(&self, text: &str) -> Option<String> {
        let (line, rest) = text.split_once(':')?;
        let (column, rest) = rest.split_at(rest.bytes().take_while(u8::is_ascii_digit).count());
        let location = self.text.location_at(line.parse().ok()?, column.parse().ok()?)?;
        Some(format!("{location}{rest}"))
    }
}

impl CompiledWith {
    pub(super) fn of(Compiler { rustc, edition, .. }: &Compiler) -> Self {
        Self { rustc: rustc.release.clone(), version: rustc.version, edition: edition.to_string() }
    }
}

impl BundleFailure {
    /// Whether the judge is known to reject the solution, as opposed to our having no file for it.
    pub fn is_solutions_fault(&self) -> bool {
        match self {
            Self::Malformed(_) | Self::DoesNotCompile { .. } => true,
            Self::NotPortable(mismatch, _) => !matches!(mismatch, Mismatch::Edition { .. }),
            Self::Refused(_) | Self::TooLarge { .. } | Self::Overpruned(_) => false,
        }
    }

    /// A crate of an earlier edition in which the trouble lies.
    pub(super) fn crate_older_than(&self, edition: &str, crates: &Crates) -> Option<String> {
        match self {
            Self::Refused(refusals) => {
                let is_broken =
                    |it: &&CrateRefusal| matches!(it.obstacle, Obstacle::DoesNotCompile { .. });
                Some(refusals.iter().find(is_broken)?.krate.clone())
            }
            Self::DoesNotCompile { errors, .. } | Self::NotPortable(_, errors) => {
                let mut owners = errors.iter().filter_map(|error| error.owner(crates));
                Some(owners.find(|krate| *krate.edition < *edition)?.package_name().to_owned())
            }
            _ => None,
        }
    }
}
