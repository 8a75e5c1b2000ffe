//! Evaluates expressions over the values met so far.

use std::borrow::Cow;
use std::cell::{Cell, RefCell};
use std::{mem, ptr};

use crate::data::Data;
use crate::syntax::{
    Assignment, Columns, Expr, Function, MAX_BOUND, MAX_PRIME_BOUND, MAX_VALUES, Operator, Range,
    Repeat, Slot, Source, Spec, Variable,
};

/// Why an expression has no value.
pub type Fault = &'static str;

const OVERFLOW: Fault = "the arithmetic overflows";
/// The most array elements that expressions may visit for one input. A `sum` that changes in
/// each round could otherwise take quadratic time.
const MAX_VISITS: usize = 200_000_000;

/// The latest value of each variable.
pub struct Env<'a> {
    variables: &'a [Variable],
    values: Vec<Data>,
    /// The slots of the `let` variables.
    states: Vec<Slot>,
    visits: Cell<usize>,
    /// By slot, how many writes there had been at its last one.
    written: Vec<u64>,
    writes: u64,
    totals: RefCell<Vec<Total>>,
}

/// The value of a `sum`, a `min` or a `max`, which may be the bound of every query.
struct Total {
    /// Where that call is in the spec.
    call: *const Expr,
    /// How many writes there had been when it was worked out.
    writes: u64,
    value: i128,
}

impl<'a> Env<'a> {
    pub fn new(spec: &'a Spec) -> Self {
        let values = vec![Data::Number(0); spec.variables.len()];
        let is_state = |&slot: &Slot| spec.variables[slot].source == Source::State;
        let states = (0..values.len()).filter(is_state).collect();
        let written = vec![0; values.len()];
        let (visits, totals) = Default::default();
        Self { variables: &spec.variables, values, states, visits, written, writes: 0, totals }
    }

    fn write(&mut self, slot: Slot) -> &mut Data {
        self.writes += 1;
        self.written[slot] = self.writes;
        &mut self.values[slot]
    }

    pub fn set(&mut self, slot: Slot, data: &Data) {
        if self.variables[slot].is_used {
            *self.write(slot) = data.clone();
        }
    }

    /// Sets the index of a `repeat` or an array, if it has one.
    pub fn set_index(&mut self, slot: Option<Slot>, index: usize) {
        if let Some(slot) = slot {
            *self.write(slot) = Data::Number(index as i128);
        }
    }

    pub fn assign(&mut self, assignment: &Assignment) -> Result<(), Fault> {
        *self.write(assignment.slot) = Data::Number(self.number(&assignment.value)?);
        Ok(())
    }

    /// The values of the `let` variables, for [`Self::restore`].
    pub fn state(&self) -> Vec<i128> {
        self.states.iter().map(|&slot| self.values[slot].number()).collect()
    }

    pub fn restore(&mut self, state: &[i128]) {
        for (index, &number) in state.iter().enumerate() {
            *self.write(self.states[index]) = Data::Number(number);
        }
    }

    /// Empties the arrays that a `repeat` is about to fill.
    pub fn begin(&mut self, repeat: &Repeat) {
        for gather in &repeat.gathers {
            *self.write(gather.outer) = Data::List(Vec::new());
        }
    }

    /// Adds the values of the round that just ended to those arrays.
    pub fn gather(&mut self, repeat: &Repeat) {
        for gather in &repeat.gathers {
            if self.variables[gather.outer].is_used {
                let data = mem::replace(self.write(gather.inner), Data::Number(0));
                if let Data::List(list) = self.write(gather.outer) {
                    list.push(data);
                }
            }
        }
    }

    /// The value of an expression that counts something.
    pub fn count(&self, expr: &Expr) -> Result<usize, Fault> {
        match self.number(expr)? {
            ..0 => Err("a count is negative"),
            count if count > MAX_VALUES as i128 => Err("a count is above the limit of 10^7"),
            count => Ok(count as usize),
        }
    }

    pub fn range(&self, range: &Range) -> Result<Interval, Fault> {
        let (low, high) = (self.number(&range.low)?, self.number(&range.high)?);
        if low.unsigned_abs().max(high.unsigned_abs()) > MAX_BOUND as u128 {
            return Err("a bound is beyond the limit of 10^36");
        }
        Ok(Interval { low, high })
    }

