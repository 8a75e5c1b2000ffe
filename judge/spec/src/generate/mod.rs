//! Makes inputs. This file walks the lines, and draws a block again when it breaks a rule.

mod budgets;
mod graphs;
mod numbers;
mod random;
mod reuse;
mod rounds;
mod shape;
mod style;
mod traits;
mod values;

pub use random::{Random, SplitMix};
pub use shape::Shape;
pub use traits::Traits;

use anyhow::{Result, anyhow};

use crate::eval::{Env, Fault};
use crate::subtests::input_lines;
use crate::syntax::{Block, Condition, Expr, Field, Line, MAX_BYTES, MAX_VALUES, Slot, Spec};
use crate::writer::Writer;
use budgets::Budgets;
use reuse::Reuse;
use shape::Pattern;
use style::Styles;

/// Draws of the whole input.
const INPUT_ATTEMPTS: usize = 2000;
/// Values drawn for one input, kept or not.
const MAX_DRAWS: usize = 2 * MAX_VALUES;

/// Says when an input is no longer wanted.
type ShouldStop<'a> = &'a dyn Fn() -> bool;

impl Spec {
    /// An input whose shape and styles the seed chooses. `size` runs from 1 to 100, where lengths
    /// are at the limits. The same seed and size give the same input on every system.
    pub fn generate(&self, seed: u64, size: usize, should_stop: ShouldStop) -> Result<Vec<u8>> {
        let mut random = Random::new(seed);
        let shape = Shape::draw(self, &mut random);
        let scale = Scale { size: size.clamp(1, 100), is_exact: size >= 100 };
        let plain = Shape { tests: shape.tests, ..Shape::default() };
        let mut generator = Generator::new(self, shape, scale, random.next(), should_stop);
        generator.draw_styles();
        generator
            .run()
            .or_else(|_| Generator::new(self, plain, scale, random.next(), should_stop).run())
            .map_err(|stuck| stuck.explain(self))
    }

    /// An input of one of [`Spec::shapes`], with lengths as long as `size` allows and values from
    /// their whole ranges. `None` if the shape cannot meet the spec's conditions.
    pub fn generate_shape(
        &self,
        shape: Shape,
        seed: u64,
        size: usize,
        should_stop: ShouldStop,
    ) -> Result<Option<Vec<u8>>> {
        let scale = Scale { size: size.clamp(1, 100), is_exact: true };
        match Generator::new(self, shape, scale, seed, should_stop).run() {
            Ok(input) => Ok(Some(input)),
            Err(stuck) if stuck.is_final() || shape == self.shapes()[0] => Err(stuck.explain(self)),
            Err(_) => Ok(None),
        }
    }
}

/// How large an input is.
#[derive(Clone, Copy)]
struct Scale {
    /// Lengths reach this power of their limits, in percent.
    size: usize,

    /// Whether lengths are all that the size allows, rather than random up to that.
    is_exact: bool,
}

/// Why a draw failed.
enum Stuck<'a> {
    /// The text of a condition or a graph.
    Rule(&'a str),
    NoValue(Slot),
    /// A round is like an earlier one, which this text rules out.
    Repeated(&'a str),
    Undefined(Fault),
    TooLarge,
    Stopped,
}

type Draw<'a, T> = Result<T, Stuck<'a>>;

impl From<Fault> for Stuck<'_> {
    fn from(fault: Fault) -> Self {
        Self::Undefined(fault)
    }
}

impl Stuck<'_> {
    /// Whether drawing again is of no use.
    fn is_final(&self) -> bool {
        matches!(self, Self::TooLarge | Self::Stopped)
    }

    fn explain(self, spec: &Spec) -> anyhow::Error {
        match self {
            Self::Rule(text) => {
                anyhow!("random inputs keep failing `{text}`; try to say it with ranges instead")
            }
            Self::NoValue(slot) => {
                let variable = &spec.variables[slot];
                let field = variable.bounds.as_ref().unwrap_or(&variable.name);
                anyhow!("random inputs keep leaving too few values for `{field}`")
            }
            Self::Repeated(text) => {
                anyhow!("random inputs keep having too few different rounds for a `{text}`")
            }
            Self::Undefined(fault) => anyhow!("random inputs keep failing, because {fault}"),
            Self::Stopped => anyhow!("it was stopped"),
            Self::TooLarge => anyhow!(
                "the input would pass the limit of 10^7 values or 128 MiB; \
                 if the statement bounds a total, add a line such as `require sum(n) <= 2e5`"
            ),
        }
    }
}

/// A place in a `repeat`, an array or a string.
#[derive(Clone, Copy)]
struct Along {
    index: usize,
    count: usize,
}

/// How far a draw had got, so that what followed can be taken back.
struct Mark {
    bytes: usize,
    values: usize,
    earlier: usize,
    depth: usize,
    budgets: Budgets,
    state: Vec<i128>,
}

/// The state of drawing one input.
struct Generator<'a> {
    spec: &'a Spec,
    env: Env<'a>,
    shape: Shape,
    scale: Scale,
    random: Random,
    styles: Styles,
    reuse: Reuse,
    budgets: Budgets,
    output: Writer,
    /// Characters drawn for the current field, which are not yet in the output.
    unwritten: usize,
    /// Outermost first.
    positions: Vec<Along>,
    /// The values that the present round is to have: an edge of a shape, or its share of a deal.
    planned: Vec<(Slot, i128)>,
    /// How often the enclosing blocks have failed. Lengths give way as it grows.
    failures: usize,
    values: usize,
    draws: usize,
    should_stop: ShouldStop<'a>,
}

