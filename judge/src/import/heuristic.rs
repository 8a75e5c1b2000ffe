//! The `tools/` folder of an AtCoder heuristic contest.

use anyhow::Result;

use super::contents::Package;
use super::tree::{Files, Tree};
use crate::problem::config::{Config, Objective, Protocol, Size};

pub fn read(tree: &mut Tree) -> Result<Package> {
    let mut package = Package::new("AtCoder heuristic");
    package.config = Config {
        judge: Some("atcoder".into()),
        memory_limit: Some(Size(1 << 30)),
        protocol: Some(Protocol::Ahc),
        objective: Some(Objective::Max),
        interactive: tree.position("src/bin/tester.rs").map(|_| true),
        ..Config::default()
    };
    for file in tree.below("in") {
        if let Some((stem, input)) =
            file.strip_suffix(".txt").zip(tree.position(&format!("in/{file}")))
        {
            package.add_case(stem, input, None);
        }
    }
    if package.cases.is_empty() {
        package.unsupported.push("make them in in/ with `cargo run -r --bin gen seeds.txt`".into());
    }
    let mut tools = Files::new();
    for path in tree.below("").into_iter().filter(|path| !path.starts_with("target/")) {
        tools.extend(tree.bytes(&path)?.map(|bytes| (path, bytes)));
    }
    package.add_files("tools", tools);
    let note = "check `objective = \"max\"` against the statement, and set its `time-limit`: the \
                tools give neither";
    package.notes.push(note.into());
    Ok(package)
}
