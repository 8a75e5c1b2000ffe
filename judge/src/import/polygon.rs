//! Polygon packages.

use std::collections::BTreeSet;
use std::str::FromStr;

use anyhow::{Context, Result, anyhow};
use roxmltree::{Document, Node};

use super::contents::Package;
use super::includes::gather;
use super::paths::{file_name, parent, simplify};
use super::tree::{Files, Tree};
use crate::problem::config::{Check, Config, FileName, Group, Protocol};
use crate::problem::helpers::Role;
use crate::problem::submissions::Expectation;
use crate::problem::verdict::Verdict::{Ac, Mle, Tle};
use crate::util::text::{count, escape};

/// A test that the package holds.
struct Test<'a> {
    name: String,
    group: Option<&'a str>,
    points: f64,
}

pub fn read(tree: &mut Tree) -> Result<Package> {
    let text = tree.text("problem.xml")?.unwrap_or_default();
    let document = Document::parse(&text).context("problem.xml")?;
    read_problem(tree, document.root_element()).context("problem.xml")
}

fn read_problem(tree: &mut Tree, problem: Node) -> Result<Package> {
    let mut package = Package::new("Polygon");
    let testsets = all(problem, "judging/testset");
    let main = named(&testsets, "tests").or(testsets.first().copied());
    let testset = main.context("it has no <testset> in <judging>")?;
    for other in testsets.iter().filter(|other| **other != testset) {
        let name = other.attribute("name").unwrap_or_default();
        package.notes.push(format!("the testset `{name}` is left out"));
    }
    package.config = config(problem, testset)?;
    if testset
        .parent()
        .and_then(|judging| judging.attribute("run-count"))
        .is_some_and(|runs| runs != "1")
    {
        package.unsupported.push("it runs a solution more than once on each test".into());
    }
    let assets = all(problem, "files/resources/file/assets/asset");
    if assets.iter().any(|asset| asset.attribute("name") == Some("solution")) {
        package.unsupported.push("it compiles a grader with each solution".into());
    }
    let tests = add_tests(tree, testset, &mut package)?;
    add_programs(tree, problem, &mut package)?;
    add_groups(testset, &tests, &mut package)?;
    Ok(package)
}

fn config(problem: Node, testset: Node) -> Result<Config> {
    let names = all(problem, "names/name");
    let name =
        names.iter().find(|name| name.attribute("language") == Some("english")).or(names.first());
    let file = |key| {
        let name = testset.parent().and_then(|judging| judging.attribute(key));
        let name = name.filter(|name| !matches!(*name, "" | "stdin" | "stdout"));
        let name = name.map(|name| FileName::try_from(name.to_owned())).transpose();
        name.map_err(|cause| anyhow!("`{key}`: {cause}"))
    };
    Ok(Config {
        title: name.and_then(|name| name.attribute("value")).map(str::to_owned),
        time_limit: Some(value(testset, "time-limit", "ms")?),
        memory_limit: Some(value(testset, "memory-limit", "B")?),
        check: all(problem, "assets/checker").is_empty().then_some(Check::Tokens),
        interactive: (!all(problem, "assets/interactor").is_empty()).then_some(true),
        protocol: Some(Protocol::Testlib),
        input_file: file("input-file")?,
        output_file: file("output-file")?,
        ..Config::default()
    })
}

fn add_tests<'a>(
    tree: &Tree,
    testset: Node<'a, 'a>,
    package: &mut Package,
) -> Result<Vec<Test<'a>>> {
    let inputs: String = value(testset, "input-path-pattern", "")?;
    let answers: String = value(testset, "answer-path-pattern", "")?;
    let total: u16 = value(testset, "test-count", "")?;
    let nodes = all(testset, "tests/test");
    let mut tests = Vec::new();
    for number in 1..=usize::from(total) {
        let path = numbered(&inputs, number)?;
        let answer = tree.position(&numbered(&answers, number)?);
        let is_whole = answer.is_some() || package.config.interactive.is_some();
        let Some(input) = tree.position(&path) else { continue };
        if !is_whole {
            continue;
        }
        let node = nodes.get(number - 1);
        tests.push(Test {
            name: package.add_case(file_name(&path), input, answer),
            group: node.and_then(|node| node.attribute("group")),
            points: node.map(|node| points(*node)).transpose()?.flatten().unwrap_or(0.0),
        });
    }
    if let missing @ 1.. = usize::from(total) - tests.len() {
        package.unsupported.push(format!(
            "it lacks the input or the answer of {}; run its doall.sh or download the full \
             package, and import it again with --settings",
            count(missing, "test")
        ));
    }
    Ok(tests)
}

/// Fills in a pattern such as `tests/%02d`.
fn numbered(pattern: &str, number: usize) -> Result<String> {
    let filled = pattern.split_once('%').and_then(|(before, rest)| {
        let (width, after) = rest.split_once('d')?;
        let width: u8 = if width.is_empty() { 0 } else { width.parse().ok()? };
        Some(format!("{before}{number:00$}{after}", usize::from(width)))
    });
    filled.with_context(|| format!("`{}` is no pattern such as tests/%02d", escape(pattern)))
}

