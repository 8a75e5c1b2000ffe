//! The text that the pruned one is held against: everything, as far as that compiles in one file.
//!
//! A published crate of which nothing lives is linked as cargo built it. Other dead code may fail
//! to compile too. A function then loses its body, and still has its say in what a call means.
//! Anything else goes.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::outline::{Id, Node, NodeKind};
use super::pruner::Pruner;
use crate::bundle::crates::Crates;
use crate::bundle::diagnostic::CompileError;
use crate::bundle::source::Joined;
use crate::bundle::syntax::{Token, Tokens};
use crate::bundle::text::Edits;

/// A body of any type. If it is ever called, the two programs differ.
const STUB: &str = "{loop{}}";

pub struct Whole<'a> {
    joined: &'a Joined,
    crates: &'a Crates,
    /// The modules that give way to a linked crate, each with that crate.
    linked: BTreeMap<Id, usize>,
    stubbed: BTreeSet<Id>,
    removed: BTreeSet<Id>,
}

impl<'a> Whole<'a> {
    pub fn new(joined: &'a Joined, crates: &'a Crates, pruner: &Pruner) -> Self {
        let mut linked = BTreeMap::new();
        for (id, node) in pruner.nodes.iter().enumerate().filter(|&(id, node)| node.krate == id) {
            let krate = node.name.and_then(|name| joined.libraries.get(name));
            if let Some(&krate) = krate.filter(|&&it| !pruner.live[id] && crates[it].is_published())
            {
                linked.insert(id, krate);
            }
        }
        Self { joined, crates, linked, stubbed: BTreeSet::new(), removed: BTreeSet::new() }
    }

    /// Those, and the crates that could not be inlined.
    pub fn linked_crates(&self) -> BTreeSet<usize> {
        self.linked.values().chain(self.joined.unreadable.keys()).copied().collect()
    }

    pub fn edits(&self, pruner: &Pruner) -> Edits {
        let mut edits = pruner.keeping(|id| pruner.live[id] || !self.removed.contains(&id));
        for (&id, &krate) in self.linked.iter().filter(|&(&id, _)| !pruner.live[id]) {
            edits.replace(pruner.nodes[id].arguments().bytes(), self.crates[krate].reexport());
        }
        for (id, node) in pruner.nodes.iter().enumerate().filter(|&(id, _)| !pruner.live[id]) {
            // Checking bodies takes most of the compiler's time.
            if let Some(body) = body_of(node)
                && (self.stubbed.contains(&id)
                    || is_sealed(body) && body.bytes().len() > STUB.len())
            {
                edits.replace(body.bytes(), STUB);
            }
        }
        edits
    }

    /// Sets aside the dead code that has errors, or else revives what was set aside if live code
    /// asks for it. Says whether either was done.
    pub fn mend(&mut self, errors: &[CompileError], pruner: &mut Pruner) -> bool {
        let (stubbed, removed) = (self.stubbed.clone(), self.removed.len());
        let causes = errors.iter().filter_map(|error| error.cause);
        for byte in causes.filter_map(|(line, column)| self.joined.text.byte_at(line, column)) {
            for id in nodes_at(pruner.nodes, byte).filter(|&id| !pruner.live[id]) {
                let is_in_body =
                    body_of(&pruner.nodes[id]).is_some_and(|it| it.bytes().contains(&byte));
                let may_stub = is_in_body && !stubbed.contains(&id);
                if may_stub { &mut self.stubbed } else { &mut self.removed }.insert(id);
            }
        }
        let asked = errors.iter().map(|error| error.names.clone());
        self.stubbed != stubbed
            || self.removed.len() > removed
            || pruner.restore(asked, |id| self.removed.contains(&id))
    }
}

/// The innermost node at a byte, or for an import the leaves whose paths pass through it.
fn nodes_at(nodes: &[Node], byte: usize) -> impl Iterator<Item = Id> {
    let extent = |node: &Node| -> Range<usize> { node.tokens.bytes() };
    let innermost = nodes.iter().map(extent).rfind(|bytes| bytes.contains(&byte));
    let mut ids =
        Vec::from_iter((0..nodes.len()).filter(|&id| Some(extent(&nodes[id])) == innermost));
    let passes = |id: &Id| match &nodes[*id].kind {
        NodeKind::Import(leaf) => leaf.path.iter().any(|segment| segment.range().contains(&byte)),
        _ => true,
    };
    if ids.iter().any(passes) {
        ids.retain(passes);
    }
    ids.into_iter()
}

/// The body of a function, with its braces, if its callers do not depend on it. They do on that of
/// a `const fn`, and on one that decides the type of an `impl Trait`.
fn body_of<'a>(node: &Node<'a>) -> Option<&'a [Token<'a>]> {
    let (NodeKind::Value | NodeKind::Member { .. }) = node.kind else { return None };
    let (signature, body) = node.tokens.split_at(node.tokens.outer().last()?);
    let (qualifiers, rest) = signature.split_at(signature.until(0, &["fn"]).len());
    let result = &rest[rest.until(0, &["->"]).len()..];
    let is_needed = qualifiers.iter().any(|token| token.text == "const")
        || result.iter().any(|token| token.text == "impl");
    (!rest.is_empty() && body.text(0) == "{" && !is_needed).then_some(body)
}

/// Whether nothing in a body can act outside it. Only an impl, an attribute or a macro can.
fn is_sealed(body: &[Token]) -> bool {
    !(0..body.len()).any(|at| matches!(body[at].text, "impl" | "#") || body.opens_macro_call(at))
}
