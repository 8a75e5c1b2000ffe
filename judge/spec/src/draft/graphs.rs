//! Recognises lines that are the edges of a tree or a graph.

use std::collections::HashSet;

use super::fit::Sighting;
use super::layout::Column;
use crate::data::read_number;
use crate::graph::Components;

/// What the edges in the samples have in common.
pub struct Edges {
    pub base: i128,
    pub connected: bool,
}

/// `None` unless the lines are always a graph with no loops or repeats, whose vertices the column
/// counts.
pub fn recognise(lines: &[Sighting], vertices: Column) -> Option<Edges> {
    let has_zero = lines.iter().any(|line| line.tokens[..2].contains(&"0"));
    let mut found = Edges { base: i128::from(!has_zero), connected: true };
    for graph in lines.chunk_by(|_, next| next.round > 0) {
        let count = usize::try_from(graph[0].values[vertices]?).ok().filter(|&n| n <= 1_000_000)?;
        let vertex = |token: &str| {
            let index = usize::try_from(read_number(token.as_bytes(), 0)? - found.base).ok()?;
            (index < count).then_some(index)
        };
        let mut components = Components::new(count);
        let mut seen = HashSet::new();
        for line in graph {
            let (from, to) = (vertex(line.tokens[0])?, vertex(line.tokens[1])?);
            if from == to || !seen.insert((from.min(to), from.max(to))) {
                return None;
            }
            components.join(from, to);
        }
        found.connected &= components.count == 1;
    }
    Some(found)
}
