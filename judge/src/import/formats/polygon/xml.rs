//! Finds things in `problem.xml`, and what in it we do not know.

use std::str::FromStr;
use std::thread;

use anyhow::{Context, Result, anyhow, ensure};
use judge_core::util::text::escape;
use roxmltree::{Document, Node, ParsingOptions};

/// Elements, and the texts between them. That is enough for 9,000 tests.
const MOST_NODES: u32 = 20_000;
const MOST_LEVELS: usize = 32;
/// The parser recurses, and every node may be a level.
const STACK: usize = 256 << 20;

/// The elements that we read, each with its attributes that we read or know to bear on no verdict.
const KNOWN: [(&str, &str); 23] = [
    ("problem", "revision short-name url"),
    (
        "judging",
        "cpu-name cpu-speed input-file output-file run-count treat-points-from-checker-as-percent",
    ),
    ("testset", "name"),
    ("time-limit", ""),
    ("memory-limit", ""),
    ("test-count", ""),
    ("input-path-pattern", ""),
    ("output-path-pattern", ""),
    ("answer-path-pattern", ""),
    ("tests", ""),
    ("test", "cmd description from-file group method points sample verdict"),
    ("groups", ""),
    ("group", "feedback-policy name points points-policy"),
    ("dependencies", ""),
    ("dependency", "group"),
    ("assets", ""),
    ("checker", "name type"),
    ("interactor", ""),
    ("validators", ""),
    ("validator", ""),
    ("solutions", ""),
    ("solution", "note tag"),
    ("source", "path type"),
];

/// The elements in which nothing unread can bear on a verdict. `runs` goes with `run-count`.
const PASSED_OVER: &str = "names statements tutorials documents materials tags properties files \
    stresses programs binary copy runs extra-tags";

pub fn parse(text: &str) -> Result<Document<'_>> {
    let parse = || {
        let options = ParsingOptions { nodes_limit: MOST_NODES, ..ParsingOptions::default() };
        Document::parse_with_options(text, options)
    };
    let document = thread::scope(|scope| {
        let parser = thread::Builder::new().stack_size(STACK).spawn_scoped(scope, parse)?;
        anyhow::Ok(parser.join().expect("the parser does not panic")?)
    })?;
    let is_too_deep = |node: Node| node.ancestors().nth(MOST_LEVELS + 1).is_some();
    ensure!(!document.descendants().any(is_too_deep), "it nests over {MOST_LEVELS} levels deep");
    Ok(document)
}

/// The elements and attributes in and below a node that we do not know.
pub fn unknown_names(node: Node) -> Vec<String> {
    let tag = node.tag_name().name();
    let lists = |names: &str, name: &str| names.split(' ').any(|known| known == name);
    if lists(PASSED_OVER, tag) {
        return Vec::new();
    }
    let Some((_, attributes)) = KNOWN.iter().find(|(known, _)| *known == tag) else {
        return vec![format!("<{tag}>")];
    };
    let unknown = node.attributes().filter(|attribute| !lists(attributes, attribute.name()));
    let mut names =
        Vec::from_iter(unknown.map(|attribute| format!("<{tag} {}>", attribute.name())));
    names.extend(node.children().filter(Node::is_element).flat_map(unknown_names));
    names
}

/// The element whose `name` is this.
pub fn named<'a, 'b>(nodes: &[Node<'a, 'b>], name: &str) -> Option<Node<'a, 'b>> {
    nodes.iter().copied().find(|node| node.attribute("name") == Some(name))
}

pub fn points(node: Node) -> Result<Option<f64>> {
    let parse = |text: &str| {
        let points = text.parse().ok().filter(|points: &f64| (0.0..1e12).contains(points));
        points.with_context(|| format!("`points` cannot be `{}`", escape(text)))
    };
    node.attribute("points").map(parse).transpose()
}

/// The elements at a path such as `assets/checker`.
pub fn all<'a>(node: Node<'a, 'a>, path: &str) -> Vec<Node<'a, 'a>> {
    let mut nodes = vec![node];
    for tag in path.split('/') {
        nodes =
            nodes.iter().flat_map(Node::children).filter(|child| child.has_tag_name(tag)).collect();
    }
    nodes
}

/// The text of an element, parsed with `unit` after it.
pub fn value<T: FromStr>(node: Node, tag: &str, unit: &str) -> Result<T> {
    let text = all(node, tag).first().and_then(Node::text);
    let text = text.with_context(|| format!("<{tag}> is missing"))?.trim();
    format!("{text}{unit}").parse().map_err(|_| anyhow!("<{tag}> cannot be `{}`", escape(text)))
}
