//! Draws trees and graphs: a tree of the shape asked for, and then further edges at random.

use std::collections::HashSet;

use super::shape::{Pattern, TreeShape};
use super::{Along, Draw, Generator, Stuck};
use crate::syntax::Graph;

/// The two ends of an edge. Until they are relabelled, an acyclic graph's lead upwards.
type Ends = (usize, usize);

impl<'a> Generator<'a> {
    pub(super) fn graph(&mut self, graph: &'a Graph) -> Draw<'a, ()> {
        let (vertices, count) = (self.count(&graph.vertices)?, self.count(&graph.edges)?);
        let fewest = if graph.connected { vertices.saturating_sub(1) } else { 0 };
        if count < fewest || count as u64 > most_edges(graph, vertices) {
            return Err(Stuck::Rule(&graph.text));
        }
        self.tally(vertices.max(2 * count))?;
        let mut edges = self.backbone(graph, vertices, count);
        self.add_edges(graph, vertices, count, &mut edges);
        self.disguise(graph, vertices, &mut edges);
        for (index, &(from, to)) in edges.iter().enumerate() {
            let (from, to) = graph.as_written(from, to);
            self.output.integer(from as i128 + graph.base);
            self.output.integer(to as i128 + graph.base);
            self.positions.push(Along { index, count });
            self.fields(graph.weight.as_slice())?;
            self.positions.pop();
        }
        Ok(())
    }

    /// As much of a tree as there are edges for, unless any graph will do.
    fn backbone(&mut self, graph: &Graph, vertices: usize, count: usize) -> Vec<Ends> {
        let is_random = self.shape.tree == TreeShape::Random;
        if is_random && !graph.connected && !graph.is_forest() {
            return Vec::new();
        }
        let mut edges = Vec::new();
        for child in 1..vertices {
            let parent = self.parent(child, vertices);
            // Otherwise the root would always reach every vertex.
            let turns = is_random && graph.directed && !graph.acyclic && self.random.one_in(2);
            edges.push(if turns { (child, parent) } else { (parent, child) });
        }
        if is_random {
            self.random.shuffle(&mut edges);
        }
        edges.truncate(count);
        edges
    }

    fn parent(&mut self, child: usize, vertices: usize) -> usize {
        let spine = vertices.div_ceil(2);
        match self.shape.tree {
            TreeShape::Random => self.random.below(child),
            TreeShape::Path => child - 1,
            TreeShape::Star => 0,
            TreeShape::Caterpillar if child < spine => child - 1,
            TreeShape::Caterpillar => child - spine,
            TreeShape::Balanced => (child - 1) / 2,
        }
    }

    fn add_edges(&mut self, graph: &Graph, vertices: usize, count: usize, edges: &mut Vec<Ends>) {
        if edges.len() == count {
            return;
        }
        let both_ways = graph.directed && !graph.acyclic;
        let mut seen: HashSet<Ends> = edges.iter().copied().collect();
        let is_allowed = |(from, to): Ends| graph.loops || from != to;
        // In a dense graph random pairs would mostly repeat, so choose from all that are free.
        if !graph.multi && 2 * count as u64 > most_edges(graph, vertices) {
            let mut free = Vec::new();
            for from in 0..vertices {
                let ends = (if both_ways { 0 } else { from }..vertices).map(|to| (from, to));
                free.extend(ends.filter(|ends| is_allowed(*ends) && !seen.contains(ends)));
            }
            self.random.shuffle(&mut free);
            edges.extend_from_slice(&free[..count - edges.len()]);
        }
        while edges.len() < count {
            let (a, b) = (self.random.below(vertices), self.random.below(vertices));
            let ends = if both_ways || a < b { (a, b) } else { (b, a) };
            if is_allowed(ends) && (graph.multi || seen.insert(ends)) {
                edges.push(ends);
            }
        }
    }

    /// Shuffles the labels, the edges and their ends, so that nothing can lean on their order.
    fn disguise(&mut self, graph: &Graph, vertices: usize, edges: &mut [Ends]) {
        let is_shaped = self.shape.tree != TreeShape::Random;
        // A path in order is the worst case for a union-find without ranks.
        if edges.is_empty() || is_shaped && self.shape.values != Pattern::Random {
            return;
        }
        // A shape keeps its root, so that a search from the first vertex goes all the way down.
        let mut labels: Vec<usize> = (0..vertices).collect();
        self.random.shuffle(&mut labels[usize::from(is_shaped)..]);
        self.random.shuffle(edges);
        for edge in edges {
            let (from, to) = (labels[edge.0], labels[edge.1]);
            *edge = if !graph.directed && self.random.one_in(2) { (to, from) } else { (from, to) };
        }
    }
}

fn most_edges(graph: &Graph, vertices: usize) -> u64 {
    let others = vertices.saturating_sub(1) as u64;
    let loops = if graph.loops { vertices as u64 } else { 0 };
    let different = match (graph.directed, graph.acyclic) {
        (false, true) => return others,
        (true, false) => vertices as u64 * others + loops,
        _ => vertices as u64 * others / 2 + loops,
    };
    if graph.multi && different > 0 { u64::MAX } else { different }
}
