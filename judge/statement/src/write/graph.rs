//! Writes lines of edges as a `tree` or a `graph`, if the statement promises something of them.

use super::Writer;
use super::range::Side;
use crate::fact::{Fact, Kind, Trait};
use crate::layout::{Line, Repeat};
use crate::term::Term;

impl Writer<'_> {
    pub(super) fn graph(&mut self, repeat: &Repeat, edges: &Term) -> Option<String> {
        let (held, unbounded) = (self.written.is_held.clone(), self.written.unbounded.clone());
        let graph = self.try_graph(repeat, edges);
        if graph.is_none() {
            (self.written.is_held, self.written.unbounded) = (held, unbounded);
        }
        graph
    }

    fn try_graph(&mut self, repeat: &Repeat, edges: &Term) -> Option<String> {
        let ([Line::Values(fields)], Some(_)) = (&repeat.body[..], repeat.first) else {
            return None;
        };
        let (&[from, to], weight @ ([] | [_])) = fields.split_first_chunk()? else { return None };
        if fields.iter().any(|&id| self.layout.fields[id].count.is_some()) {
            return None;
        }
        let (from, to) = (Term::Field(from), Term::Field(to));
        let mut compares = |left: &Term, relation, right: &Term| {
            let Fact { kind, terms } = Fact::compare(left.clone(), relation, right.clone());
            self.hold(&kind, &terms)
        };
        let (is_strict, is_unequal) =
            (compares(&from, '<', &to), compares(&from, '≠', &to) | compares(&to, '≠', &from));
        let is_ordered = is_strict | compares(&from, '≤', &to);

        // Both ends must range over all the vertices.
        let base = self.bound(&from, Side::Low)?.number().filter(|base| matches!(base, 0 | 1))?;
        let last = self.bound(&to, Side::High)?;
        let gap = i128::from(is_strict);
        if self.bound(&from, Side::High)? != last.plus(-gap)
            || self.bound(&to, Side::Low)? != Term::Number(base + gap)
        {
            return None;
        }
        let vertices = last.plus(1 - base);
        // A statement's graph is the first that could be one.
        let is_first = self
            .facts
            .iter()
            .zip(&self.written.is_held)
            .all(|(fact, is_held)| !is_held || !matches!(fact.kind, Kind::Graph(_)));

        let has_distinct_pairs = self.hold(&Kind::Distinct, &[from, to]);
        let mut has = |wanted| {
            (is_first || *edges == vertices.plus(-1) && wanted == Trait::Tree)
                && self.hold(&Kind::Graph(wanted), &[])
        };
        let is_tree = *edges == vertices.plus(-1) && has(Trait::Tree);
        let is_directed = !is_tree && !is_ordered && has(Trait::Directed);
        // Of a directed graph, a statement may mean that each vertex reaches each other.
        let is_connected = !is_directed && has(Trait::Connected);
        let (is_acyclic, is_simple) = (has(Trait::Acyclic), has(Trait::NoRepeats));
        let has_no_loops = has(Trait::NoLoops) || is_strict || is_unequal || is_acyclic;
        if !(is_tree
            || is_connected
            || is_acyclic
            || is_simple
            || has_distinct_pairs && has_no_loops)
        {
            return None;
        }

        let mut text =
            if is_tree { format!("tree({vertices}") } else { format!("graph({vertices}, {edges}") };
        for (is_wanted, option) in [
            (!is_tree && is_connected, "connected"),
            (is_directed, "directed"),
            (!is_tree && is_acyclic, "acyclic"),
            (!is_tree && !has_no_loops, "loops"),
            (!is_tree && !is_simple && !has_distinct_pairs, "multi"),
            (is_ordered, "ordered"),
            (base == 0, "base = 0"),
        ] {
            text.extend(is_wanted.then(|| format!(", {option}")));
        }
        for &id in weight {
            text += &format!(", weight = {}", self.value(id));
        }
        // A weight has no name of its own in the spec, by which it could be set later.
        weight.iter().all(|id| !self.written.unbounded.contains(id)).then(|| text + ")")
    }
}
