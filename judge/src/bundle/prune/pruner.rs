//! Keeps track of what lives, and removes the rest from the text.

use std::collections::BTreeSet;

use super::names::Resolver;
use super::outline::{Id, Node, NodeKind};
use super::{reach, restore};
use crate::bundle::imports;
use crate::bundle::syntax::{Source, Tokens};
use crate::bundle::text::Edits;

/// Prunes one text. Everything outside of a module is the solution's own, and stays.
pub struct Pruner<'a> {
    source: &'a Source<'a>,
    pub(super) nodes: &'a [Node<'a>],
    names: Resolver<'a>,
    restored: BTreeSet<Id>,
    pub(super) live: Vec<bool>,
}

impl<'a> Pruner<'a> {
    /// `nodes` is the outline of `source`.
    pub fn new(source: &'a Source<'a>, nodes: &'a [Node<'a>]) -> Self {
        let names = Resolver::new(nodes);
        let restored = BTreeSet::new();
        let live = reach::live(nodes, &names, &restored);
        Pruner { source, nodes, names, restored, live }
    }

    /// Brings back the candidates that best match each set of names, and says whether any did.
    pub(super) fn restore(
        &mut self,
        asked: impl Iterator<Item = BTreeSet<String>>,
        is_candidate: impl Fn(Id) -> bool,
    ) -> bool {
        let dead = (0..self.nodes.len()).filter(|&id| !self.live[id] && is_candidate(id));
        self.revive(restore::best_matches(self.nodes, &self.names, dead, asked))
    }

    /// Brings back all that may act in a live module without a path to it.
    pub(super) fn restore_unnamed(&mut self) -> bool {
        let may_act = |&id: &Id| {
            use NodeKind::{Import, Macro, Opaque, TraitImpl};
            let Node { kind, parent, .. } = &self.nodes[id];
            !self.live[id]
                && self.live[*parent]
                && matches!(kind, Import(_) | Macro | Opaque | TraitImpl)
        };
        self.revive((0..self.nodes.len()).filter(may_act).collect())
    }

    fn revive(&mut self, ids: Vec<Id>) -> bool {
        self.restored.extend(&ids);
        self.live = reach::live(self.nodes, &self.names, &self.restored);
        !ids.is_empty()
    }

    /// The edits that remove what is dead.
    pub fn edits(&self) -> Edits {
        self.keeping(|id| self.live[id])
    }

    /// The edits that remove all other nodes.
    pub(super) fn keeping(&self, is_kept: impl Fn(Id) -> bool) -> Edits {
        let mut edits = Edits::default();
        let ids: Vec<Id> = (0..self.nodes.len()).collect();
        // Where the dead items at the start of a block end.
        let mut block_start = 0;
        // Only the leaves of one `use` make a chunk of several.
        for item in
            ids.chunk_by(|&a, &b| self.nodes[a].tokens.bytes() == self.nodes[b].tokens.bytes())
        {
            let tokens = self.nodes[item[0]].tokens;
            let mut kept = Vec::new();
            for &id in item.iter().filter(|&&id| is_kept(id)) {
                if let NodeKind::Import(leaf) = &self.nodes[id].kind {
                    kept.push(leaf);
                }
            }
            if !kept.is_empty() {
                imports::retain(self.source, tokens, &kept, &mut edits);
            } else if !is_kept(item[0]) {
                let mut bytes = self.source.with_comments(tokens.bytes());
                let text = self.source.text;
                if bytes.start <= block_start || text[..bytes.start].ends_with('{') {
                    bytes.end += usize::from(text[bytes.end..].starts_with("\n\n"));
                    block_start = bytes.end;
                }
                edits.remove(bytes);
            }
        }
        edits
    }
}
