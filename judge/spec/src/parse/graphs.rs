//! Parses `tree(…)` and `graph(…)`.

use super::tokens::SpecToken;
use super::{Parser, Result};
use crate::syntax::Graph;

impl Parser<'_> {
    /// What follows `tree(` or `graph(`.
    pub(super) fn graph(&mut self, start: SpecToken) -> Result<Graph> {
        let is_tree = start.text == "tree";
        let vertices = self.count()?;
        let edges = if is_tree {
            vertices.clone().plus(-1)
        } else {
            self.tokens.expect(",")?;
            self.count()?
        };
        let mut graph = Graph {
            vertices,
            edges,
            base: 1,
            weight: None,
            connected: is_tree,
            directed: false,
            acyclic: is_tree,
            loops: false,
            multi: false,
            ordered: false,
            text: String::new(),
        };
        while self.tokens.eat(",") {
            self.graph_option(&mut graph, start.text)?;
        }
        self.tokens.expect(")")?;
        if graph.loops && graph.acyclic {
            return Err(self
                .tokens
                .error(start, "expected `loops` or `acyclic`, since a loop is a cycle"));
        }
        if graph.ordered && graph.directed {
            return Err(self.tokens.error(start, "expected `ordered` or `directed`, not both"));
        }
        graph.text = self.tokens.text_from(start);
        Ok(graph)
    }

    /// One option of a `tree` or a `graph`, as `keyword` says.
    fn graph_option(&mut self, graph: &mut Graph, keyword: &str) -> Result<()> {
        let start = self.tokens.peek();
        if start.text == "base" {
            graph.base = self.base()?;
        } else if self.tokens.eat("weight") {
            self.tokens.expect("=")?;
            let weight = self.field_value(start, "")?;
            self.scope.variables[weight.slot].name = "weight".into();
            graph.weight = Some(weight);
        } else if self.tokens.eat("ordered") {
            graph.ordered = true;
        } else if keyword == "tree" {
            return Err(self.tokens.expected("`ordered`, `weight` or `base`"));
        } else {
            let flag = match start.text {
                "connected" => &mut graph.connected,
                "directed" => &mut graph.directed,
                "acyclic" => &mut graph.acyclic,
                "loops" => &mut graph.loops,
                "multi" => &mut graph.multi,
                _ => {
                    let options = "`connected`, `directed`, `acyclic`, `loops`, `multi`, `ordered`, `weight` or `base`";
                    return Err(self.tokens.expected(options));
                }
            };
            *flag = true;
            self.tokens.take();
        }
        Ok(())
    }
}
