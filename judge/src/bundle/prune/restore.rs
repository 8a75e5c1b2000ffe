//! Finds the removed nodes that the compiler asks for, by the names in an error or a symbol.

use std::collections::BTreeSet;

use super::mentions::{Depth, definitions, impl_headers};
use super::names::Resolver;
use super::outline::{Id, Node, NodeKind};
use crate::bundle::syntax::Token;

/// For each set of names that is `asked` for, the `dead` nodes that have most to do with it.
pub fn best_matches<'a>(
    nodes: &'a [Node<'a>],
    names: &Resolver<'a>,
    dead: impl Iterator<Item = Id>,
    asked: impl Iterator<Item = BTreeSet<String>>,
) -> Vec<Id> {
    let dead =
        Vec::from_iter(dead.map(|id| (id, offered(nodes, names, id), surroundings(nodes, id))));
    let mut best = Vec::new();
    for asked in asked.collect::<BTreeSet<_>>() {
        let count = |words: &BTreeSet<&str>| words.iter().filter(|&&it| asked.contains(it)).count();
        let matching = dead.iter().filter(|(_, offered, _)| count(offered) > 0);
        let scores = Vec::from_iter(
            matching.map(|(id, offered, around)| (count(offered) + count(around), *id)),
        );
        let most = scores.iter().map(|&(score, _)| score).max();
        best.extend(scores.iter().filter(|&&(score, _)| Some(score) == most).map(|&(_, id)| id));
    }
    best
}

/// The names that would be asked for if this node were missing.
fn offered<'a>(nodes: &'a [Node<'a>], names: &Resolver<'a>, id: Id) -> BTreeSet<&'a str> {
    let node = &nodes[id];
    let mut offered = BTreeSet::from_iter(node.name);
    match node.kind {
        NodeKind::TraitImpl => offered.extend(impl_targets(node.own)),
        NodeKind::Opaque | NodeKind::Value | NodeKind::Member { .. } => {
            let parts = names.expansion(id);
            let arguments = if node.name.is_none() { node.arguments() } else { &[] };
            offered.extend(definitions(&parts, arguments, Depth::Nested));
            offered.extend(parts.iter().flat_map(|part| impl_targets(part)));
            offered.extend(arguments.iter().filter_map(Token::word));
        }
        _ => {}
    }
    offered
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
