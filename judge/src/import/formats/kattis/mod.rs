//! Kattis and ICPC packages, in the versions legacy, 2023-07 and 2025-09.

mod data;
mod examples;
mod generators;
mod metadata;
mod points;
mod settings;
mod submissions;
mod validators;

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result};
use judge_core::problem::config::Time;
use judge_core::problem::helpers::is_no_program;
use judge_core::util::text::escape;
use serde::de::DeserializeOwned;

use super::contents::Package;
use super::keys::Parsed;
use super::paths::join;
use super::tree::Tree;
use super::yaml;
use metadata::Metadata;

/// Folders that change how a submission is judged.
const UNSUPPORTED_FOLDERS: [(&str, &str); 4] = [
    ("graders", "it has a grader of its own"),
    ("include", "it compiles files of its own with each submission"),
    ("static_validator", "it judges the source of a submission"),
    ("static_validators", "it judges the source of a submission"),
];

/// What the format gives an output validator, unless the package says.
const VALIDATION_TIME: Duration = Duration::from_secs(60);

pub fn read(tree: &mut Tree) -> Result<Package> {
    tree.ignore(is_ignored);
    let mut package = Package::new("Kattis");
    let mut metadata = Metadata::read(tree, &mut package)?;
    for (folder, reason) in UNSUPPORTED_FOLDERS {
        if tree.has_folder(folder) {
            package.unsupported.push(format!("{reason}, in {folder}/"));
        }
    }
    metadata.has_checker = validators::add_output_validator(tree, &metadata, &mut package)?;
    if metadata.has_checker {
        package.config.helper_time_limit.get_or_insert(Time(VALIDATION_TIME));
    }
    data::add_cases(tree, &metadata, &mut package)?;
    examples::add_examples(tree, &metadata, &mut package)?;
    generators::check_generated(tree, &mut package)?;
    validators::add_input_validators(tree, &metadata, &mut package)?;
    submissions::add_submissions(tree, &metadata, &mut package)?;
    Ok(package)
}

/// The names that the format, or BAPCtools, passes over. Hidden ones are ignored in any package.
fn is_ignored(name: &str) -> bool {
    name.starts_with('-') || name.ends_with(".template") || name.ends_with(".disabled")
}

/// A file that is absent has no keys.
fn load<T: Default + DeserializeOwned>(
    tree: &mut Tree,
    path: &str,
    harmless: &str,
) -> Result<Parsed<T>> {
    yaml::parse(&tree.text(path)?.unwrap_or_default(), harmless).with_context(|| escape(path))
}

/// The paths of the files and folders in a folder that are programs.
fn programs_in(tree: &Tree, folder: &str) -> Vec<String> {
    let paths = tree.children(folder).into_iter().map(|name| join(folder, &name));
    let is_file = |path: &str| path.contains('.') && !is_no_program(Path::new(path));
    paths.filter(|path| tree.has_folder(path) || is_file(path)).collect()
}
