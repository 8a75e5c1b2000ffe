//! The submissions of a package, and what `submissions.yaml` expects of them.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail};
use glob::{MatchOptions, Pattern};
use judge_core::problem::submissions::{ANY, CRASHES, Expectation};
use judge_core::problem::verdict::Verdict::{self, Ac, Tle, Wa};
use judge_core::util::text::escape;
use serde::Deserialize;

use super::{Metadata, load, programs_in};
use crate::import::formats::contents::Package;
use crate::import::formats::paths::join;
use crate::import::formats::tree::Tree;
use crate::import::formats::yaml::Words;

const FILE: &str = "submissions/submissions.yaml";
const HARMLESS: &str = "authors language model_solution use_for_time_limit";

/// What is expected of the submissions that a glob matches.
#[derive(Deserialize)]
struct Rule {
    permitted: Option<Words>,
    required: Option<Words>,
    entrypoint: Option<String>,
}

type Rules = BTreeMap<String, Option<Rule>>;

pub fn add_submissions(tree: &mut Tree, metadata: &Metadata, package: &mut Package) -> Result<()> {
    let parsed = load::<Rules>(tree, FILE, HARMLESS)?;
    for key in parsed.unknown_keys {
        package.notes.push(format!("`{key}` in {FILE} is not checked"));
    }
    for folder in tree.children("submissions") {
        for path in programs_in(tree, &join("submissions", &folder)) {
            let name = &path["submissions/".len() + folder.len() + 1..];
            let program = tree.files(&path)?;
            let usual = by_folder(&folder, metadata);
            let mut expectation = by_rules(&parsed.value, &folder, name, usual, package)?;
            if let Some(constant) = metadata.constant_in_program(&program) {
                expectation = Expectation::skipped(format!("it uses the constant {constant}"));
            }
            package.add_submission(&folder, name, program, expectation);
        }
    }
    Ok(())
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

/// A rule under the folder's own name replaces what is usual there. Any other adds to it.
fn by_rules(
    rules: &Rules,
    folder: &str,
    name: &str,
    usual: Option<Expectation>,
    package: &mut Package,
) -> Result<Expectation> {
    let path = join(folder, name);
    let mut applying: Vec<(&String, &Rule)> =
        rules.iter().filter_map(|(glob, rule)| Some((glob, rule.as_ref()?))).collect();
    applying.retain(|(glob, _)| matches(glob, &path) || matches(glob, folder));
    applying.sort_by_key(|(glob, _)| *glob != folder);

    let mut is_stated = usual.is_some();
    let mut expectation = usual.unwrap_or_else(|| Expectation::new(ANY, &[]));
    for (glob, rule) in applying {
        let failure = || format!("{FILE}: `{}`", escape(glob));
        if let Some(permitted) = verdicts(&rule.permitted).with_context(failure)? {
            if glob == folder {
                expectation.permitted = permitted;
            } else {
                expectation.permitted.retain(|verdict| permitted.contains(verdict));
            }
        }
        if let Some(required) = verdicts(&rule.required).with_context(failure)? {
            if glob == folder {
                expectation.required = required;
            } else if !require_too(&mut expectation, required) {
                package.notes.push(format!("what `{glob}` requires of {path} is not checked"));
            }
        }
        if rule.entrypoint.is_some() && !name.contains('.') {
            return Ok(Expectation::skipped("it names an entry point of its own"));
        }
        is_stated |= rule.permitted.is_some() || rule.required.is_some();
    }
    Ok(if !is_stated {
        Expectation::skipped(format!("the package expects nothing of {folder}/"))
    } else if expectation.permitted.is_empty() {
        Expectation::skipped(format!("{FILE} permits it no verdict"))
    } else {
        expectation
    })
}

/// We keep one list of required verdicts, so this fails unless one of the two implies the other.
fn require_too(expectation: &mut Expectation, more: Vec<Verdict>) -> bool {
    let Expectation { permitted, required, .. } = expectation;
    let implies = |one: &[Verdict], other: &[Verdict]| {
        let mut possible = one.iter().filter(|verdict| permitted.contains(verdict));
        other.is_empty() || !one.is_empty() && possible.all(|verdict| other.contains(verdict))
    };
    if implies(required, &more) {
        return true;
    }
    let is_stricter = implies(&more, required);
    if is_stricter {
        *required = more;
    }
    is_stricter
}

fn verdicts(words: &Option<Words>) -> Result<Option<Vec<Verdict>>> {
    let Some(Words(words)) = words else { return Ok(None) };
    let mut verdicts = Vec::new();
    for word in words {
        verdicts.extend(match word.as_str() {
            "AC" => &[Ac],
            "WA" => &[Wa],
            "TLE" => &[Tle],
            "RTE" => CRASHES,
            _ => bail!("`{}` is no verdict; expected AC, WA, TLE or RTE", escape(word)),
        });
    }
    Ok(Some(verdicts))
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
