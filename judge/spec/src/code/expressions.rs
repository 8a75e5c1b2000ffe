//! Writes counts in Rust, and chooses the types of the integers that they are made of.

use super::plan::Planner;
use crate::eval::Interval;
use crate::syntax::{Expr, Function, Operator, Range, Slot};

/// What is assumed of an integer whose bounds are not worked out.
pub const I64: Interval = Interval { low: i64::MIN as i128, high: i64::MAX as i128 };

/// How tightly an expression binds, loosest first.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Binding {
    Shift,
    Sum,
    Product,
    Cast,
    Atom,
}

struct Code(String, Binding);

impl Code {
    /// Its text, as an operand that must bind at least so tightly.
    fn at(self, binding: Binding) -> String {
        if self.1 < binding { format!("({})", self.0) } else { self.0 }
    }

    fn cast(self, from: &str, to: &str) -> Self {
        if from == to {
            self
        } else {
            Self(format!("{} as {to}", self.at(Binding::Cast)), Binding::Cast)
        }
    }
}

impl Planner<'_> {
    /// A count as a `usize`. `None` if it needs something that the code has not kept.
    pub(super) fn count(&mut self, count: &Expr) -> Option<String> {
        let is_signed = count.mentions(&mut |slot| {
            self.bound[slot].as_ref().is_some_and(|bound| bound.kind == "i64")
        });
        let kind = if is_signed || self.may_dip(count, true) { "i64" } else { "usize" };
        Some(self.code(count, kind)?.cast(kind, "usize").0)
    }

    /// Whether an expression may go below 0 on the way, as `m - n + 1` does. A whole count never
    /// ends there, and so neither does what it only takes away from.
    fn may_dip(&self, expr: &Expr, ends_well: bool) -> bool {
        let Expr::Binary(operator, a, b) = expr else { return false };
        let taken = self.estimate(b);
        let only_takes_away = match operator {
            Operator::Subtract => taken.low >= 0,
            Operator::Add => taken.high <= 0,
            _ => false,
        };
        !ends_well && self.estimate(expr).low < 0
            || self.may_dip(a, ends_well && only_takes_away)
            || self.may_dip(b, false)
    }

    /// The value that is given to a `let`.
    pub(super) fn signed(&mut self, value: &Expr) -> Option<String> {
        Some(self.code(value, "i64")?.0)
    }

    /// The type of an integer in this range: `usize` for a count, and otherwise `i64` if it fits.
    pub(super) fn integer_type(&mut self, slot: Slot, range: Interval) -> &'static str {
        self.ranges[slot] = range;
        let fits_u64 = range.low >= 0 && range.high <= u64::MAX.into();
        match self.spec.variables[slot].is_length {
            true if fits_u64 => "usize",
            _ if I64.contains(range.low) && I64.contains(range.high) => "i64",
            _ if fits_u64 => "u64",
            _ => "i128",
        }
    }

    /// The widest that a range can be.
    pub(super) fn widest(&self, range: &Range) -> Interval {
        Interval { low: self.estimate(&range.low).low, high: self.estimate(&range.high).high }
    }

    fn estimate(&self, expr: &Expr) -> Interval {
        match expr {
            Expr::Number(number) => Interval { low: *number, high: *number },
            Expr::Variable(slot) => self.ranges[*slot],
            Expr::Index(array, _) => self.estimate(array),
            Expr::Binary(operator, a, b) if *operator != Operator::Remainder => {
                let (a, b) = (self.estimate(a), self.estimate(b));
                let corners = [(a.low, b.low), (a.low, b.high), (a.high, b.low), (a.high, b.high)];
                let results = corners.into_iter().filter_map(|(a, b)| operator.apply(a, b).ok());
                results
                    .clone()
                    .min()
                    .zip(results.max())
                    .map_or(I64, |(low, high)| Interval { low, high })
            }
            _ => Interval { low: 0, ..I64 },
        }
    }

    fn code(&mut self, expr: &Expr, kind: &str) -> Option<Code> {
        let (text, own_kind) = match expr {
            Expr::Number(number) => (number.to_string(), kind),
            Expr::Binary(operator, a, b) => return self.binary(*operator, a, b, kind),
            Expr::Variable(_) => self.variable(expr)?,
            Expr::Call(Function::Len, whole) => {
                (format!("{}.len()", self.variable(whole)?.0), "usize")
            }
            Expr::Index(array, index) => {
                let (array, element) = self.variable(array)?;
                (format!("{array}[{}]", self.count(index)?), element)
            }
            _ => return None,
        };
        Some(Code(text, Binding::Atom).cast(own_kind, kind))
    }

    /// The name and the scalar type of a variable.
    fn variable(&mut self, expr: &Expr) -> Option<(String, &'static str)> {
        let Expr::Variable(slot) = *expr else { return None };
        let bound = self.bound[slot].as_ref()?;
        self.used.push(bound.name.clone());
        Some((bound.name.clone(), bound.kind))
    }

    fn binary(&mut self, operator: Operator, a: &Expr, b: &Expr, kind: &str) -> Option<Code> {
        // The parser writes `n - 1` as `n + -1` where it has made that itself.
        if let (Operator::Add, Expr::Number(number @ ..0)) = (operator, b) {
            return self.binary(Operator::Subtract, a, &Expr::Number(-number), kind);
        }
        let is_two = *a == Expr::Number(2);
        let (a, b) = (self.code(a, kind)?, self.code(b, kind)?);
        let (sign, binding, tighter) = match operator {
            Operator::Add => ('+', Binding::Sum, Binding::Product),
            Operator::Subtract => ('-', Binding::Sum, Binding::Product),
            Operator::Multiply => ('*', Binding::Product, Binding::Cast),
            Operator::Divide => ('/', Binding::Product, Binding::Cast),
            Operator::Remainder => ('%', Binding::Product, Binding::Cast),
            Operator::Power if is_two => {
                return Some(Code(format!("1 << {}", b.at(Binding::Atom)), Binding::Shift));
            }
            Operator::Power => {
                return Some(Code(
                    format!("{kind}::pow({}, {})", a.0, b.cast(kind, "u32").0),
                    Binding::Atom,
                ));
            }
            Operator::Min => {
                return Some(Code(format!("{kind}::min({}, {})", a.0, b.0), Binding::Atom));
            }
            Operator::Max => {
                return Some(Code(format!("{kind}::max({}, {})", a.0, b.0), Binding::Atom));
            }
            _ => return None,
        };
        Some(Code(format!("{} {sign} {}", a.at(binding), b.at(tighter)), binding))
    }
}
