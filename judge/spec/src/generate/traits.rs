//! What a spec has for shapes to act on: its sequences, its ranges, and its graphs, however they
//! are written.

use crate::subtests::input_lines;
use crate::syntax::{
    Block, Budget, Expr, Field, Graph, Line, OneOf, Operator, Range, Repeat, Slot, Source, Value,
    Variable,
};

/// With more than this, `1..=n` is a coordinate and no vertex.
const MOST_VERTICES: i128 = 2_000_000;

#[derive(Debug, Default)]
pub struct Traits {
    /// The fields that have many values, apart from lengths and the ends of edges.
    pub sequences: Vec<Sequence>,
    pub has_sequences: bool,
    pub has_ranges: bool,
    /// Several tests share a total, such as `sum(n)`.
    pub shares_budget: bool,
    /// Several lengths share one, such as `h * w`.
    pub splits_budget: bool,
    /// The most lines in a `one of`.
    pub choices: usize,
    pub has_tree: bool,
    pub has_cycles: bool,
    /// Each field that counts edges, and the number of their vertices.
    pub edge_counts: Vec<(Slot, Expr)>,
    /// The first lines of two vertices, in a spec that names no graph.
    pub edge_lines: Option<EdgeLines>,
    /// Two vertices that are no edge, such as a start and a goal.
    pub ends: Option<[Slot; 2]>,
    /// Fields such as `1..=i+1`, which give each vertex its parent.
    pub parents: Vec<Slot>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sequence {
    pub slot: Slot,
    /// Its place among the spec's fields, from 1.
    pub number: usize,
}

/// A `repeat` whose one line begins like `u: 1..=n, v: 1..=n`.
#[derive(Debug)]
pub struct EdgeLines {
    pub columns: [Slot; 2],
    pub vertex_count: Slot,
    /// The graph that they may as well be.
    pub graph: Graph,
}

struct Survey<'a> {
    traits: Traits,
    variables: &'a [Variable],
    fields: usize,
    /// The fields so far that could count vertices.
    small: Vec<Slot>,
}

impl Traits {
    pub fn of(lines: &Block, variables: &[Variable], budgets: &[Budget]) -> Self {
        let traits = Self {
            shares_budget: variables.iter().any(|variable| variable.divides_budget),
            splits_budget: budgets.iter().any(|budget| budget.slots.len() > 1),
            ..Self::default()
        };
        let mut survey = Survey { traits, variables, fields: 0, small: Vec::new() };
        survey.block(lines, false);
        survey.traits
    }

    pub fn has_graph(&self) -> bool {
        self.has_tree || self.has_cycles
    }

    pub fn counts_vertices(&self, slot: Slot) -> bool {
        self.edge_lines.as_ref().is_some_and(|lines| lines.vertex_count == slot)
    }
}

