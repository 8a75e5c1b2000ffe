//! BAPCtools describes cases in `generators.yaml`, and they need not be in `data/` yet.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use judge_core::util::text::count;
use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::import::formats::contents::Package;
use crate::import::formats::tree::Tree;
use crate::import::formats::yaml::{self, Value};

const FILE: &str = "generators/generators.yaml";

/// A folder or a case. Its other keys come to nothing but files in `data/`.
#[derive(Default, Deserialize)]
struct Entry {
    data: Option<Children>,
    generate: Option<IgnoredAny>,
    copy: Option<IgnoredAny>,
    r#in: Option<IgnoredAny>,
    count: Option<Copies>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected cases and folders")]
enum Children {
    Named(Nodes),
    Numbered(Vec<Nodes>),
}

type Nodes = BTreeMap<Option<Value>, Option<Node>>;

#[derive(Deserialize)]
#[serde(untagged)]
enum Node {
    Entry(Entry),
    Command(IgnoredAny),
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Copies {
    Number(u16),
    Other(IgnoredAny),
}

/// Marks the package as unsupported if it lacks secret cases.
pub fn check_generated(tree: &mut Tree, package: &mut Package) -> Result<()> {
    let top: Entry = yaml::parse_part(&tree.text(FILE)?.unwrap_or_default()).context(FILE)?;
    let described = match &top.data {
        Some(Children::Named(folders)) => {
            folders.get(&Some(Value::Text("secret".into()))).map_or(0, least_cases)
        }
        _ => 0,
    };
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

/// At least this many cases come from a folder or a case.
fn least_cases(node: &Option<Node>) -> usize {
    let entry = match node {
        None => return 0,
        Some(Node::Command(_)) => return 1,
        Some(Node::Entry(entry)) => entry,
    };
    match (&entry.data, &entry.count) {
        (Some(Children::Named(nodes)), _) => nodes.values().map(least_cases).sum(),
        (Some(Children::Numbered(list)), _) => {
            list.iter().flat_map(Nodes::values).map(least_cases).sum()
        }
        _ if entry.generate.or(entry.copy).or(entry.r#in).is_none() => 0,
        (None, Some(Copies::Number(copies))) => usize::from(*copies),
        (None, _) => 1,
    }
}
