//! Recognises lines that are the edges of a tree or a graph.

use std::collections::HashSet;

use super::fit::Sighting;
use super::layout::Column;
use crate::data::read_number;
use crate::graph::Components;

const MAX_VERTICES: usize = 1_000_000;

/// What the edges in the samples have in common.
pub struct Edges {
    pub base: i128,
    pub connected: bool,
}

/// `None` unless the lines are always a graph with no loops or repeats, whose vertices the column
/// counts.
pub fn recognise(lines: &[Sighting], vertices: Column) -> Option<Edges> {
    let base = base(lines.iter().map(|line| line.tokens));
    let mut connected = true;
    for graph in lines.chunk_by(|_, next| next.round > 0) {
        let count = usize::try_from(graph[0].values[vertices]?).ok()?;
        connected &= components(graph.iter().map(|line| line.tokens), count, base)? == 1;
    }
    Some(Edges { base, connected })
}

/// Whether the lines, of two tokens or more, begin with the edges of a tree.
pub fn is_tree<'a>(lines: impl ExactSizeIterator<Item = &'a [&'a str]> + Clone) -> bool {
    components(lines.clone(), lines.len() + 1, base(lines)) == Some(1)
}

/// The number of the first vertex.
fn base<'a>(mut lines: impl Iterator<Item = &'a [&'a str]>) -> i128 {
    if lines.any(|line| line[..2].contains(&"0")) { 0 } else { 1 }
}

/// `None` unless the lines are a graph on `count` vertices, with no loops or repeats.
fn components<'a>(
    lines: impl Iterator<Item = &'a [&'a str]>,
    count: usize,
    base: i128,
) -> Option<usize> {
    if count > MAX_VERTICES {
        return None;
    }
    let vertex = |token: &str| {
        let index = usize::try_from(read_number(token.as_bytes(), 0)? - base).ok()?;
        (index < count).then_some(index)
    };
    let mut components = Components::new(count);
    let mut seen = HashSet::new();
    for line in lines {
        let (from, to) = (vertex(line[0])?, vertex(line[1])?);
        if from == to || !seen.insert((from.min(to), from.max(to))) {
            return None;
        }
        components.join(from, to);
    }
    Some(components.count)
}
