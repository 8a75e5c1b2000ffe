//! The validators and the submissions of a package.

use std::path::Path;

use anyhow::{Context, Result, bail};
use glob::{MatchOptions, Pattern};
use yaml_rust2::Yaml;

use super::{Metadata, load};
use crate::import::contents::Package;
use crate::import::paths::join;
use crate::import::tree::{Files, Tree};
use crate::import::yaml;
use crate::problem::helpers::{Role, is_no_program};
use crate::problem::submissions::{ANY, CRASHES, Expectation};
use crate::problem::verdict::Verdict::{self, Ac, Tle, Wa};
use crate::util::text::escape;

const EXPECTATIONS: &str = "submissions/submissions.yaml";

/// Adds the checker or the interactor, and returns whether the package has one.
pub fn add_output_validator(
    tree: &mut Tree,
    metadata: &Metadata,
    package: &mut Package,
) -> Result<bool> {
    let role = if metadata.is_interactive { Role::Interactor } else { Role::Checker };
    let mut found = programs_in(tree, "output_validators");
    if tree.has_folder("output_validator") {
        found = vec!["output_validator".into()];
    } else if metadata.is_legacy && !metadata.is_custom && !found.is_empty() {
        found.clear();
        package.notes.push(
            "output_validators/ is not used: problem.yaml does not say `validation: custom`".into(),
        );
    }
    let Some(mut path) = found.pop() else {
        if metadata.is_custom {
            package.unsupported.push(format!("it needs a {role}, and has no output validator"));
        }
        return Ok(metadata.is_custom);
    };
    if !found.is_empty() {
        package.unsupported.push("it has several output validators".into());
    }
    while let [only] = &tree.children(&path)[..] {
        path = join(&path, only);
    }
    let program = tree.files(&path)?;
    if let Some(constant) = constant_in(&program, metadata) {
        package.unsupported.push(format!("its {role} uses the constant {constant}"));
    }
    package.add_helper(role, program);
    Ok(true)
}

pub fn add_input_validators(
    tree: &mut Tree,
    metadata: &Metadata,
    package: &mut Package,
) -> Result<()> {
    for folder in ["input_validators", "input_format_validators"] {
        for path in programs_in(tree, folder) {
            let name = &path[folder.len() + 1..];
            let program = tree.files(&path)?;
            match constant_in(&program, metadata) {
                None => package.add_validator(name, program),
                Some(constant) => package.notes.push(format!(
                    "the validator {name} is left out: it uses the constant {constant}"
                )),
            }
        }
    }
    Ok(())
}

pub fn add_submissions(tree: &mut Tree, metadata: &Metadata, package: &mut Package) -> Result<()> {
    let overrides = load(tree, EXPECTATIONS)?;
    for folder in tree.children("submissions") {
        for path in programs_in(tree, &join("submissions", &folder)) {
            let inside = &path["submissions/".len()..];
            let program = tree.files(&path)?;
            let mut expectation = by_folder(&folder, metadata);
            for (glob, rule) in yaml::entries(&overrides) {
                if matches(&glob, inside) || matches(&glob, &folder) {
                    apply(rule, inside, &mut expectation, package)
                        .with_context(|| format!("{EXPECTATIONS}: `{}`", escape(&glob)))?;
                }
            }
            let expectation = match (constant_in(&program, metadata), expectation) {
                (Some(constant), _) => {
                    Expectation::skipped(format!("it uses the constant {constant}"))
                }
                (None, None) => {
                    Expectation::skipped(format!("the package expects nothing of {folder}/"))
                }
                (None, Some(expectation)) => expectation,
            };
            package.add_submission(&folder, &inside[folder.len() + 1..], program, expectation);
        }
    }
    Ok(())
}

/// The paths of the files and folders in a folder that are programs.
fn programs_in(tree: &Tree, folder: &str) -> Vec<String> {
    let paths = tree.children(folder).into_iter().map(|name| join(folder, &name));
    let is_file = |path: &str| path.contains('.') && !is_no_program(Path::new(path));
    paths.filter(|path| tree.has_folder(path) || is_file(path)).collect()
}

fn constant_in(program: &Files, metadata: &Metadata) -> Option<String> {
    program.values().find_map(|bytes| metadata.constant_in(bytes))
}

/// The legacy format also lets a submission fail in ways that it ranks as milder.
fn by_folder(folder: &str, metadata: &Metadata) -> Option<Expectation> {
    match folder {
        "time_limit_exceeded" if metadata.is_legacy => {
            Some(Expectation::new(&[Ac, Wa, Tle], &[Tle]))
        }
        "run_time_error" if metadata.is_legacy => Some(Expectation::new(ANY, CRASHES)),
        _ => Expectation::of_folder(folder),
    }
}

/// Applies one entry of `submissions.yaml`.
fn apply(
    rule: &Yaml,
    submission: &str,
    expectation: &mut Option<Expectation>,
    package: &mut Package,
) -> Result<()> {
    for (key, _) in yaml::entries(rule) {
        let unbound = || Expectation::new(ANY, &[]);
        match key.as_str() {
            "permitted" => {
                expectation.get_or_insert_with(unbound).permitted = verdicts(rule, &key)?
            }
            "required" => expectation.get_or_insert_with(unbound).required = verdicts(rule, &key)?,
            "entrypoint" if !submission.contains('.') => {
                expectation.get_or_insert_with(unbound).skip =
                    Some("it names an entry point of its own".into());
            }
            "authors" | "language" | "entrypoint" | "model_solution" | "use_for_time_limit" => {}
            _ => package.notes.push(format!("what `{key}` expects of {submission} is not checked")),
        }
    }
    Ok(())
}

fn verdicts(rule: &Yaml, key: &str) -> Result<Vec<Verdict>> {
    let mut verdicts = Vec::new();
    for word in yaml::words(rule, key)?.unwrap_or_default() {
        verdicts.extend(match word.as_str() {
            "AC" => &[Ac],
            "WA" => &[Wa],
            "TLE" => &[Tle],
            "RTE" => CRASHES,
            _ => bail!("`{}` is no verdict; expected AC, WA, TLE or RTE", escape(word)),
        });
    }
    if verdicts.is_empty() && key == "permitted" {
        bail!("`permitted` is empty");
    }
    Ok(verdicts)
}

/// Matches a glob that may hold alternatives, as in `accepted/{a,b}.*`.
fn matches(glob: &str, path: &str) -> bool {
    let braces =
        glob.split_once('{').and_then(|(before, rest)| Some((before, rest.split_once('}')?)));
    match braces {
        // Each pair of braces multiplies the work.
        Some((before, (choices, after))) if glob.matches('{').count() <= 4 => {
            choices.split(',').any(|choice| matches(&format!("{before}{choice}{after}"), path))
        }
        _ => {
            let options = MatchOptions { require_literal_separator: true, ..MatchOptions::new() };
            Pattern::new(glob).is_ok_and(|pattern| pattern.matches_with(path, options))
        }
    }
}