    pub fn prime_range(&self, range: &Range) -> Result<Interval, Fault> {
        match self.range(range)? {
            range if range.high > MAX_PRIME_BOUND => {
                Err("a prime's bound is beyond the limit of 2^64")
            }
            range => Ok(range),
        }
    }

    pub fn number(&self, expr: &Expr) -> Result<i128, Fault> {
        match expr {
            Expr::Number(number) => Ok(*number),
            Expr::Variable(slot) => Ok(self.values[*slot].number()),
            Expr::Binary(operator, left, right) => match (operator, self.number(left)?) {
                (Operator::And, 0) => Ok(0),
                (Operator::Or, 1) => Ok(1),
                (_, left) => operator.apply(left, self.number(right)?),
            },
            Expr::Order(left, right) => Ok(self.data(left)?.cmp(&self.data(right)?) as i128),
            Expr::Call(function @ (Function::Sum | Function::Min | Function::Max), array) => {
                self.total(expr, || self.call(*function, &*self.data(array)?))
            }
            Expr::Call(function, argument) => self.call(*function, &*self.data(argument)?),
            Expr::Word(_) | Expr::Index(..) | Expr::Each(..) => Ok(self.data(expr)?.number()),
        }
    }

    /// Works a call out only if one of its variables has changed since the last time.
    fn total(&self, call: &Expr, work: impl Fn() -> Result<i128, Fault>) -> Result<i128, Fault> {
        let is_current = |total: &&Total| {
            ptr::eq(total.call, call)
                && !call.mentions(&mut |slot| self.written[slot] > total.writes)
        };
        if let Some(total) = self.totals.borrow().iter().find(is_current) {
            return Ok(total.value);
        }
        let value = work()?;
        let mut totals = self.totals.borrow_mut();
        totals.retain(|total| !ptr::eq(total.call, call));
        totals.push(Total { call, writes: self.writes, value });
        Ok(value)
    }

    /// What the present round has for each of these columns.
    pub fn row(&self, columns: &Columns) -> Result<Vec<Data>, Fault> {
        columns.values.iter().map(|value| Ok(self.data(value)?.into_owned())).collect()
    }

    /// A budget's term, with some of its variables given other values. A word counts as its length.
    pub fn supposing(
        &self,
        term: &Expr,
        given: &dyn Fn(Slot) -> Option<i128>,
    ) -> Result<i128, Fault> {
        match term {
            Expr::Variable(slot) => Ok(given(*slot).unwrap_or_else(|| match &self.values[*slot] {
                Data::Word(word) => word.len() as i128,
                other => other.number(),
            })),
            Expr::Binary(operator, left, right) => {
                operator.apply(self.supposing(left, given)?, self.supposing(right, given)?)
            }
            _ => self.number(term),
        }
    }

    fn data<'e>(&'e self, expr: &'e Expr) -> Result<Cow<'e, Data>, Fault> {
        Ok(match expr {
            Expr::Word(word) => Cow::Borrowed(word),
            Expr::Variable(slot) => Cow::Borrowed(&self.values[*slot]),
            Expr::Index(whole, index) => match self.data(whole)? {
                Cow::Borrowed(whole) => element(whole, self.number(index)?)?,
                Cow::Owned(whole) => Cow::Owned(element(&whole, self.number(index)?)?.into_owned()),
            },
            Expr::Each(operator, left, right) => {
                Cow::Owned(self.each(*operator, &*self.data(left)?, &*self.data(right)?)?)
            }
            Expr::Call(Function::Lengths, words) => Cow::Owned(self.lengths(&*self.data(words)?)?),
            _ => Cow::Owned(Data::Number(self.number(expr)?)),
        })
    }

    fn call(&self, function: Function, data: &Data) -> Result<i128, Fault> {
        const EMPTY: Fault = "an empty array has no least or greatest element";
        match function {
            Function::Abs => data.number().checked_abs().ok_or(OVERFLOW),
            Function::Len | Function::Lengths => {
                Ok((data.word().len() + data.list().len()) as i128)
            }
            Function::Sum => Ok(self.fold(Operator::Add, None, data)?.unwrap_or(0)),
            Function::Min => self.fold(Operator::Min, None, data)?.ok_or(EMPTY),
            Function::Max => self.fold(Operator::Max, None, data)?.ok_or(EMPTY),
        }
    }

