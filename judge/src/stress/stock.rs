//! Keeps the inputs of the trial at the limits, since `watch` runs that after each save.

use std::fs;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::path::{Path, PathBuf};

use anyhow::Result;
use judge_core::evaluate::{Evaluator, InputPlan};
use judge_core::problem::helpers::Role;
use judge_core::util::files;
use tempfile::TempPath;

use super::generate::valid_input;

/// Only so many trials keep their inputs, since each may have 100 MB.
const KEPT: usize = 8;
/// The date of this file tells when a trial's inputs were last used.
const USED: &str = "used";

/// The inputs of one trial.
pub struct Stock<'a> {
    evaluator: &'a Evaluator,
    folder: PathBuf,
}

impl<'a> Stock<'a> {
    pub fn open(evaluator: &'a Evaluator, seed: u64) -> Result<Self> {
        let makers = evaluator.digest(&[Role::Generator, Role::Validator])?;
        let all = evaluator.problem().workspace.builds().join("limits");
        let folder = all.join(key((makers, seed)));
        files::replace(&folder.join(USED), &b""[..])?;
        remove_oldest(&all)?;
        Ok(Self { evaluator, folder })
    }

    /// A copy of a plan's input. `None` if its shape cannot meet the spec's conditions.
    pub fn input(&self, plan: InputPlan) -> Result<Option<TempPath>> {
        let shape = plan.shape.map(|shape| shape.to_string());
        let kept = self.folder.join(key((plan.seed, plan.size, shape)));
        // It takes long to find that out.
        let impossible = kept.with_extension("none");
        if impossible.exists() {
            return Ok(None);
        }
        let copy = self.evaluator.problem().workspace.scratch.file()?;
        if fs::copy(&kept, &copy).is_ok() {
            return Ok(Some(copy));
        }
        let input = valid_input(self.evaluator, plan)?;
        match &input {
            Some(input) => files::replace(&kept, files::open(input)?)?,
            None => files::replace(&impossible, &b""[..])?,
        }
        Ok(input)
    }
}

/// A word that differs for different values.
pub fn key(value: impl Hash) -> String {
    format!("{:016x}", BuildHasherDefault::<DefaultHasher>::new().hash_one(value))
}

fn remove_oldest(all: &Path) -> Result<()> {
    let mut folders = files::entries(all)?;
    folders.sort_by_cached_key(|folder| files::modified(&folder.join(USED)));
    for folder in folders.iter().rev().skip(KEPT) {
        let _ = fs::remove_dir_all(folder);
    }
    Ok(())
}
