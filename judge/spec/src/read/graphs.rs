//! Reads the edges of a tree or a graph.

use std::collections::HashSet;

use super::{Reader, Result};
use crate::data::{Edge, Parsed};
use crate::eval::Interval;
use crate::graph::{Components, has_directed_cycle};
use crate::syntax::Graph;

impl Reader<'_> {
    pub(super) fn graph(&mut self, graph: &Graph) -> Result<Parsed> {
        let name = format!("`{}`", graph.text);
        let vertices = self.count(&graph.vertices, &name)?;
        let count = self.count(&graph.edges, &name)?;
        // Each vertex takes time, whether or not an edge names it.
        self.tally(vertices.max(2 * count))?;
        let mut edges = Vec::new();
        for _ in 0..count {
            self.next_line();
            let (from, to) = (self.vertex(graph, vertices)?, self.vertex(graph, vertices)?);
            let weight = graph.weight.as_ref().map(|weight| self.field(weight)).transpose()?;
            self.end_line()?;
            edges.push(Edge { from, to, weight });
        }
        if self.checks_values {
            self.check_graph(graph, vertices, &edges, &name)?;
        }
        Ok(Parsed::Graph { vertices, edges })
    }

    fn vertex(&mut self, graph: &Graph, vertices: usize) -> Result<usize> {
        let labels = Interval { low: graph.base, high: graph.base + vertices as i128 - 1 };
        let label = if self.checks_values {
            self.number(labels, 0)
        } else {
            self.any_token().map(|_| graph.base)
        };
        let label = label.map_err(|mut refusal| {
            refusal.name = "a vertex".into();
            refusal
        })?;
        Ok((label - graph.base) as usize)
    }

    fn check_graph(
        &self,
        graph: &Graph,
        vertices: usize,
        edges: &[Edge],
        name: &str,
    ) -> Result<()> {
        let mut components = Components::new(vertices);
        let mut seen = HashSet::new();
        for (index, edge) in edges.iter().enumerate() {
            let joins = components.join(edge.from, edge.to);
            let allowed = if edge.from == edge.to && !graph.loops {
                "two different vertices"
            } else if edge.from > edge.to && graph.ordered {
                "the lower vertex first"
            } else if graph.is_forest() && !joins {
                "an edge that closes no cycle"
            } else if !graph.is_forest()
                && !graph.multi
                && !seen.insert(graph.key(edge.from, edge.to))
            {
                "an edge that has not come before"
            } else {
                continue;
            };
            let base = graph.base as usize;
            let found = format!("`{} {}`", edge.from + base, edge.to + base);
            let mut refusal = self.refuse("the edge", &found, allowed);
            refusal.line -= edges.len() - 1 - index;
            return Err(refusal);
        }
        if graph.connected && components.count > 1 {
            return Err(self.refuse(name, &format!("in {} components", components.count), "one"));
        }
        if graph.acyclic && graph.directed && has_directed_cycle(vertices, edges) {
            return Err(self.refuse(name, "cyclic", "no directed cycle"));
        }
        Ok(())
    }
}
