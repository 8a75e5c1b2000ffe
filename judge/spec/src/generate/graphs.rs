//! Draws trees and graphs: a tree of the shape asked for, and then further edges.

use std::collections::HashSet;

use super::shape::{Pattern, TreeShape};
use super::{Along, Draw, Generator, Stuck};
use crate::eval::Interval;
use crate::syntax::{Graph, Repeat, Slot};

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
        for (index, (from, to)) in self.edges(graph, vertices, count).into_iter().enumerate() {
            let (from, to) = graph.as_written(from, to);
            self.output.integer(from as i128 + graph.base);
            self.output.integer(to as i128 + graph.base);
            self.positions.push(Along { index, count });
            self.fields(graph.weight.as_slice())?;
            self.positions.pop();
        }
        Ok(())
    }

    /// For lines of two vertices, the values that give them the shape. Further lines are drawn.
    pub(super) fn edges_for(&mut self, repeat: &Repeat) -> Draw<'a, Vec<[(Slot, i128); 2]>> {
        let is_shaped = self.shape.tree != TreeShape::Random || self.shape.is_sparse;
        let Some(lines) = self.spec.traits.edge_lines.as_ref().filter(|_| is_shaped) else {
            return Ok(Vec::new());
        };
        let ([first, second], graph) = (lines.columns, &lines.graph);
        if !repeat.fields().any(|field| field.slot == first) {
            return Ok(Vec::new());
        }
        let vertices = self.count(&graph.vertices)?;
        let count = (self.count(&graph.edges)? as u64).min(most_edges(graph, vertices));
        let values = |(from, to)| {
            let (from, to) = graph.as_written(from, to);
            [(first, from as i128 + graph.base), (second, to as i128 + graph.base)]
        };
        Ok(self.edges(graph, vertices, count as usize).into_iter().map(values).collect())
    }

    /// The value that the shape gives a field which stands for a vertex, or else its planned one.
    pub(super) fn shaped_vertex(&mut self, slot: Slot, legal: Interval) -> Option<i128> {
        let traits = &self.spec.traits;
        let vertex = match (self.shape.tree, traits.ends) {
            _ if self.styles.refusals > 0 => return None,
            (TreeShape::Path, Some([start, _])) if slot == start => legal.low,
            (TreeShape::Path, Some([_, goal])) if slot == goal => legal.high,
            (tree, _) if tree != TreeShape::Random && traits.parents.contains(&slot) => {
                let Along { index, count } = *self.positions.last()?;
                legal.high - (index - self.parent(index + 1, count + 1, true)) as i128
            }
            _ => self.planned.iter().find(|(column, _)| *column == slot)?.1,
        };
        legal.contains(vertex).then_some(vertex)
    }

    /// How many edges a sparse graph has, if this field counts them.
    pub(super) fn sparse_count(&mut self, slot: Slot) -> Option<i128> {
        let counts = self.spec.traits.edge_counts.iter().filter(|_| self.shape.is_sparse);
        let (_, vertices) = counts.into_iter().find(|(count, _)| *count == slot)?;
        let vertices = self.env.count(vertices).ok()?;
        let cycles = match self.shape.tree {
            TreeShape::Random => self.random.below(4 + vertices / 16),
            TreeShape::Cycle | TreeShape::Lollipop => 1,
            _ => 0,
        };
        Some((vertices + cycles) as i128 - 1)
    }

    fn edges(&mut self, graph: &Graph, vertices: usize, count: usize) -> Vec<Ends> {
        let mut edges = self.backbone(graph, vertices, count);
        self.add_shaped_edges(graph, vertices, count, &mut edges);
        self.add_edges(graph, vertices, count, &mut edges);
        self.disguise(graph, vertices, &mut edges);
        edges
    }

    /// As much of a tree as there are edges for, unless any graph will do.
    fn backbone(&mut self, graph: &Graph, vertices: usize, count: usize) -> Vec<Ends> {
        let is_random = self.shape.tree == TreeShape::Random;
        if is_random && !graph.connected && !graph.is_forest() {
            return Vec::new();
        }
        let mut edges = Vec::new();
        for child in 1..vertices {
            let parent = self.parent(child, vertices, graph.is_forest());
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

    fn parent(&mut self, child: usize, vertices: usize, is_tree: bool) -> usize {
        let spine = vertices.div_ceil(2);
        match self.shape.tree {
            TreeShape::Random => self.random.below(child),
            TreeShape::Lollipop if is_tree => child.min(spine) - 1,
            TreeShape::Path | TreeShape::Cycle | TreeShape::Lollipop => child - 1,
            TreeShape::Star => 0,
            TreeShape::Caterpillar if child < spine => child - 1,
            TreeShape::Caterpillar => child - spine,
            TreeShape::Balanced => (child - 1) / 2,
        }
    }

    /// The edges that make a path into the shape. None of them is on that path.
    fn add_shaped_edges(
        &mut self,
        graph: &Graph,
        vertices: usize,
        count: usize,
        edges: &mut Vec<Ends>,
    ) {
        let (missing, last) = (count - edges.len(), vertices.saturating_sub(1));
        let hops = |length| (length..vertices).map(move |to| (to - length, to));
        let more: Vec<Ends> = match self.shape.tree {
            _ if missing == 0 || vertices < 4 => return,
            TreeShape::Path => (2..vertices).flat_map(hops).take(missing).collect(),
            TreeShape::Cycle => vec![(0, last)],
            TreeShape::Lollipop if missing == 1 => vec![(last / 2, last)],
            TreeShape::Lollipop => {
                let to_the_head = |from| (from + 2..vertices).map(move |to| (from, to));
                (0..vertices).rev().flat_map(to_the_head).take(missing).collect()
            }
            _ => return,
        };
        // Edges that lead back make cycles, and those that lead on make many ways.
        let leads_back =
            graph.directed && !graph.acyclic && (missing == 1 || self.random.one_in(2));
        edges.extend(
            more.into_iter().map(|(from, to)| if leads_back { (to, from) } else { (from, to) }),
        );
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
        // A shape keeps its ends, so that the way from the first vertex to the last is the longest.
        let kept = usize::from(is_shaped && vertices > 1);
        let mut labels: Vec<usize> = (0..vertices).collect();
        self.random.shuffle(&mut labels[kept..vertices - kept]);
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
