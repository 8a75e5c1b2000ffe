//! The submissions of a package, and what `submissions.yaml` expects of them.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail, ensure};
use glob::{MatchOptions, Pattern};
use judge_core::problem::submissions::{ANY, CRASHES, Expectation};
use judge_core::problem::verdict::Verdict::{self, Ac, Tle, Wa};
use judge_core::util::text::escape;
use judge_core::view::style::clip;
use serde::Deserialize;

use super::{Metadata, load, programs_in};
use crate::import::formats::contents::Package;
use crate::import::formats::paths::join;
use crate::import::formats::tree::Tree;
use crate::import::formats::yaml::Words;

const FILE: &str = "submissions/submissions.yaml";
const HARMLESS: &str = "authors language model_solution use_for_time_limit";
const LONGEST_GLOB: usize = 1000;
/// Each pair of braces multiplies them.
const MOST_ALTERNATIVES: usize = 1000;

/// What is expected of the submissions that a glob matches.
#[derive(Deserialize)]
struct Rule {
    permitted: Option<Words>,
    required: Option<Words>,
    entrypoint: Option<String>,
}

/// Such as `accepted/{a,b}.*`.
struct Glob {
    text: String,
    alternatives: Vec<Pattern>,
}

pub fn add_submissions(tree: &mut Tree, metadata: &Metadata, package: &mut Package) -> Result<()> {
    let parsed = load::<BTreeMap<String, Option<Rule>>>(tree, FILE, HARMLESS)?;
    for key in parsed.unknown_keys {
        package.notes.push(format!("`{key}` in {FILE} is not checked"));
    }
    let mut rules = Vec::new();
    for (text, rule) in parsed.value {
        let place = format!("{FILE}: `{}`", clip(&text, 60));
        let glob = Glob::parse(text).context(place)?;
        rules.extend(rule.map(|rule| (glob, rule)));
    }
    for folder in tree.children("submissions") {
        for path in programs_in(tree, &join("submissions", &folder)) {
            let name = &path["submissions/".len() + folder.len() + 1..];
            let program = tree.files(&path)?;
            let usual = by_folder(&folder, metadata);
            let mut expectation = by_rules(&rules, &folder, name, usual, package)?;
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
    rules: &[(Glob, Rule)],
    folder: &str,
    name: &str,
    usual: Option<Expectation>,
    package: &mut Package,
) -> Result<Expectation> {
    let path = join(folder, name);
    let applying = rules.iter().filter(|(glob, _)| glob.matches(&path) || glob.matches(folder));
    let mut applying = Vec::from_iter(applying.map(|(glob, rule)| (&glob.text, rule)));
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

impl Glob {
    fn parse(text: String) -> Result<Self> {
        ensure!(text.len() <= LONGEST_GLOB, "it is over {LONGEST_GLOB} bytes; split it");
        let (mut starts, mut rest) = (vec![String::new()], text.as_str());
        while let Some((before, inside)) = rest.split_once('{') {
            let (choices, after) = inside.split_once('}').context("it lacks a `}`")?;
            ensure!(!choices.contains('{'), "its braces are nested; write the choices out");
            let count = starts.len() * choices.split(',').count();
            ensure!(count <= MOST_ALTERNATIVES, "it has over {MOST_ALTERNATIVES} alternatives");
            let with = |choice| starts.iter().map(move |start| format!("{start}{before}{choice}"));
            (starts, rest) = (choices.split(',').flat_map(with).collect(), after);
        }
        let patterns = starts.into_iter().map(|start| Pattern::new(&(start + rest)));
        Ok(Self { alternatives: patterns.collect::<Result<_, _>>()?, text })
    }

    fn matches(&self, path: &str) -> bool {
        let options = MatchOptions { require_literal_separator: true, ..MatchOptions::new() };
        self.alternatives.iter().any(|pattern| pattern.matches_with(path, options))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn braces_match_one_choice_from_each_pair(
            pairs in prop::collection::vec(prop::collection::btree_set("[a-c]", 1..3), 1..7),
            path in "[a-c]{1,6}",
        ) {
            let braces = pairs.iter().map(|pair| format!("{{{}}}", Vec::from_iter(pair.clone()).join(",")));
            let is_chosen = path.len() == pairs.len()
                && path.chars().zip(&pairs).all(|(letter, pair)| pair.contains(&letter.to_string()));
            prop_assert_eq!(Glob::parse(braces.collect()).unwrap().matches(&path), is_chosen);
        }
    }

    #[test]
    fn a_glob_that_is_too_much_or_broken_is_refused() {
        for text in ["{a,b}".repeat(10), "a".repeat(1001), "{a,{b,c}}".into(), "{a".into()] {
            assert!(Glob::parse(text).is_err());
        }
        assert!(Glob::parse("{a,b}".repeat(9)).unwrap().matches("abababbba"));
    }
}