fn add_programs(tree: &mut Tree, problem: Node, package: &mut Package) -> Result<()> {
    for role in [Role::Checker, Role::Interactor] {
        if let Some(&asset) = all(problem, &format!("assets/{role}")).first() {
            package.add_helper(role, program(tree, asset)?.1);
        }
    }
    for asset in all(problem, "assets/validators/validator") {
        let (name, files) = program(tree, asset)?;
        package.add_validator(&name, files);
    }
    for asset in all(problem, "assets/solutions/solution") {
        let (name, files) = program(tree, asset)?;
        let (folder, mut expectation) = by_tag(asset.attribute("tag").unwrap_or_default());
        let mut kinds =
            all(asset, "source").into_iter().filter_map(|source| source.attribute("type"));
        if kinds.any(|kind| kind == "python.2" || kind.contains("pypy2")) {
            expectation = Expectation::skipped("it is in Python 2");
        }
        package.add_submission(folder, &name, files, expectation);
    }
    Ok(())
}

/// The name of an asset's source, and the files that it needs.
fn program(tree: &mut Tree, asset: Node) -> Result<(String, Files)> {
    let path = all(asset, "source").first().and_then(|source| simplify(source.attribute("path")?));
    let path = path
        .with_context(|| format!("<{}> names no source in the package", asset.tag_name().name()))?;
    let name = file_name(&path);
    Ok((name.to_owned(), gather(tree, parent(&path), name, &["files"])?))
}

/// The folder of a solution, and what is expected of it.
fn by_tag(tag: &str) -> (&'static str, Expectation) {
    let usual = |folder| (folder, Expectation::of_folder(folder).unwrap_or_default());
    match tag {
        "main" | "accepted" => usual("accepted"),
        "wrong-answer" | "presentation-error" => usual("wrong_answer"),
        "time-limit-exceeded" => usual("time_limit_exceeded"),
        "rejected" => usual("rejected"),
        "memory-limit-exceeded" => ("run_time_error", Expectation::new(&[Ac, Mle], &[Mle])),
        "time-limit-exceeded-or-accepted" => ("", Expectation::new(&[Ac, Tle], &[])),
        "time-limit-exceeded-or-memory-limit-exceeded" => {
            ("brute_force", Expectation::new(&[Ac, Tle, Mle], &[Tle, Mle]))
        }
        _ => ("", Expectation::skipped(format!("its tag is `{tag}`"))),
    }
}

/// Makes a group of each subtask, which holds its own tests and those that it depends on.
fn add_groups(testset: Node, tests: &[Test], package: &mut Package) -> Result<()> {
    let declared = all(testset, "groups/group");
    let validators_ask = asks_for_group(package, "validators/");
    let mut is_all_or_nothing = tests.iter().all(|test| test.group.is_some() || test.points == 0.0);

    for name in group_names(tests) {
        let points = group_points(name, &declared, tests)?;
        let policy = named(&declared, name).and_then(|group| group.attribute("points-policy"));
        if points.is_some() && policy != Some("complete-group") {
            is_all_or_nothing = false;
        }
        let needed = with_dependencies(name, &declared);
        let members =
            tests.iter().filter(|test| test.group.is_some_and(|own| needed.contains(&own)));
        package.groups.push(Group {
            name: name.to_owned(),
            points,
            cases: members.map(|test| test.name.clone()).collect(),
            validator_args: validators_ask.then(|| vec!["--group".to_owned(), name.to_owned()]),
            ..Group::default()
        });
    }

    if !is_all_or_nothing {
        package.leave_out_points();
    }
    if asks_for_group(package, "checker/") || asks_for_group(package, "interactor/") {
        package.unsupported.push("its checker or interactor asks for the group of a test".into());
    }
    Ok(())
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

/// A group, and all that it depends on, directly or not.
fn with_dependencies<'a>(name: &'a str, declared: &[Node<'a, 'a>]) -> BTreeSet<&'a str> {
    let mut needed = BTreeSet::new();
    let mut pending = vec![name];
    while let Some(name) = pending.pop() {
        if needed.insert(name)
            && let Some(group) = named(declared, name)
        {
            let dependencies = all(group, "dependencies/dependency");
            pending.extend(dependencies.iter().filter_map(|other| other.attribute("group")));
        }
    }
    needed
}

/// The element whose `name` is this.
fn named<'a, 'b>(nodes: &[Node<'a, 'b>], name: &str) -> Option<Node<'a, 'b>> {
    nodes.iter().copied().find(|node| node.attribute("name") == Some(name))
}

/// Whether a program in this folder calls testlib's `group()`.
fn asks_for_group(package: &Package, folder: &str) -> bool {
    let is_own = |path: &String| path.starts_with(folder) && !path.ends_with("testlib.h");
    let mut sources = package.files.iter().filter(|(path, _)| is_own(path));
    sources.any(|(_, source)| memchr::memmem::find(source, b".group()").is_some())
}

fn points(node: Node) -> Result<Option<f64>> {
    let parse = |text: &str| {
        let points = text.parse().ok().filter(|points: &f64| (0.0..1e12).contains(points));
        points.with_context(|| format!("`points` cannot be `{}`", escape(text)))
    };
    node.attribute("points").map(parse).transpose()
}

/// The elements at a path such as `assets/checker`.
fn all<'a>(node: Node<'a, 'a>, path: &str) -> Vec<Node<'a, 'a>> {
    let mut nodes = vec![node];
    for tag in path.split('/') {
        nodes =
            nodes.iter().flat_map(Node::children).filter(|child| child.has_tag_name(tag)).collect();
    }
    nodes
}

/// The text of an element, parsed with `unit` after it.
fn value<T: FromStr>(node: Node, tag: &str, unit: &str) -> Result<T> {
    let text = all(node, tag).first().and_then(Node::text);
    let text = text.with_context(|| format!("<{tag}> is missing"))?.trim();
    format!("{text}{unit}").parse().map_err(|_| anyhow!("<{tag}> cannot be `{}`", escape(text)))
}