impl Survey<'_> {
    /// `is_row` says that the block is the one line of a `repeat`.
    fn block(&mut self, block: &Block, is_row: bool) {
        for line in block {
            match line {
                Line::Values(fields) => {
                    self.fields(fields, is_row);
                    if !is_row && self.traits.ends.is_none() {
                        let pair = fields.windows(2).find(|pair| self.vertices(pair).is_some());
                        self.traits.ends = pair.map(|pair| [pair[0].slot, pair[1].slot]);
                    }
                }
                Line::OneOf(OneOf { choices, .. }) => {
                    self.traits.choices = self.traits.choices.max(choices.len());
                    choices.iter().for_each(|choice| self.fields(&choice.fields, is_row));
                }
                Line::Repeat(repeat) => {
                    self.traits.has_sequences = true;
                    if !self.traits.has_graph()
                        && let Some(lines) = self.edge_lines(repeat)
                    {
                        self.graph(&lines.graph);
                        self.traits.edge_lines = Some(lines);
                    }
                    self.block(&repeat.body, input_lines(&repeat.body).len() == 1);
                }
                Line::Graph(graph) => {
                    self.graph(graph);
                    self.traits.has_sequences |= graph.weight.is_some();
                    self.fields(graph.weight.as_slice(), true);
                }
                Line::Require(_) | Line::Assign(_) => {}
            }
        }
    }

    fn graph(&mut self, graph: &Graph) {
        self.traits.has_tree |= graph.is_forest();
        self.traits.has_cycles |= !graph.is_forest();
        if let Expr::Variable(count) = graph.edges
            && !graph.vertices.mentions(&mut |slot| slot >= count)
        {
            self.traits.edge_counts.push((count, graph.vertices.clone()));
        }
    }

    fn fields(&mut self, fields: &[Field], is_row: bool) {
        for &Field { slot, ref value } in fields {
            self.fields += 1;
            let is_many = is_row || matches!(value, Value::Array(_) | Value::String { .. });
            let is_edge =
                self.traits.edge_lines.as_ref().is_some_and(|it| it.columns.contains(&slot));
            if is_many && !is_edge && !self.variables[slot].is_length && value.literal().is_none() {
                self.traits.sequences.push(Sequence { slot, number: self.fields });
            }
            self.value(slot, value);
        }
    }

    fn value(&mut self, slot: Slot, value: &Value) {
        match value {
            Value::Number { range, .. } => {
                self.traits.has_ranges |= range.is_upper_end();
                if matches!(range.high, Expr::Number(..=MOST_VERTICES)) {
                    self.small.push(slot);
                }
                let is_index = &mut |slot: Slot| self.variables[slot].source == Source::Index;
                if matches!(range.low, Expr::Number(0..=1)) && range.high.mentions(is_index) {
                    self.traits.has_tree = true;
                    self.traits.parents.push(slot);
                }
            }
            Value::Array(array) => {
                self.traits.has_sequences = true;
                if array.index.is_some() {
                    self.value(slot, &array.element);
                }
            }
            Value::String { .. } => self.traits.has_sequences = true,
            Value::Joined(sides) => {
                sides.iter().flatten().for_each(|part| self.value(part.slot, &part.value));
            }
            Value::Choice(_) | Value::Prime(_) => {}
        }
    }

    fn edge_lines(&self, repeat: &Repeat) -> Option<EdgeLines> {
        let [Line::Values(fields)] = input_lines(&repeat.body)[..] else { return None };
        let (base, last, vertex_count) = self.vertices(fields.get(..2)?)?;
        let ordered = range_of(&fields[1])?.is_upper_end();
        let graph = Graph {
            vertices: Expr::binary(Operator::Add, last.clone(), Expr::Number(1 - base)),
            edges: repeat.count.clone(),
            base,
            weight: None,
            connected: true,
            directed: !ordered,
            acyclic: false,
            loops: false,
            multi: false,
            ordered,
            text: String::new(),
        };
        Some(EdgeLines { columns: [fields[0].slot, fields[1].slot], vertex_count, graph })
    }

    /// If two fields are vertices: the first vertex, the last, and the field that counts them.
    /// `l: 1..=n, r: l..=n` is a range instead.
    fn vertices<'f>(&self, pair: &'f [Field]) -> Option<(i128, &'f Expr, Slot)> {
        let (from, to) = (range_of(&pair[0])?, range_of(&pair[1])?);
        let (Expr::Number(base @ 0..=1), &[count]) = (&from.low, &to.high.slots()[..]) else {
            return None;
        };
        let is_pair = from.high.slots() == [count] && to.low != Expr::Variable(pair[0].slot);
        let is_length = pair.iter().any(|field| self.variables[field.slot].is_length);
        (is_pair && !is_length && self.small.contains(&count)).then_some((*base, &to.high, count))
    }
}

fn range_of(field: &Field) -> Option<&Range> {
    if let Value::Number { range, places: 0 } = &field.value { Some(range) } else { None }
}
