//! The shapes of input that break solutions, and which of them suit a spec.

use std::fmt;

use super::random::Random;
use super::traits::{Sequence, Traits};
use crate::syntax::Spec;

/// A kind of input. Displays as a name such as `path, highest values, one test`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Shape {
    pub(super) values: Pattern,
    /// The one field that has those values. The others are then random.
    pub(super) only: Option<Sequence>,
    pub(super) tree: TreeShape,
    /// A graph has about as many edges as vertices.
    pub(super) is_sparse: bool,
    /// With none, it is drawn.
    pub(super) split: Option<Split>,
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
    /// From the first vertex to the last. Further edges are no great short cuts.
    Path,
    Star,
    Caterpillar,
    Balanced,
    /// A path with a clique or a cycle at its end, or in a tree a star.
    Lollipop,
    Cycle,
}

/// Which of the lengths in a budget such as `h * w <= 1e6` gets the most of it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Split {
    First,
    Last,
    MostlyLast,
    Even,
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

pub const PATTERNS: [Pattern; 8] = [
    Pattern::Lowest,
    Pattern::Highest,
    Pattern::Ascending,
    Pattern::Descending,
    Pattern::Alternating,
    Pattern::ShortPeriod,
    Pattern::Widest,
    Pattern::Reused,
];
const TREES: [TreeShape; 5] = [
    TreeShape::Path,
    TreeShape::Star,
    TreeShape::Caterpillar,
    TreeShape::Balanced,
    TreeShape::Lollipop,
];
/// Many further edges would make a random graph of any other.
const DENSE_GRAPHS: [TreeShape; 3] = [TreeShape::Path, TreeShape::Star, TreeShape::Lollipop];
const SPARSE_GRAPHS: [TreeShape; 5] = [
    TreeShape::Random,
    TreeShape::Path,
    TreeShape::Cycle,
    TreeShape::Caterpillar,
    TreeShape::Lollipop,
];
/// Only so many fields get a shape of their own.
const SINGLED_OUT: usize = 3;

impl Spec {
    /// The shapes worth trying at the limits, plain random first. Each varies one thing, apart
    /// from a few pairs that are worse together.
    pub fn shapes(&self) -> Vec<Shape> {
        let traits = &self.traits;
        // A slow algorithm shows most when one test has the whole budget.
        let is_one = traits.shares_budget && self.tests().is_some();
        let plain = Shape {
            tests: if is_one { TestCount::One } else { TestCount::Plain },
            ..Shape::default()
        };
        let mut shapes = vec![plain];
        for values in PATTERNS.into_iter().filter(|&values| traits.suits(values)) {
            shapes.push(Shape { values, ..plain });
        }
        if traits.has_graph() {
            let trees = if traits.has_tree { &TREES[..] } else { &DENSE_GRAPHS };
            shapes.extend(trees.iter().map(|&tree| Shape { tree, ..plain }));
            shapes.push(Shape { tree: TreeShape::Path, values: Pattern::Highest, ..plain });
        }
        if traits.has_cycles {
            shapes.extend(SPARSE_GRAPHS.map(|tree| Shape { tree, is_sparse: true, ..plain }));
        }
        if traits.splits_budget {
            let splits = [Split::First, Split::Last, Split::Even];
            shapes.extend(splits.map(|split| Shape { split: Some(split), ..plain }));
        }
        if traits.sequences.len() > 1 {
            for &field in traits.sequences.iter().take(SINGLED_OUT) {
                let extremes = [Pattern::Lowest, Pattern::Highest];
                shapes.extend(extremes.map(|values| Shape { values, only: Some(field), ..plain }));
            }
        }
        for choice in 0..traits.choices {
            let values = if traits.has_ranges { Pattern::Widest } else { Pattern::Random };
            shapes.push(Shape { choice: Some(choice), values, ..plain });
        }
        if traits.shares_budget {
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
        let traits = &spec.traits;
        let mut shape = Self::default();
        let values = random.pick(&PATTERNS);
        if random.one_in(3) && traits.suits(values) {
            shape.values = values;
        }
        if random.one_in(2) {
            shape.tree = random.pick(if traits.has_tree { &TREES } else { &SPARSE_GRAPHS });
        }
        shape.is_sparse = traits.has_cycles && random.one_in(2);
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
            TreeShape::Lollipop => "lollipop, ",
            TreeShape::Cycle => "cycle, ",
        };
        let density = match (self.is_sparse, self.tree) {
            (false, _) => "",
            (true, TreeShape::Random) => "sparse graph, ",
            (true, _) => "sparse ",
        };
        let values = match self.values {
            Pattern::Random => "random values",
            Pattern::Lowest => "lowest values",
            Pattern::Highest => "highest values",
            Pattern::Ascending => "ascending values",
            Pattern::Descending => "descending values",
            Pattern::Alternating => "alternating values",
            Pattern::ShortPeriod => "a short period",
            Pattern::Widest => "widest ranges",
            Pattern::Reused => "reused values",
        };
        let length = if self.is_shortest { "the least lengths, " } else { "" };
        write!(f, "{length}{density}{tree}{values}")?;
        if let Some(field) = self.only {
            write!(f, " in field {} alone", field.number)?;
        }
        f.write_str(match self.split {
            None => "",
            Some(Split::First) => ", the first length longest",
            Some(Split::Last | Split::MostlyLast) => ", the last length longest",
            Some(Split::Even) => ", equal lengths",
        })?;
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

impl Traits {
    fn suits(&self, pattern: Pattern) -> bool {
        match pattern {
            Pattern::Random | Pattern::Lowest | Pattern::Highest => true,
            Pattern::Widest => self.has_ranges,
            _ => self.has_sequences,
        }
    }
}