impl<'a> Generator<'a> {
    fn new(
        spec: &'a Spec,
        shape: Shape,
        scale: Scale,
        seed: u64,
        should_stop: ShouldStop<'a>,
    ) -> Self {
        let mut random = Random::new(seed);
        Self {
            spec,
            env: Env::new(spec),
            shape,
            scale,
            styles: Styles::of_shape(spec.variables.len(), shape, random.next()),
            reuse: Reuse::new(shape.values == Pattern::Reused),
            budgets: Budgets::new(spec),
            random,
            output: Writer::default(),
            unwritten: 0,
            positions: Vec::new(),
            planned: Vec::new(),
            failures: 0,
            values: 0,
            draws: 0,
            should_stop,
        }
    }

    /// Gives each field a style of its own.
    fn draw_styles(&mut self) {
        self.styles.draw_own(self.shape.values, self.scale.size, &mut self.random);
        self.reuse.is_wanted = self.styles.any_reuses();
    }

    fn run(mut self) -> Draw<'a, Vec<u8>> {
        self.block(&self.spec.lines, INPUT_ATTEMPTS, &mut |_, _| Ok(()))?;
        Ok(self.output.bytes)
    }

    fn mark(&self) -> Mark {
        Mark {
            bytes: self.output.bytes.len(),
            values: self.values,
            earlier: self.reuse.remembered(),
            depth: self.positions.len(),
            budgets: self.budgets.clone(),
            state: self.env.state(),
        }
    }

    fn rewind(&mut self, mark: &Mark) {
        self.output.bytes.truncate(mark.bytes);
        self.values = mark.values;
        self.reuse.forget_after(mark.earlier);
        self.positions.truncate(mark.depth);
        self.budgets.clone_from(&mark.budgets);
        self.env.restore(&mark.state);
    }

    /// Draws a block until it breaks no rule, and `admit` takes its values and its text.
    fn block(
        &mut self,
        block: &'a Block,
        attempts: usize,
        admit: &mut dyn FnMut(&Env, &[u8]) -> Draw<'a, ()>,
    ) -> Draw<'a, ()> {
        self.budgets.refill(block);
        let mark = self.mark();
        let mut draw = |this: &mut Self| {
            this.lines(block)?;
            admit(&this.env, &this.output.bytes[mark.bytes..])
        };
        let (failures, refusals) = (self.failures, self.styles.refusals);
        let mut result = draw(self);
        for _ in 1..attempts {
            if result.as_ref().err().is_none_or(Stuck::is_final) || self.draws > MAX_DRAWS {
                break;
            }
            self.rewind(&mark);
            self.failures += 1;
            // A failure costs about as much time as several values. A repeated round is spared
            // that, since to take all of n rounds needs about n ln n draws.
            let is_repeated = matches!(result, Err(Stuck::Repeated(_)));
            self.draws += if is_repeated { 0 } else { 8 };
            // A query with `u != v` cannot be all highest, but the array before it still can. A
            // whole test keeps a named shape, or the name would be untrue.
            let is_detail = is_repeated || input_lines(block).len() == 1;
            if mark.depth > 0 && (is_detail || self.styles.are_own) {
                self.styles.refusals += 1;
            } else if self.styles.are_own {
                self.draw_styles();
            }
            result = draw(self);
        }
        (self.failures, self.styles.refusals) = (failures, refusals);
        result
    }

    fn lines(&mut self, block: &'a Block) -> Draw<'a, ()> {
        for line in block {
            match line {
                Line::Values(fields) => self.fields(fields)?,
                Line::OneOf(one_of) => self.one_of(one_of)?,
                Line::Repeat(repeat) => self.repeat(repeat)?,
                Line::Graph(graph) => self.graph(graph)?,
                Line::Require(condition) => self.require(condition)?,
                Line::Assign(assignment) => self.env.assign(assignment)?,
            }
        }
        Ok(())
    }

    fn fields(&mut self, fields: &[Field]) -> Draw<'a, ()> {
        let defining = self.defining_field(fields);
        for field in fields {
            self.reuse.is_referring = defining.is_some_and(|slot| slot != field.slot);
            self.unwritten = 0;
            let data = self.value(field.slot, &field.value)?;
            self.output.value(&field.value, &data);
            self.env.set(field.slot, &data);
        }
        self.output.end_line();
        self.tally(0)
    }

    fn require(&self, condition: &'a Condition) -> Draw<'a, ()> {
        match self.env.number(&condition.test) {
            Ok(1) => Ok(()),
            _ => Err(Stuck::Rule(&condition.text)),
        }
    }

    fn count(&self, count: &Expr) -> Draw<'a, usize> {
        if self.env.number(count)? > MAX_VALUES as i128 {
            return Err(Stuck::TooLarge);
        }
        Ok(self.env.count(count)?)
    }

    /// Counts values just as the reader does, so that both agree on what is too large.
    fn tally(&mut self, values: usize) -> Draw<'a, ()> {
        self.values += values;
        self.draws += values;
        if (self.should_stop)() {
            return Err(Stuck::Stopped);
        }
        let fits = self.values <= MAX_VALUES && self.output.bytes.len() <= MAX_BYTES;
        if fits { Ok(()) } else { Err(Stuck::TooLarge) }
    }
}
