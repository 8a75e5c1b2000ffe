//! The cases in `data/`, and their groups.

use std::collections::HashMap;

use anyhow::{Context, Result};
use yaml_rust2::Yaml;

use super::settings::{self, DefaultValidator, Settings};
use super::{Metadata, load};
use crate::import::contents::Package;
use crate::import::paths::{join, parent};
use crate::import::tree::Tree;
use crate::import::yaml;
use crate::problem::config::Group;
use crate::util::text::{count, escape};

/// Cases of one folder that are judged alike.
struct Batch {
    /// Within `data/`.
    folder: String,
    settings: Settings,
    cases: Vec<String>,
}

/// The file of settings of each folder that has cases below it, by its path within `data/`.
type GroupFiles = HashMap<String, Yaml>;

/// Adds the cases of `data/`, with a group for each batch that needs one.
pub fn add_cases(tree: &mut Tree, metadata: &Metadata, package: &mut Package) -> Result<()> {
    let mut files = GroupFiles::new();
    let mut batches: Vec<Batch> = Vec::new();
    for stem in stems(tree, metadata, package) {
        let mut settings = settings_of(tree, &stem, &mut files)?;
        settings.checker_args.splice(..0, metadata.validator_flags.iter().cloned());
        let arguments = [&settings.checker_args[..], &settings.validator_args].concat().join(" ");
        if let Some(constant) = metadata.constant_in(arguments.as_bytes()) {
            settings.unsupported = Some(format!("its arguments use the constant {constant}"));
        }
        let [input, answer] =
            ["in", "ans"].map(|extension| tree.position(&format!("data/{stem}.{extension}")));
        if answer.is_none() && !metadata.is_interactive {
            settings.unsupported = Some("the package has no answer for this input".into());
        }
        let name = package.add_case(&stem, input.expect("the stem is an input's"), answer);
        let folder = parent(&stem).to_owned();
        match batches.iter_mut().find(|batch| batch.folder == folder && batch.settings == settings)
        {
            Some(batch) => batch.cases.push(name),
            None => batches.push(Batch { folder, settings, cases: vec![name] }),
        }
    }
    check_generated(tree, package)?;
    if batches.iter().any(|batch| batch.settings.has_args_by_validator) {
        package.notes.push("arguments that are meant for just one validator are left out".into());
    }
    package.groups = groups(&batches, metadata, package);
    if metadata.is_scoring {
        add_points(&batches, &files, metadata, package)?;
    }
    hoist_shared_settings(package);
    Ok(())
}

/// The path of each input within `data/`, without `.in`. Other folders than these two hold inputs
/// and outputs that are wrong on purpose.
fn stems(tree: &Tree, metadata: &Metadata, package: &mut Package) -> Vec<String> {
    let mut stems = Vec::new();
    for folder in ["sample", "secret"] {
        for path in tree.below(&format!("data/{folder}")) {
            let path = join(folder, &path);
            let has_input = |stem| tree.position(&format!("data/{stem}.in")).is_some();
            if path.contains(".files/") {
                continue;
            } else if let Some(stem) = path.strip_suffix(".in") {
                stems.push(stem.to_owned());
            } else if path.strip_suffix(".ans").is_some_and(|stem| !has_input(stem))
                && !(metadata.is_interactive && folder == "sample")
            {
                package.unsupported.push(format!("data/{path} has no input"));
            }
        }
    }
    stems
}

fn settings_of(tree: &mut Tree, stem: &str, files: &mut GroupFiles) -> Result<Settings> {
    let mut settings = Settings::default();
    for folder in ancestors(parent(stem)).into_iter().rev() {
        let [old, new] =
            ["testdata.yaml", "test_group.yaml"].map(|file| join("data", &join(folder, file)));
        let path = if tree.position(&new).is_some() { new } else { old };
        if !files.contains_key(folder) {
            files.insert(folder.to_owned(), load(tree, &path)?);
        }
        settings = settings.with(&files[folder]).with_context(|| escape(&path))?;
    }
    let own = format!("data/{stem}.yaml");
    settings = settings.with(&load(tree, &own)?).with_context(|| escape(&own))?;
    if tree.has_folder(&format!("data/{stem}.files")) {
        settings.unsupported = Some("it gives files to the submission".into());
    }
    Ok(settings)
}

/// A folder and those above it, from the nearest.
fn ancestors(mut folder: &str) -> Vec<&str> {
    let mut all = vec![folder];
    while !folder.is_empty() {
        folder = parent(folder);
        all.push(folder);
    }
    all
}

