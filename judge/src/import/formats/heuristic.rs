//! The `tools/` folder of an AtCoder heuristic contest.

use anyhow::Result;
use judge_core::problem::config::{Config, Objective, Protocol, Size};
use judge_core::util::text;

use super::contents::Package;
use super::tree::{Files, Tree};

pub fn read(tree: &mut Tree) -> Result<Package> {
    let mut tools = Files::new();
    for path in tree.below("").into_iter().filter(|path| !path.starts_with("target/")) {
        tools.extend(tree.bytes(&path)?.map(|bytes| (path, bytes)));
    }
    // A line `Score = N` may hold a cost too, so it says nothing.
    let objective = prints_a_cost(&tools).then_some(Objective::Min);
    let mut package = Package::new("AtCoder heuristic");
    package.config = Config {
        judge: Some("atcoder".into()),
        memory_limit: Some(Size(1 << 30)),
        protocol: Some(Protocol::Ahc),
        objective,
        interactive: tree.position("src/bin/tester.rs").map(|_| true),
        ..Config::default()
    };
    add_cases(tree, &mut package);
    if package.cases.is_empty() {
        package.unsupported.push("make them in in/ with `cargo run -r --bin gen seeds.txt`".into());
    }
    package.add_files("tools", tools);
    let lacking = if objective.is_some() { "`time-limit`" } else { "`time-limit` and `objective`" };
    package.notes.push(format!("set {lacking} in problem.toml, as the statement says"));
    Ok(package)
}

/// The inputs are in `in/`, or in a folder for each kind, such as `inA/`.
fn add_cases(tree: &Tree, package: &mut Package) {
    for folder in tree.children("").into_iter().filter(|folder| holds_inputs(folder)) {
        for file in tree.below(&folder) {
            let path = format!("{folder}/{file}");
            if let Some((stem, input)) = path.strip_suffix(".txt").zip(tree.position(&path)) {
                package.add_case(stem.strip_prefix("in/").unwrap_or(stem), input, None);
            }
        }
    }
}

/// Such as `in`, `inA`, `in2` or `in_large`, but not `include`.
fn holds_inputs(folder: &str) -> bool {
    folder
        .strip_prefix("in")
        .is_some_and(|kind| kind.len() <= 1 || !kind.starts_with(char::is_lowercase))
}

/// Whether the tools' line is `Total Cost = N`, with no score beside it.
fn prints_a_cost(tools: &Files) -> bool {
    let prints = |line: &str| {
        let mut sources = tools.iter().filter(|(path, _)| path.starts_with("src/bin/"));
        sources.any(|(_, source)| text::contains(source, line))
    };
    prints("\"Total Cost = ") && !prints("\"Score = ")
}
