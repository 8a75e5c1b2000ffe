//! Removes the library code that a solution does not reach, down to single methods.
//!
//! `outline` lists what can be removed, `names` resolves paths, `rules` says when an impl or a
//! method is needed, and `reach` marks what is live. They work on names, without types or macro
//! expansion, so they can remove too much. The result then fails to compile, and `restore` finds
//! what the compiler asks for.

mod mentions;
mod names;
mod outline;
mod reach;
mod restore;
mod rules;

use std::collections::BTreeSet;

use super::imports;
use super::syntax::{Source, Tokens};
use super::text::Edits;
use names::Resolver;
pub use outline::outline;
use outline::{Id, Node, NodeKind};

/// Prunes one text. Everything outside of a module is the solution's own, and stays.
pub struct Pruner<'a> {
    source: &'a Source<'a>,
    nodes: &'a [Node<'a>],
    names: Resolver<'a>,
    restored: BTreeSet<Id>,
    live: Vec<bool>,
}

impl<'a> Pruner<'a> {
    /// `nodes` is the outline of `source`.
    pub fn new(source: &'a Source<'a>, nodes: &'a [Node<'a>]) -> Self {
        let names = Resolver::new(nodes);
        let restored = BTreeSet::new();
        let live = reach::live(nodes, &names, &restored);
        Pruner { source, nodes, names, restored, live }
    }

    /// Brings back what best matches the names in each error, and says whether anything did.
    pub fn restore<'e>(&mut self, errors: impl Iterator<Item = &'e BTreeSet<String>>) -> bool {
        let before = self.restored.len();
        for asked in errors.collect::<BTreeSet<_>>() {
            self.restored.extend(restore::best_matches(self.nodes, &self.names, &self.live, asked));
        }
        self.live = reach::live(self.nodes, &self.names, &self.restored);
        self.restored.len() > before
    }

    /// The edits that remove what is dead.
    pub fn edits(&self) -> Edits {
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
            for &id in item.iter().filter(|&&id| self.live[id]) {
                if let NodeKind::Import(leaf) = &self.nodes[id].kind {
                    kept.push(leaf);
                }
            }
            if !kept.is_empty() {
                imports::retain(self.source, tokens, &kept, &mut edits);
            } else if !self.live[item[0]] {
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