    /// Combines every number of an array, however deeply nested.
    fn fold(
        &self,
        by: Operator,
        mut total: Option<i128>,
        data: &Data,
    ) -> Result<Option<i128>, Fault> {
        match (data, total) {
            (Data::List(list), _) => {
                self.visit(list.len())?;
                for element in list {
                    total = self.fold(by, total, element)?;
                }
                Ok(total)
            }
            (_, Some(total)) => by.apply(total, data.number()).map(Some),
            (_, None) => Ok(Some(data.number())),
        }
    }

    fn each(&self, operator: Operator, left: &Data, right: &Data) -> Result<Data, Fault> {
        let count = match (left, right) {
            (Data::List(a), Data::List(b)) if a.len() != b.len() => {
                return Err("two arrays differ in length");
            }
            (Data::List(list), _) | (_, Data::List(list)) => list.len(),
            _ => return operator.apply(left.number(), right.number()).map(Data::Number),
        };
        self.visit(count)?;
        let mut results = Vec::with_capacity(count);
        for index in 0..count {
            let (a, b) = (left.list().get(index), right.list().get(index));
            results.push(self.each(operator, a.unwrap_or(left), b.unwrap_or(right))?);
        }
        Ok(Data::List(results))
    }

    fn lengths(&self, words: &Data) -> Result<Data, Fault> {
        let Data::List(list) = words else { return Ok(Data::Number(words.word().len() as i128)) };
        self.visit(list.len())?;
        Ok(Data::List(list.iter().map(|word| self.lengths(word)).collect::<Result<_, _>>()?))
    }

    /// Counts work against the limit for one input.
    pub fn visit(&self, elements: usize) -> Result<(), Fault> {
        self.visits.set(self.visits.get().saturating_add(elements));
        if self.visits.get() > MAX_VISITS { Err("it takes too long to evaluate") } else { Ok(()) }
    }
}

fn element(whole: &Data, index: i128) -> Result<Cow<'_, Data>, Fault> {
    let index = usize::try_from(index).unwrap_or(usize::MAX);
    let found = match whole {
        Data::Word(word) => word.get(index).map(|&letter| Cow::Owned(Data::Word(vec![letter]))),
        _ => whole.list().get(index).map(Cow::Borrowed),
    };
    found.ok_or("an index is out of range")
}

/// An evaluated range. It includes both ends, and is empty if `low > high`.
#[derive(Clone, Copy)]
pub struct Interval {
    pub low: i128,
    pub high: i128,
}

impl Interval {
    /// The indices of a slice that has this length.
    pub fn indices(length: usize) -> Self {
        Self { low: 0, high: length as i128 - 1 }
    }

    pub fn width(self) -> i128 {
        self.high - self.low
    }

    pub fn contains(self, number: i128) -> bool {
        self.low <= number && number <= self.high
    }

    /// The number of this range that is closest to `number`.
    pub fn nearest(self, number: i128) -> i128 {
        number.min(self.high).max(self.low)
    }
}

impl Operator {
    pub fn is_comparison(self) -> bool {
        use Operator::{AtLeast, AtMost, Equal, Greater, Less, Unequal};
        matches!(self, Equal | Unequal | Less | AtMost | Greater | AtLeast)
    }

    pub fn apply(self, a: i128, b: i128) -> Result<i128, Fault> {
        let result = match self {
            Self::Divide | Self::Remainder if b == 0 => return Err("it divides by zero"),
            Self::Power if b < 0 => return Err("an exponent is negative"),
            Self::Add => a.checked_add(b),
            Self::Subtract => a.checked_sub(b),
            Self::Multiply => a.checked_mul(b),
            Self::Divide => a.checked_div(b),
            Self::Remainder => a.checked_rem(b),
            Self::Power => u32::try_from(b).ok().and_then(|b| a.checked_pow(b)),
            Self::Min | Self::And => Some(a.min(b)),
            Self::Max | Self::Or => Some(a.max(b)),
            Self::Equal => Some(i128::from(a == b)),
            Self::Unequal => Some(i128::from(a != b)),
            Self::Less => Some(i128::from(a < b)),
            Self::AtMost => Some(i128::from(a <= b)),
            Self::Greater => Some(i128::from(a > b)),
            Self::AtLeast => Some(i128::from(a >= b)),
        };
        result.ok_or(OVERFLOW)
    }
}
