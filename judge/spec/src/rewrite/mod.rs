//! Writes a parsed input out again with one edit.
//!
//! Each count and range is evaluated afresh on the way, so a sequence loses or gains what its count
//! has, and a value moves into its new range. The result may still break a condition.

mod graphs;
mod values;

use std::ops::Range;

use crate::data::{Data, Parsed};
use crate::eval::Env;
use crate::syntax::{Block, Expr, Field, Line, Repeat, Slot, Source, Spec};
use crate::writer::Writer;

/// A site is a place that can be edited. Lengths and other values are each numbered in the order
/// of the input.
#[derive(Default)]
pub struct EditSites {
    pub lengths: Vec<Length>,
    /// How far each value or character is from the simplest that it could be.
    pub distances: Vec<i128>,
}

/// The value of one length.
#[derive(Clone, Copy, Default)]
pub struct Length {
    pub value: i128,
    /// How much lower it could be.
    pub spare: i128,
}

/// One way to change an input.
pub enum Edit {
    Nothing,
    /// Lowers a length, and drops those elements from all that it counts.
    Drop {
        site: usize,
        cut: Cut,
    },
    /// Brings these values within a distance of their simplest.
    Cap {
        sites: Range<usize>,
        most: i128,
    },
    /// Divides the distance of every value.
    Divide(i128),
}

/// Consecutive elements to drop. With a negative count, they are there twice instead.
#[derive(Clone, Copy)]
pub struct Cut {
    pub start: i128,
    pub count: i128,
}

impl Cut {
    /// The index of an element afterwards. A dropped one gives that of the next to be kept.
    pub fn renumber(self, index: i128) -> i128 {
        if index < self.start { index } else { (index - self.count).max(self.start) }
    }
}

/// What a sequence becomes: its elements up to one index, and then those from another.
#[derive(Clone, Copy)]
pub struct Splice {
    pub until: usize,
    pub from: usize,
}

impl Splice {
    pub fn apply<T>(self, old: &[T]) -> impl Iterator<Item = &T> {
        old[..self.until].iter().chain(&old[self.from..])
    }

    pub fn dropped(self) -> Range<usize> {
        self.until.min(self.from)..self.from
    }

    pub fn doubled(self) -> Range<usize> {
        self.from.min(self.until)..self.until
    }
}

/// A second length to lower: the count of a graph's edges, when fewer vertices leave fewer.
#[derive(Clone, Copy)]
pub struct Recount {
    pub site: usize,
    pub value: i128,
}

/// The places in an input that can be edited.
pub fn survey(spec: &Spec, parsed: &[Parsed]) -> Option<EditSites> {
    let mut rewriter = Rewriter::new(spec, &Edit::Nothing, None);
    rewriter.block(&spec.lines, parsed)?;
    Some(rewriter.sites)
}

/// The input after an edit. `None` if it cannot be mended.
pub fn apply(spec: &Spec, parsed: &[Parsed], edit: &Edit) -> Option<Vec<u8>> {
    let mut rewriter = Rewriter::new(spec, edit, None);
    if rewriter.block(&spec.lines, parsed).is_none() {
        rewriter = Rewriter::new(spec, edit, Some(rewriter.recount?));
        rewriter.block(&spec.lines, parsed)?;
    }
    Some(rewriter.output.bytes)
}

/// The state of writing one input out again.
pub struct Rewriter<'a> {
    pub spec: &'a Spec,
    pub env: Env<'a>,
    pub edit: &'a Edit,
    pub recount: Option<Recount>,
    pub output: Writer,
    pub sites: EditSites,
    /// For each length, the site of its latest value.
    pub latest_sites: Vec<Option<usize>>,
}

impl<'a> Rewriter<'a> {
    fn new(spec: &'a Spec, edit: &'a Edit, recount: Option<Recount>) -> Self {
        Self {
            spec,
            env: Env::new(spec),
            edit,
            recount,
            output: Writer::default(),
            sites: EditSites::default(),
            latest_sites: vec![None; spec.variables.len()],
        }
    }

    fn block(&mut self, block: &Block, parsed: &[Parsed]) -> Option<()> {
        for (line, parsed) in block.iter().zip(parsed) {
            match (line, parsed) {
                (Line::Values(line), Parsed::Values { fields, .. }) => self.fields(line, fields)?,
                (Line::OneOf(one_of), Parsed::Values { choice, fields }) => {
                    let choice = &one_of.choices[*choice];
                    self.fields(&choice.fields, fields)?;
                    for assignment in &choice.assignments {
                        self.env.assign(assignment).ok()?;
                    }
                }
                (Line::Assign(assignment), _) => self.env.assign(assignment).ok()?,
                (Line::Repeat(repeat), Parsed::Rounds(rounds)) => self.repeat(repeat, rounds)?,
                (Line::Graph(graph), Parsed::Graph { vertices, edges }) => {
                    self.graph(graph, *vertices, edges)?;
                }
                _ => {}
            }
        }
        Some(())
    }

    pub fn fields(&mut self, fields: &[Field], old: &[Data]) -> Option<()> {
        for (field, old) in fields.iter().zip(old) {
            let data = self.value(field.slot, &field.value, old)?;
            self.output.value(&field.value, &data);
            self.env.set(field.slot, &data);
        }
        self.output.end_line();
        Some(())
    }

    fn repeat(&mut self, repeat: &Repeat, rounds: &[Vec<Parsed>]) -> Option<()> {
        let splice = self.splice(&repeat.count, rounds.len())?;
        self.env.begin(repeat);
        self.link_index(repeat.index, &repeat.count);
        for (index, round) in splice.apply(rounds).enumerate() {
            self.env.set_index(repeat.index, index);
            self.block(&repeat.body, round)?;
            self.env.gather(repeat);
        }
        Some(())
    }

    /// Lets what depends on an index follow a cut in the length that the index runs over.
    pub fn link_index(&mut self, index: Option<Slot>, count: &Expr) {
        if let Some(index) = index {
            self.latest_sites[index] =
                self.cut_in(count).and_then(|(length, _)| self.latest_sites[length]);
        }
    }

    /// How a sequence must change to match its count.
    pub fn splice(&self, count: &Expr, old: usize) -> Option<Splice> {
        self.splice_to(self.env.count(count).ok()?, count, old)
    }

    /// It changes where the edit cuts if `count` depends on that length, and otherwise at its end.
    pub fn splice_to(&self, new: usize, count: &Expr, old: usize) -> Option<Splice> {
        let Some((length, cut)) = self.cut_in(count) else {
            return (new <= old).then_some(Splice { until: new, from: old });
        };
        if new > old {
            let from = (cut.start as usize).min(old.checked_sub(new - old)?);
            return Some(Splice { until: from + new - old, from });
        }
        let mut start = cut.start;
        // A row of a triangular table lacks the columns before its own.
        if count.mentions(&mut |slot| self.spec.variables[slot].source == Source::Index) {
            start -= (self.env.number(&Expr::Variable(length)).ok()? - new as i128).max(0);
        }
        let until = start.clamp(0, new as i128) as usize;
        Some(Splice { until, from: until + old - new })
    }

    /// The length being lowered and its cut, if the expression depends on it.
    pub fn cut_in(&self, expr: &Expr) -> Option<(Slot, Cut)> {
        let Edit::Drop { site, cut } = *self.edit else { return None };
        let mut found = None;
        expr.mentions(&mut |slot| {
            found = (self.latest_sites[slot] == Some(site)).then_some((slot, cut));
            found.is_some()
        });
        found
    }
}
