//! The shapes of input that break solutions, and which of them suit a spec.

use std::fmt;

use super::random::Random;
use crate::syntax::{Block, Field, Line, OneOf, Spec, Value};

/// A kind of input. Displays as a name such as `path, highest values, one test`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Shape {
    pub(super) values: Pattern,
    pub(super) tree: TreeShape,
    pub(super) tests: TestCount,
    /// The line that every `one of` takes.
    pub(super) choice: Option<usize>,
    /// Every length is as small as it may be, whatever the size.
    pub(super) is_shortest: bool,
}

/// How values follow one another along an array, a string or the rounds of a `repeat`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Pattern {
    #[default]
    Random,
    Lowest,
    Highest,
    Ascending,
    Descending,
    Alternating,
    FewDistinct,
    ShortPeriod,
    /// In `l: 1..=n, r: l..=n`, the lowest `l` and the highest `r`.
    Widest,
    /// Many values are ones that came earlier, in any field.
    Reused,
}

/// How the edges of a tree are laid out, or the first edges of a graph.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum TreeShape {
    #[default]
    Random,
    Path,
    Star,
    Caterpillar,
    Balanced,
}

/// How many rounds share a budget such as `sum(n) <= 2e5`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum TestCount {
    /// Their count is a length like any other.
    #[default]
    Plain,
    One,
    Some,
    Many,
}

pub const PATTERNS: [Pattern; 9] = [
    Pattern::Lowest,
    Pattern::Highest,
    Pattern::Ascending,
    Pattern::Descending,
    Pattern::Alternating,
    Pattern::FewDistinct,
    Pattern::ShortPeriod,
    Pattern::Widest,
    Pattern::Reused,
];
const TREES: [TreeShape; 4] =
    [TreeShape::Path, TreeShape::Star, TreeShape::Caterpillar, TreeShape::Balanced];

impl Spec {
    /// The shapes worth trying at the limits, plain random first. Each varies one thing, apart
    /// from a few pairs that are worse together.
    pub fn shapes(&self) -> Vec<Shape> {
        let traits = SpecTraits::of(self);
        // A slow algorithm shows most when one test has the whole budget.
        let is_one = traits.shared_budget && self.tests().is_some();
        let plain = Shape {
            tests: if is_one { TestCount::One } else { TestCount::Plain },
            ..Shape::default()
        };
        let mut shapes = vec![plain];
        for values in PATTERNS {
            if traits.suits(values) {
                shapes.push(Shape { values, ..plain });
            }
        }
        if traits.graphs {
            shapes.extend(TREES.map(|tree| Shape { tree, ..plain }));
            shapes.push(Shape { tree: TreeShape::Path, values: Pattern::Highest, ..plain });
        }
        for choice in 0..traits.choices {
            let values = if traits.ranges { Pattern::Widest } else { Pattern::Random };
            shapes.push(Shape { choice: Some(choice), values, ..plain });
        }
        if traits.shared_budget {
            shapes.push(Shape { tests: TestCount::Some, ..plain });
            shapes.push(Shape {
                tests: if is_one { TestCount::Many } else { TestCount::One },
                ..plain
            });
        }
        if is_one {
            shapes.push(Shape { tests: TestCount::Many, values: Pattern::Highest, ..plain });
        }
        shapes
    }
}

impl Shape {
    /// The inputs at the lower limits, which suit any spec.
    pub fn shortest() -> [Self; 3] {
        [Pattern::Lowest, Pattern::Highest, Pattern::Random].map(|values| Self {
            values,
            is_shortest: true,
            ..Self::default()
        })
    }

    /// Any combination, with each part more often random than not.
    pub(super) fn draw(spec: &Spec, random: &mut Random) -> Self {
        let traits = SpecTraits::of(spec);
        let mut shape = Self::default();
        let values = random.pick(&PATTERNS);
        if random.one_in(3) && traits.suits(values) {
            shape.values = values;
        }
        if random.one_in(2) {
            shape.tree = random.pick(&TREES);
        }
        if traits.choices > 0 && random.one_in(8) {
            shape.choice = Some(random.below(traits.choices));
        }
        shape.tests = random.pick(&[TestCount::One, TestCount::Some, TestCount::Many]);
        shape
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let tree = match self.tree {
            TreeShape::Random => "",
            TreeShape::Path => "path, ",
            TreeShape::Star => "star, ",
            TreeShape::Caterpillar => "caterpillar, ",
            TreeShape::Balanced => "balanced tree, ",
        };
        let values = match self.values {
            Pattern::Random => "random values",
            Pattern::Lowest => "lowest values",
            Pattern::Highest => "highest values",
            Pattern::Ascending => "ascending values",
            Pattern::Descending => "descending values",
            Pattern::Alternating => "alternating values",
            Pattern::FewDistinct => "few distinct values",
            Pattern::ShortPeriod => "a short period",
            Pattern::Widest => "widest ranges",
            Pattern::Reused => "reused values",
        };
        let length = if self.is_shortest { "the least lengths, " } else { "" };
        write!(f, "{length}{tree}{values}")?;
        if let Some(choice) = self.choice {
            write!(f, ", only line {} of `one of`", choice + 1)?;
        }
        f.write_str(match self.tests {
            TestCount::Plain => "",
            TestCount::One => ", one test",
            TestCount::Some => ", some tests",
            TestCount::Many => ", many tests",
        })
    }
}

/// What a spec has for shapes to act on.
#[derive(Default)]
struct SpecTraits {
    sequences: bool,
    ranges: bool,
    graphs: bool,
    shared_budget: bool,
    /// The most lines in a `one of`.
    choices: usize,
}

impl SpecTraits {
    fn of(spec: &Spec) -> Self {
        let shared_budget = spec.variables.iter().any(|variable| variable.divides_budget);
        let mut traits = Self { shared_budget, ..Self::default() };
        traits.add_block(&spec.lines);
        traits
    }

    fn add_block(&mut self, block: &Block) {
        for line in block {
            match line {
                Line::Values(fields) => self.add_fields(fields),
                Line::OneOf(OneOf { choices, .. }) => {
                    self.choices = self.choices.max(choices.len());
                    choices.iter().for_each(|choice| self.add_fields(&choice.fields));
                }
                Line::Repeat(repeat) => {
                    self.sequences = true;
                    self.add_block(&repeat.body);
                }
                Line::Graph(graph) => {
                    self.graphs = true;
                    self.sequences |= graph.weight.is_some();
                }
                Line::Require(_) | Line::Assign(_) => {}
            }
        }
    }

    fn add_fields(&mut self, fields: &[Field]) {
        for field in fields {
            match &field.value {
                Value::Number { range, .. } => self.ranges |= range.is_upper_end(),
                Value::String { .. } | Value::Array(_) => self.sequences = true,
                Value::Joined(sides) => sides.iter().for_each(|parts| self.add_fields(parts)),
                Value::Choice(_) | Value::Prime(_) => {}
            }
        }
    }

    fn suits(&self, pattern: Pattern) -> bool {
        match pattern {
            Pattern::Random | Pattern::Lowest | Pattern::Highest => true,
            Pattern::Widest => self.ranges,
            _ => self.sequences,
        }
    }
}
