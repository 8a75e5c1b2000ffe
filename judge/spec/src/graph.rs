//! Small graph algorithms that reading, generating, shrinking and drafting share.

use crate::data::Edge;
use crate::syntax::Graph;

impl Graph {
    /// The ends of an edge, in the order in which the input has them.
    pub fn as_written(&self, from: usize, to: usize) -> (usize, usize) {
        if self.ordered && from > to { (to, from) } else { (from, to) }
    }

    /// Two edges repeat each other if they have the same key.
    pub fn key(&self, from: usize, to: usize) -> (usize, usize) {
        if self.directed || from < to { (from, to) } else { (to, from) }
    }

    pub fn is_forest(&self) -> bool {
        self.acyclic && !self.directed
    }
}

/// A disjoint-set union.
pub struct Components {
    parents: Vec<usize>,
    pub count: usize,
}

impl Components {
    pub fn new(vertices: usize) -> Self {
        Self { parents: (0..vertices).collect(), count: vertices }
    }

    /// Returns whether the two were apart.
    pub fn join(&mut self, a: usize, b: usize) -> bool {
        let (a, b) = (self.root(a), self.root(b));
        self.parents[a.max(b)] = a.min(b);
        self.count -= usize::from(a != b);
        a != b
    }

    fn root(&mut self, mut vertex: usize) -> usize {
        while self.parents[vertex] != vertex {
            self.parents[vertex] = self.parents[self.parents[vertex]];
            vertex = self.parents[vertex];
        }
        vertex
    }
}

/// Kahn's algorithm: there is a cycle if removing sources leaves an edge.
pub fn has_directed_cycle(vertices: usize, edges: &[Edge]) -> bool {
    let mut successors = vec![Vec::new(); vertices];
    let mut entering = vec![0; vertices];
    for edge in edges {
        successors[edge.from].push(edge.to);
        entering[edge.to] += 1;
    }
    let mut sources: Vec<usize> = (0..vertices).filter(|&vertex| entering[vertex] == 0).collect();
    while let Some(source) = sources.pop() {
        for &next in &successors[source] {
            entering[next] -= 1;
            if entering[next] == 0 {
                sources.push(next);
            }
        }
    }
    entering.iter().any(|&edges| edges > 0)
}
