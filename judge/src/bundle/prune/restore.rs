//! Finds the removed nodes that a compile error asks for.

use std::collections::BTreeSet;

use super::mentions::{Depth, definitions, impl_headers};
use super::names::Resolver;
use super::outline::{Id, Node, NodeKind};
use crate::bundle::syntax::Token;

/// The dead nodes that have most to do with the `asked` names of one error.
pub fn best_matches<'a>(
    nodes: &'a [Node<'a>],
    names: &Resolver<'a>,
    live: &[bool],
    asked: &BTreeSet<String>,
) -> Vec<Id> {
    let count = |words: BTreeSet<&str>| words.iter().filter(|&&word| asked.contains(word)).count();
    let mut best = Vec::new();
    let mut best_score = 0;
    for id in (0..nodes.len()).filter(|&id| !live[id]) {
        let matches = count(offered(nodes, names, id));
        if matches == 0 {
            continue;
        }
        let score = matches + count(surroundings(nodes, id));
        if score > best_score {
            best_score = score;
            best.clear();
        }
        if score == best_score {
            best.push(id);
        }
    }
    best
}

/// The names that an error would quote if this node were missing.
fn offered<'a>(nodes: &'a [Node<'a>], names: &Resolver<'a>, id: Id) -> BTreeSet<&'a str> {
    let node = &nodes[id];
    match node.kind {
        NodeKind::TraitImpl => impl_targets(node.own),
        NodeKind::Opaque => {
            let parts = names.expansion(id);
            let mut offered = definitions(&parts, node.arguments(), Depth::Nested);
            offered.extend(parts.iter().flat_map(|part| impl_targets(part)));
            offered.extend(node.arguments().iter().filter_map(Token::word));
            offered
        }
        _ => node.name.into_iter().collect(),
    }
}

/// The names that tell a node from its namesakes: its module's, or for a member its type's.
fn surroundings<'a>(nodes: &[Node<'a>], id: Id) -> BTreeSet<&'a str> {
    match nodes[id].kind {
        NodeKind::Member { owner } => {
            let mut names = impl_targets(nodes[owner].own);
            names.extend(nodes[owner].name);
            names
        }
        _ => nodes[nodes[id].parent].name.into_iter().collect(),
    }
}

/// The names of the traits and types that the impls among `tokens` are for.
fn impl_targets<'a>(tokens: &[Token<'a>]) -> BTreeSet<&'a str> {
    let paths = impl_headers(tokens).into_iter().flat_map(|header| header.paths);
    paths.filter_map(|mut path| path.pop()).filter(|&name| name != "for").collect()
}