/// One group for each batch. Also sets what the default comparison must have in all of them.
fn groups(batches: &[Batch], metadata: &Metadata, package: &mut Package) -> Vec<Group> {
    let comparisons =
        batches.iter().map(|batch| DefaultValidator::of(&batch.settings.checker_args));
    let shared = comparisons.flatten().next_back().unwrap_or(DefaultValidator::DEFAULT);
    if !metadata.has_checker {
        package.config.check = Some(shared.check);
        package.config.ignore_case = Some(shared.ignore_case);
    }
    let mut groups: Vec<Group> = Vec::new();
    for Batch { folder, settings, cases } in batches {
        let some = |words: &Vec<String>| Some(words.clone()).filter(|words| !words.is_empty());
        let is_taken = groups.iter().any(|group| group.name == *folder);
        let mut group = Group {
            name: if is_taken { format!("{folder} ({})", cases[0]) } else { folder.clone() },
            cases: cases.clone(),
            validator_args: some(&settings.validator_args),
            ..Group::default()
        };
        match DefaultValidator::of(&settings.checker_args) {
            _ if metadata.has_checker => group.checker_args = some(&settings.checker_args),
            Ok(own) if (own.check, own.ignore_case) == (shared.check, shared.ignore_case) => {
                (group.absolute_error, group.relative_error) = (own.absolute, own.relative);
            }
            Ok(_) => {
                group.unsupported = Some("it treats case or spacing unlike other groups".into())
            }
            Err(flag) => group.unsupported = Some(format!("it compares with the flag `{flag}`")),
        }
        group.unsupported = settings.unsupported.clone().or(group.unsupported);
        groups.push(group);
    }
    groups
}

/// Gives the groups their points, if each subtask is one group that scores all or nothing.
fn add_points(
    batches: &[Batch],
    files: &GroupFiles,
    metadata: &Metadata,
    package: &mut Package,
) -> Result<()> {
    let mut is_all_or_nothing = true;
    for (batch, group) in batches.iter().zip(&mut package.groups) {
        if batch.folder.starts_with("sample") {
            continue;
        }
        let chain: Vec<&Yaml> =
            ancestors(&batch.folder).iter().map(|folder| &files[*folder]).collect();
        group.points = settings::points(chain[0], &chain[1..], metadata)
            .with_context(|| format!("data/{}", escape(&batch.folder)))?;
        is_all_or_nothing &= group.points.is_some() && is_subtask(batch, batches);
    }
    if !is_all_or_nothing {
        package.leave_out_points();
    }
    if metadata.has_checker && !metadata.is_legacy {
        package.notes.push(
            "a score that its output validator gives is not used: AC may be a partial score".into(),
        );
    }
    Ok(())
}

/// Whether a batch is all that there is in one folder of `secret/`.
fn is_subtask(batch: &Batch, batches: &[Batch]) -> bool {
    let is_within = |other: &&Batch| ancestors(&other.folder).contains(&&*batch.folder);
    parent(&batch.folder) == "secret" && batches.iter().filter(is_within).count() == 1
}

/// Moves what all groups agree on to the problem, and drops the groups if that leaves nothing.
fn hoist_shared_settings(package: &mut Package) {
    fn hoist<T: Clone + PartialEq>(
        groups: &mut [Group],
        field: fn(&mut Group) -> &mut Option<T>,
    ) -> Option<T> {
        let shared = field(groups.first_mut()?).clone();
        if !groups.iter_mut().all(|group| *field(group) == shared) {
            return None;
        }
        groups.iter_mut().for_each(|group| *field(group) = None);
        shared
    }
    let Package { config, groups, unsupported, .. } = package;
    config.checker_args = hoist(groups, |group| &mut group.checker_args);
    config.validator_args = hoist(groups, |group| &mut group.validator_args);
    config.absolute_error = hoist(groups, |group| &mut group.absolute_error);
    config.relative_error = hoist(groups, |group| &mut group.relative_error);
    unsupported.extend(hoist(groups, |group| &mut group.unsupported));
    let is_bare = |group: &Group| {
        Group { name: String::new(), cases: Vec::new(), ..group.clone() } == Group::default()
    };
    if groups.iter().all(is_bare) {
        groups.clear();
    }
}

/// BAPCtools describes cases in `generators.yaml`, and they need not be in `data/` yet.
fn check_generated(tree: &mut Tree, package: &mut Package) -> Result<()> {
    let generators = load(tree, "generators/generators.yaml")?;
    let described = count_cases(&generators["data"]["secret"]);
    let present = tree.below("data/secret").iter().filter(|path| path.ends_with(".in")).count();
    if present < described {
        package.unsupported.push(format!(
            "generators.yaml describes {} and data/secret holds {present}; run `bt generate`, and \
             import it again with --settings",
            count(described, "secret case")
        ));
    }
    Ok(())
}

/// At least this many cases come from a folder or a case of `generators.yaml`.
fn count_cases(node: &Yaml) -> usize {
    let children = match &node["data"] {
        Yaml::Array(maps) => maps.iter().flat_map(yaml::entries).collect(),
        map @ Yaml::Hash(_) => yaml::entries(map),
        _ => {
            let has_input =
                ["generate", "copy", "in"].iter().any(|key| !yaml::is_absent(&node[*key]));
            let copies =
                node["count"].as_i64().and_then(|count| count.try_into().ok()).unwrap_or(1u16);
            return if has_input || node.as_str().is_some() { copies.into() } else { 0 };
        }
    };
    children.into_iter().map(|(_, child)| count_cases(child)).sum()
}
