//! The problems that a contestant keeps with another tool: one module for each tool.

mod cargo_compete;
mod cph;
mod oj;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use judge_core::problem::case::Case;
use judge_core::problem::config::Config;
use judge_core::problem::site::profile::Sites;
use judge_core::process::interrupt;
use judge_core::util::files;
use judge_core::util::text::show;
use walkdir::{DirEntry, WalkDir};

pub use oj::two_problems;

/// One problem, with the contestant's own solution.
#[derive(Default)]
pub struct Practice {
    /// The file or folder that describes it.
    pub origin: PathBuf,
    /// A name for it, which may be invalid or taken.
    pub wish: String,
    pub config: Config,
    /// Its tool says how outputs are compared, so what `config` leaves out is meant to be off.
    pub states_comparison: bool,
    pub cases: Vec<Case>,
    pub solution: Option<PathBuf>,
    /// The crates that its package offers, each with its line for a manifest.
    pub dependencies: BTreeMap<String, String>,
    pub notes: Vec<String>,
}

/// What each tool's reader needs.
struct PracticeReader<'a> {
    sites: &'a Sites,
    /// For cases that the tool does not keep as files.
    scratch: &'a Path,
    /// A problem that cannot be read stops no other.
    found: Vec<Result<Practice>>,
}

/// Every problem in or below a folder, apart from the folders in `ours`.
pub fn find(
    top: &Path,
    ours: &[PathBuf],
    sites: &Sites,
    scratch: &Path,
) -> Result<Vec<Result<Practice>>> {
    ensure!(top.is_dir(), "{} is not a folder", show(top));
    let top = top.canonicalize().with_context(|| format!("cannot read {}", show(top)))?;
    let ours: Vec<_> = ours.iter().filter_map(|folder| folder.canonicalize().ok()).collect();
    let is_searched = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        let is_foreign = name.starts_with('.') || name == "target" || name == "node_modules";
        let is_ours = ours.iter().any(|folder| folder == entry.path());
        entry.file_type().is_dir() && !is_ours && (entry.depth() == 0 || !is_foreign)
    };
    let mut reader = PracticeReader { sites, scratch, found: Vec::new() };
    for entry in WalkDir::new(&top).sort_by_file_name().into_iter().filter_entry(is_searched) {
        interrupt::check()?;
        let read = entry.map_err(Into::into).and_then(|entry| {
            cargo_compete::read(entry.path(), &mut reader)?;
            cph::read(entry.path(), &mut reader)?;
            oj::read(entry.path(), &top, &mut reader)
        });
        reader.found.extend(read.err().map(Err));
    }
    Ok(reader.found)
}

impl PracticeReader<'_> {
    /// A folder for the cases of the next problem.
    fn spare_folder(&self) -> Result<PathBuf> {
        let folder = self.scratch.join(self.found.len().to_string());
        files::create_folder(&folder)?;
        Ok(folder)
    }
}
