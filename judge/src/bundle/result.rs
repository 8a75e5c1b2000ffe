//! What came of bundling. This is data: only `report` puts it into words.

use std::path::PathBuf;
use std::sync::Arc;

use super::diagnostic::CompileError;
use super::draft::Form;
use super::refusal::CrateRefusal;
use super::text::Text;
use super::warning::BundleWarning;
use crate::build::{Program, SourceMap};
use crate::problem::site::source_limit::SourceLimit;
use crate::problem::site::version::Version;
use crate::process::CommandLine;
use crate::util::text::show;

/// A file that compiles alone and fits.
pub struct Bundle {
    pub text: Text,
    pub form: Form,
    /// Compiled from exactly `text`.
    pub executable: PathBuf,
    pub compiled_with: CompiledWith,
    pub warnings: Vec<BundleWarning>,
    /// On how many cases its output is not known to be right.
    pub unchecked_outputs: usize,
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
    DoesNotCompile(CompiledWith, Vec<CompileError>),
    Refused(Vec<CrateRefusal>),
    /// Crates are refused, and cargo has this to say of the solution besides.
    RefusedAndBroken(Vec<CrateRefusal>, String),
    /// Cargo builds it, and joining its files into one caused these errors.
    NotJoined(Vec<CompileError>),
    /// It compiles, but this text is over the limit even though it is minified.
    TooLarge {
        text: Text,
        limit: SourceLimit,
        attempt: PathBuf,
    },
    /// Pruning caused these errors, and the text is too large or broken without it.
    Overpruned(Vec<CompileError>),
}

/// Leads from the file that was compiled to the files that its text came from.
struct BundleMap {
    text: Text,
    attempt: PathBuf,
}

impl Bundle {
    /// Its executable, whose panics name the user's own files.
    pub fn program(&self) -> Program {
        let mut program = Program::in_place(CommandLine::new(&self.executable));
        let map = BundleMap { text: self.text.clone(), attempt: self.attempt.clone() };
        program.source_map = Some(Arc::new(map));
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

impl BundleFailure {
    pub fn is_solutions_fault(&self) -> bool {
        matches!(self, Self::Malformed(_) | Self::DoesNotCompile(..) | Self::RefusedAndBroken(..))
    }
}
