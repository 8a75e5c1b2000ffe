//! Rewrites a tree or a graph that has lost or gained vertices or edges.

use std::collections::{HashSet, VecDeque};
use std::ops::Range;

use super::{Recount, Rewriter};
use crate::data::Edge;
use crate::graph::Components;
use crate::syntax::{Expr, Graph};

impl Rewriter<'_> {
    pub fn graph(&mut self, graph: &Graph, vertices: usize, old: &[Edge]) -> Option<()> {
        let of_vertices = self.splice(&graph.vertices, vertices)?;
        let dropped = of_vertices.dropped();
        let remaining = vertices - dropped.len();
        let mut edges =
            if dropped.is_empty() { old.into() } else { contract(graph, vertices, old, dropped) };
        let Some(of_edges) = self.splice(&graph.edges, edges.len()) else {
            if let Expr::Variable(slot) = graph.edges {
                let site = self.latest_sites[slot]?;
                self.recount = Some(Recount { site, value: edges.len() as i128 });
            }
            return None;
        };
        let gap = of_edges.dropped();
        let mut twins = edges[of_edges.doubled()].to_vec();
        // A new vertex hangs from the one that it doubles.
        for (edge, (from, to)) in twins.iter_mut().zip(of_vertices.doubled().zip(vertices..)) {
            (edge.from, edge.to) = (from, to);
        }
        edges.extend(twins);
        if graph.connected && !gap.is_empty() {
            drop_spare_edges(&mut edges, remaining, gap);
        } else {
            edges.drain(gap);
        }
        for edge in edges {
            let (from, to) = graph.as_written(edge.from, edge.to);
            self.output.integer(from as i128 + graph.base);
            self.output.integer(to as i128 + graph.base);
            self.fields(graph.weight.as_slice(), edge.weight.as_slice())?;
        }
        Some(())
    }
}

/// Merges each dropped vertex into the nearest that is kept, so that a tree stays a tree and a
/// connected graph stays connected. For a leaf, that is just to remove it.
fn contract(graph: &Graph, vertices: usize, edges: &[Edge], dropped: Range<usize>) -> Vec<Edge> {
    let mut labels = vec![None; vertices];
    let mut queue: VecDeque<usize> = (0..dropped.start).chain(dropped.end..vertices).collect();
    for (label, &vertex) in queue.iter().enumerate() {
        labels[vertex] = Some(label);
    }
    // Merging could close a directed cycle, so there the vertex goes with its edges.
    if graph.connected || !(graph.directed && graph.acyclic) {
        let neighbours = neighbours(vertices, edges);
        while let Some(vertex) = queue.pop_front() {
            for &next in &neighbours[vertex] {
                if labels[next].is_none() {
                    labels[next] = labels[vertex];
                    queue.push_back(next);
                }
            }
        }
    }
    let mut seen = HashSet::new();
    let mut kept = Vec::new();
    for edge in edges {
        if let (Some(from), Some(to)) = (labels[edge.from], labels[edge.to])
            && (from != to || edge.from == edge.to)
            && (graph.multi || seen.insert(graph.key(from, to)))
        {
            kept.push(Edge { from, to, weight: edge.weight.clone() });
        }
    }
    kept
}

fn neighbours(vertices: usize, edges: &[Edge]) -> Vec<Vec<usize>> {
    let mut neighbours = vec![Vec::new(); vertices];
    for edge in edges {
        neighbours[edge.from].push(edge.to);
        neighbours[edge.to].push(edge.from);
    }
    neighbours
}

/// Drops as many edges as the gap has, from the gap where it can, but keeps a spanning tree.
fn drop_spare_edges(edges: &mut Vec<Edge>, vertices: usize, gap: Range<usize>) {
    let mut components = Components::new(vertices);
    let mut spare = Vec::new();
    for index in (0..gap.start).chain(gap.end..edges.len()).chain(gap.clone()) {
        if !components.join(edges[index].from, edges[index].to) {
            spare.push(index);
        }
    }
    let dropped: HashSet<usize> = spare.into_iter().rev().take(gap.len()).collect();
    let mut indices = 0..;
    edges.retain(|_| indices.next().is_some_and(|index| !dropped.contains(&index)));
}
