//! Removes the library code that a solution does not reach.
//!
//! This works on names, without types or macro expansion, so it can be wrong. The caller compiles
//! the result, and falls back to a gentler pruning if that fails.

mod mentions;
mod names;
mod outline;
mod reach;

use anyhow::Result;

use super::imports;
use super::syntax::{Edits, Source, Tokens};
use outline::Kind;

#[derive(Clone, Copy, PartialEq)]
pub enum Pruning {
    /// Keep the items that are reached.
    Items,
    /// Keep the whole of each module that is reached.
    Modules,
    /// Keep everything.
    Off,
}

/// Everything outside of a module is the solution's own, and stays.
pub fn prune(text: &str, pruning: Pruning) -> Result<String> {
    if pruning == Pruning::Off {
        return Ok(text.to_owned());
    }
    let source = Source::lex(text)?;
    let nodes = outline::outline(&source)?;
    let marked: Vec<_> = nodes.iter().zip(reach::live(&nodes, pruning)).collect();
    let mut edits = Edits::default();
    // Only the leaves of one `use` make a chunk of several.
    for item in marked.chunk_by(|(a, _), (b, _)| a.bytes == b.bytes) {
        let (first, _) = item[0];
        let kept: Vec<_> =
            item.iter().filter(|(_, live)| *live).map(|(node, _)| &node.kind).collect();
        if kept.is_empty() {
            edits.remove(source.with_comments(first.bytes.clone()));
        } else if kept.len() < item.len() {
            let leaves = kept
                .iter()
                .filter_map(|kind| if let Kind::Import(leaf) = kind { Some(leaf) } else { None });
            let tree = first.tokens.outer().find_map(|at| imports::tree_at(first.tokens, at));
            edits.replace(
                tree.unwrap_or_default().bytes(),
                imports::write_tree(&leaves.collect::<Vec<_>>()),
            );
        }
    }
    Ok(edits.apply(text))
}
