//! The groups of a testset, and what its tests are worth.

use anyhow::Result;
use judge_core::problem::config::Group;
use judge_core::util::text;
use roxmltree::Node;

use super::xml::{all, named, points};
use crate::import::formats::contents::Package;

/// A test that the package holds.
pub struct Test<'a> {
    pub name: String,
    pub group: Option<&'a str>,
    pub points: f64,
}

/// Makes a group of each subtask. A scorer is a program that counts the points in its own way.
pub fn add_groups(
    testset: Node,
    tests: &[Test],
    has_scorer: bool,
    package: &mut Package,
) -> Result<()> {
    let declared = all(testset, "groups/group");
    let validators_ask = mentions(package, "validators/", ".group()");
    let mut is_all_or_nothing = tests.iter().all(|test| test.group.is_some() || test.points == 0.0);

    let names = group_names(tests);
    for &name in &names {
        let points = group_points(name, &declared, tests)?;
        let group = named(&declared, name);
        let policy = group.and_then(|group| group.attribute("points-policy"));
        if points.is_some() && policy != Some("complete-group") {
            is_all_or_nothing = false;
        }
        let dependencies =
            group.into_iter().flat_map(|group| all(group, "dependencies/dependency"));
        let required = dependencies.filter_map(|other| other.attribute("group"));
        let required =
            Vec::from_iter(required.filter(|other| names.contains(other)).map(str::to_owned));
        let members = tests.iter().filter(|test| test.group == Some(name));
        package.groups.push(Group {
            name: name.to_owned(),
            points,
            cases: members.map(|test| test.name.clone()).collect(),
            requires: Some(required).filter(|required| !required.is_empty()),
            validator_args: validators_ask.then(|| vec!["--group".to_owned(), name.to_owned()]),
            ..Group::default()
        });
    }

    if has_scorer || !is_all_or_nothing {
        package.leave_out_points();
    }
    if judge_mentions(package, ".group()") {
        package.unsupported.push("its checker or interactor asks for the group of a test".into());
    }
    Ok(())
}

/// Records the points with which `quitp` gives each test full marks.
pub fn add_full_marks(testset: Node, tests: &[Test], package: &mut Package) {
    if !judge_mentions(package, "quitp") && !judge_mentions(package, "points") {
        return;
    }
    let setting = testset
        .parent()
        .and_then(|judging| judging.attribute("treat-points-from-checker-as-percent"));
    // Where no test states points, it is unknown what the checker's are out of.
    let has_points = tests.iter().any(|test| test.points > 0.0);
    for test in tests {
        let points = if setting == Some("true") { 100.0 } else { test.points };
        if points > 0.0 || has_points && !has_group_points(testset, test) {
            package.full_marks.insert(test.name.clone(), points);
        }
    }
}

/// Whether its group states points, which its tests then need not.
fn has_group_points(testset: Node, test: &Test) -> bool {
    let group = test.group.and_then(|name| named(&all(testset, "groups/group"), name));
    group.is_some_and(|group| points(group).is_ok_and(|points| points > Some(0.0)))
}

/// The groups that have tests, in the order of their first.
fn group_names<'a>(tests: &[Test<'a>]) -> Vec<&'a str> {
    let mut names = Vec::new();
    for name in tests.iter().filter_map(|test| test.group) {
        if !names.contains(&name) {
            names.push(name);
        }
    }
    names
}

/// The points that a group states, or else the sum of its tests'. `None` if there are none.
fn group_points(name: &str, declared: &[Node], tests: &[Test]) -> Result<Option<f64>> {
    let stated = match named(declared, name) {
        Some(group) => points(group)?,
        None => None,
    };
    let own_tests = tests.iter().filter(|test| test.group == Some(name));
    let total = stated.unwrap_or_else(|| own_tests.map(|test| test.points).sum());
    Ok((total > 0.0).then_some(total))
}

fn judge_mentions(package: &Package, code: &str) -> bool {
    mentions(package, "checker/", code) || mentions(package, "interactor/", code)
}

/// Whether a program in this folder has this code, outside testlib itself.
fn mentions(package: &Package, folder: &str, code: &str) -> bool {
    let is_own = |path: &String| path.starts_with(folder) && !path.ends_with("testlib.h");
    let mut sources = package.files.iter().filter(|(path, _)| is_own(path));
    sources.any(|(_, source)| text::contains(source, code))
}
