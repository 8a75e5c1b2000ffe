//! Polygon packages.

mod points;
mod xml;

use anyhow::{Context, Result, anyhow};
use judge_core::problem::config::{Check, Config, FileName, Protocol};
use judge_core::problem::helpers::Role;
use judge_core::problem::submissions::Expectation;
use judge_core::problem::verdict::Verdict::{Ac, Mle, Tle};
use judge_core::util::text::{count, escape};
use roxmltree::Node;

use super::contents::Package;
use super::includes::gather;
use super::paths::{file_name, parent, simplify};
use super::tree::{Files, Tree};
use points::Test;
use xml::{all, named, value};

pub fn read(tree: &mut Tree) -> Result<Package> {
    let text = tree.text("problem.xml")?.unwrap_or_default();
    let document = xml::parse(&text).context("problem.xml")?;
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
    points::add_full_marks(testset, &tests, &mut package);
    let has_scorer = !all(problem, "assets/scorer").is_empty();
    points::add_groups(testset, &tests, has_scorer, &mut package)?;
    package.add_unknown_keys("problem.xml", xml::unknown_names(problem));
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
    let sources = all(problem, "assets/solutions/solution/source");
    let mut kinds = sources.iter().filter_map(|source| source.attribute("type"));
    Ok(Config {
        title: name.and_then(|name| name.attribute("value")).map(str::to_owned),
        time_limit: Some(value(testset, "time-limit", "ms")?),
        memory_limit: Some(value(testset, "memory-limit", "B")?),
        check: all(problem, "assets/checker").is_empty().then_some(Check::Tokens),
        interactive: (!all(problem, "assets/interactor").is_empty()).then_some(true),
        protocol: Some(Protocol::Testlib),
        online_judge: Some(true),
        pypy: kinds.any(|kind| kind.contains("pypy3")).then_some(true),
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
            name: package.add_case(file_name(&path), input, answer).name.clone(),
            group: node.and_then(|node| node.attribute("group")),
            points: node.map(|node| xml::points(*node)).transpose()?.flatten().unwrap_or(0.0),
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
            if let Some(kind) = asset.attribute("type").filter(|kind| *kind != "testlib") {
                package.unsupported.push(format!("its {role} is of the type `{kind}`"));
            }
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
        if !all(asset, "extra-tags/extra-tag").is_empty() {
            package.notes.push(format!("what {name} is to get on single groups is not checked"));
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
