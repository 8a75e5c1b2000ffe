//! The problems that a contestant keeps with another tool: one module for each tool.

mod cargo_compete;
mod cph;
mod crates;
mod helper;
mod oj;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use judge_core::build::language;
use judge_core::problem::case::Case;
use judge_core::problem::config::Config;
use judge_core::problem::site::origin::Origin;
use judge_core::problem::site::profile::Sites;
use judge_core::process::interrupt;
use judge_core::util::files;
use judge_core::util::text::show;
use walkdir::{DirEntry, WalkDir};

use super::companion::Message;
pub use crates::Crate;
pub use oj::two_problems;

/// All that a folder holds.
#[derive(Default)]
pub struct Holdings {
    /// A problem that cannot be read stops no other.
    pub problems: Vec<Result<Practice>>,
    /// By the name that a manifest has for each.
    pub crates: BTreeMap<String, Crate>,
    /// Every program's source, in any language.
    pub sources: Vec<PathBuf>,
}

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
    /// What to store in place of that file's text, where that could not run here.
    pub adapted_code: Option<String>,
    /// The `main` of that code is left for its owner to write.
    pub lacks_main: bool,
    pub notes: Vec<String>,
}

/// What each tool's reader needs.
struct PracticeReader<'a> {
    sites: &'a Sites,
    /// For cases that the tool does not keep as files.
    scratch: &'a Path,
    found: Holdings,
}

/// Every problem in or below a folder, apart from the folders in `ours`.
pub fn find(top: &Path, ours: &[PathBuf], sites: &Sites, scratch: &Path) -> Result<Holdings> {
    ensure!(top.is_dir(), "{} is not a folder", show(top));
    let top = top.canonicalize().with_context(|| format!("cannot read {}", show(top)))?;
    let ours: Vec<_> = ours.iter().filter_map(|folder| folder.canonicalize().ok()).collect();
    let is_searched = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        let is_foreign = name.starts_with('.') || name == "target" || name == "node_modules";
        let is_ours = ours.iter().any(|folder| folder == entry.path());
        entry.file_type().is_dir() && !is_ours && (entry.depth() == 0 || !is_foreign)
    };
    let mut reader = PracticeReader { sites, scratch, found: Holdings::default() };
    for entry in WalkDir::new(&top).sort_by_file_name().into_iter().filter_entry(is_searched) {
        interrupt::check()?;
        let read = entry.map_err(Into::into).and_then(|entry| {
            let folder = entry.path();
            let is_source = |path: &PathBuf| language::is_source(path) && path.is_file();
            reader
                .found
                .sources
                .extend(files::sorted_entries(folder)?.into_iter().filter(is_source));
            crates::read(folder, &mut reader.found.crates);
            cargo_compete::read(folder, &mut reader)?;
            cph::read(folder, &mut reader)?;
            helper::read(folder, &mut reader)?;
            oj::read(folder, &top, &mut reader)
        });
        reader.found.problems.extend(read.err().map(Err));
    }
    Ok(reader.found)
}

impl Practice {
    /// The problem of a message that was saved in `file`. With no web address, it wants `own_name`.
    fn of(message: &Message, file: &Path, own_name: &str, reader: &PracticeReader) -> Result<Self> {
        let origin = Origin::of(reader.sites, message.url(), message.title());
        let mut config = message.config(reader.sites);
        if origin.is_none() {
            config.url = None;
        }
        Ok(Self {
            origin: file.to_owned(),
            wish: origin.map_or(own_name.to_owned(), |origin| origin.name),
            cases: message.samples(&reader.spare_folder()?)?,
            config,
            ..Self::default()
        })
    }
}

impl PracticeReader<'_> {
    /// A folder for the cases of the next problem.
    fn spare_folder(&self) -> Result<PathBuf> {
        let folder = self.scratch.join(self.found.problems.len().to_string());
        files::create_folder(&folder)?;
        Ok(folder)
    }
}
