//! The cases in `data/`, and their groups.

use std::collections::HashMap;

use anyhow::Result;
use judge_core::problem::config::{Group, Tolerance};

use super::settings::{DefaultValidator, Folders, Settings};
use super::{Metadata, points};
use crate::import::formats::contents::Package;
use crate::import::formats::paths::{join, parent};
use crate::import::formats::tree::Tree;

/// Cases of one folder that are judged alike.
pub struct Batch {
    /// Within `data/`.
    pub folder: String,
    pub cases: Vec<String>,
    settings: Settings,
}

/// Adds the cases of `data/`, with a group for each batch that needs one.
pub fn add_cases(tree: &mut Tree, metadata: &Metadata, package: &mut Package) -> Result<()> {
    let mut folders = Folders::default();
    let mut batches: Vec<Batch> = Vec::new();
    let mut classes = HashMap::new();
    for stem in stems(tree, metadata, package) {
        let mut settings = folders.settings_of(tree, &stem, package)?;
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
        let case = package.add_case(&stem, input.expect("the stem is an input's"), answer);
        let next = classes.len();
        case.class = *classes.entry(settings.checker_args.clone()).or_insert(next);
        let name = case.name.clone();
        let folder = parent(&stem).to_owned();
        match batches.iter_mut().find(|batch| batch.folder == folder && batch.settings == settings)
        {
            Some(batch) => batch.cases.push(name),
            None => batches.push(Batch { folder, settings, cases: vec![name] }),
        }
    }
    if batches.iter().any(|batch| batch.settings.has_args_by_validator) {
        package.notes.push("arguments that are meant for just one validator are left out".into());
    }
    package.groups = groups(&batches, metadata, package);
    if metadata.is_scoring {
        points::add_points(&batches, &folders, metadata, package);
    } else if folders.forgives_failures() && package.config.objective.is_none() {
        package.add_caveat("its `grader_flags` may accept a solution that fails a case".into());
    }
    hoist_shared_settings(package);
    Ok(())
}

/// The path of each input within `data/`, without `.in`. Other folders than these two hold no
/// cases.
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

/// Moves what the secret groups agree on to the problem, where it holds for new inputs too. Drops
/// the groups if that leaves nothing.
fn hoist_shared_settings(package: &mut Package) {
    /// A group of samples that lacks the setting gets `off`, which outranks the problem's.
    fn hoist<T: Clone + PartialEq>(
        groups: &mut [Group],
        field: fn(&mut Group) -> &mut Option<T>,
        off: T,
    ) -> Option<T> {
        let shared = field(groups.last_mut()?).clone();
        let mut secret = groups.iter_mut().filter(|group| group.name.starts_with("secret"));
        if !secret.all(|group| *field(group) == shared) {
            return None;
        }
        for own in groups.iter_mut().map(field) {
            *own = if *own == shared { None } else { own.take().or(Some(off.clone())) };
        }
        shared
    }
    let Package { config, groups, unsupported, .. } = package;
    config.checker_args = hoist(groups, |group| &mut group.checker_args, Vec::new());
    config.validator_args = hoist(groups, |group| &mut group.validator_args, Vec::new());
    config.absolute_error = hoist(groups, |group| &mut group.absolute_error, Tolerance(None));
    config.relative_error = hoist(groups, |group| &mut group.relative_error, Tolerance(None));
    if groups.iter().all(|group| group.unsupported == groups[0].unsupported) {
        let reasons = Vec::from_iter(groups.iter_mut().map(|group| group.unsupported.take()));
        unsupported.extend(reasons.into_iter().flatten().take(1));
    }
    let is_bare = |group: &Group| {
        Group { name: String::new(), cases: Vec::new(), ..group.clone() } == Group::default()
    };
    if groups.iter().all(is_bare) {
        groups.clear();
    }
}
