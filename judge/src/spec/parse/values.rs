//! Parses the values on a line.

use super::scope::integers;
use super::tokens::{Lexeme, SpecToken};
use super::{Parser, Result};
use crate::spec::data::Data;
use crate::spec::syntax::{Array, Expr, Field, MAX_BOUND, Operator, Range, Scalar, Type, Value};

impl Parser<'_> {
    pub(super) fn fields(&mut self) -> Result<Vec<Field>> {
        let mut fields = vec![self.field()?];
        while self.tokens.eat(",") {
            fields.push(self.field()?);
        }
        Ok(fields)
    }

    fn field(&mut self) -> Result<Field> {
        let start = self.tokens.peek();
        if start.kind != Lexeme::Name || self.tokens.peek_second().text != ":" {
            return self.field_value(start, "");
        }
        if self.scope.is_taken(start.text) {
            return Err(self.tokens.expected("a name that is not in use"));
        }
        self.tokens.take();
        self.tokens.take();
        self.field_value(start, start.text)
    }

    /// Parses a value, and gives it a slot.
    pub(super) fn field_value(&mut self, start: SpecToken, name: &str) -> Result<Field> {
        let value = self.value()?;
        let slot = self.scope.define(name, type_of(&value));
        let variable = &mut self.scope.variables[slot];
        let is_literal = match &value {
            Value::Number { range, .. } => {
                variable.bounded_by = integers(&range.high);
                range.is_exact()
            }
            Value::Choice(choices) => choices.len() == 1,
            _ => false,
        };
        variable.bounds = (!is_literal).then(|| self.tokens.text_from(start));
        Ok(Field { slot, value })
    }

    fn value(&mut self) -> Result<Value> {
        self.enter()?;
        let start = self.tokens.peek();
        let value = if start.kind == Lexeme::Quoted {
            self.words()?
        } else if self.tokens.eat("[") {
            self.array()?
        } else if self.tokens.eat_call("distinct") || self.tokens.eat_call("sorted") {
            self.constrained(start.text)?
        } else if self.tokens.eat_call("permutation") {
            self.permutation()?
        } else if self.tokens.eat_call("string") {
            self.string()?
        } else if self.tokens.eat_call("decimal") {
            self.decimal()?
        } else {
            self.numbers()?
        };
        self.leave();
        Ok(value)
    }

    fn words(&mut self) -> Result<Value> {
        let mut words = vec![Data::Word(self.quoted()?)];
        while self.tokens.eat("|") {
            words.push(Data::Word(self.quoted()?));
        }
        Ok(Value::Choice(words))
    }

    fn quoted(&mut self) -> Result<Vec<u8>> {
        if self.tokens.peek().kind != Lexeme::Quoted {
            return Err(self.tokens.expected("characters in double quotes"));
        }
        Ok(self.tokens.take().unquoted())
    }

    /// A range, one number, or a choice such as `-1 | 1`.
    fn numbers(&mut self) -> Result<Value> {
        let mut start = self.tokens.peek();
        let mut range = self.range()?;
        if self.tokens.peek().text != "|" {
            return Ok(Value::Number { range, places: 0 });
        }
        let mut choices = Vec::new();
        loop {
            match range.low {
                Expr::Number(number) if range.is_exact() => choices.push(Data::Number(number)),
                _ => {
                    return Err(self
                        .tokens
                        .error(start, "expected a constant on each side of `|`"));
                }
            }
            if !self.tokens.eat("|") {
                return Ok(Value::Choice(choices));
            }
            start = self.tokens.peek();
            range = self.range()?;
        }
    }

    fn array(&mut self) -> Result<Value> {
        let element = self.value()?;
        self.tokens.expect(";")?;
        let count = self.count()?;
        self.tokens.expect("]")?;
        Ok(Value::Array(Box::new(Array { element, count, distinct: false, sorted: false })))
    }

    fn constrained(&mut self, constraint: &str) -> Result<Value> {
        let start = self.tokens.peek();
        let Value::Array(mut array) = self.value()? else {
            return Err(self.tokens.error(start, "expected an array, such as `[1..=9; n]`"));
        };
        self.tokens.expect(")")?;
        array.distinct |= constraint == "distinct";
        array.sorted |= constraint == "sorted";
        Ok(Value::Array(array))
    }

    fn permutation(&mut self) -> Result<Value> {
        let count = self.count()?;
        let base = if self.tokens.eat(",") { self.base()? } else { 1 };
        self.tokens.expect(")")?;
        let range = Range { low: Expr::Number(base), high: count.clone().plus(base - 1) };
        let element = Value::Number { range, places: 0 };
        Ok(Value::Array(Box::new(Array { element, count, distinct: true, sorted: false })))
    }

    fn string(&mut self) -> Result<Value> {
        let start = self.tokens.peek();
        let Some(alphabet) = alphabet(&self.quoted()?) else {
            return Err(self.tokens.error(start, "expected ranges that ascend, such as `a-z`"));
        };
        self.tokens.expect(",")?;
        let length = self.range()?;
        self.scope.mark_lengths(&length.high);
        self.tokens.expect(")")?;
        Ok(Value::String { alphabet, length })
    }

    fn decimal(&mut self) -> Result<Value> {
        let start = self.tokens.peek();
        let low = self.integer()?;
        let Some(offset) = self.dots() else { return Err(self.tokens.expected("`..=` or `..`")) };
        let high = self.integer()?;
        self.tokens.expect(",")?;
        let places = self.small_number(18, "a number of places up to 18")? as u32;
        self.tokens.expect(")")?;
        let unit = Expr::Number(10_i128.pow(places));
        let low = Expr::binary(Operator::Multiply, low, unit.clone());
        let high = Expr::binary(Operator::Multiply, high, unit).plus(offset);
        Ok(Value::Number { range: self.checked(start, Range { low, high })?, places })
    }

    /// A range, or a lone expression for a range of one.
    fn range(&mut self) -> Result<Range> {
        let start = self.tokens.peek();
        let low = self.integer()?;
        let range = match self.dots() {
            Some(offset) => Range { low, high: self.integer()?.plus(offset) },
            None => Range::exactly(low),
        };
        self.checked(start, range)
    }

    /// Takes `..=` or `..`, and returns what to add to the end to include it.
    fn dots(&mut self) -> Option<i128> {
        if self.tokens.eat("..=") { Some(0) } else { self.tokens.eat("..").then_some(-1) }
    }

    fn checked(&self, start: SpecToken, range: Range) -> Result<Range> {
        let too_large =
            |end: &Expr| matches!(end, Expr::Number(end) if end.unsigned_abs() > MAX_BOUND as u128);
        if too_large(&range.low) || too_large(&range.high) {
            return Err(self.tokens.error(start, "expected bounds within ±10^36"));
        }
        if matches!((&range.low, &range.high), (Expr::Number(low), Expr::Number(high)) if low > high)
        {
            return Err(self.tokens.error(start, "expected a range that is not empty"));
        }
        Ok(range)
    }
}

fn type_of(value: &Value) -> Type {
    match value {
        Value::Number { places: 0, .. } => Type::INTEGER,
        Value::Number { .. } => Type { scalar: Scalar::Decimal, rank: 0 },
        Value::Choice(choices) if matches!(choices[0], Data::Number(_)) => Type::INTEGER,
        Value::Choice(_) | Value::String { .. } => Type::WORD,
        Value::Array(array) => type_of(&array.element).array(),
    }
}

/// The characters of a set such as `a-z_`, once each, in the order written.
fn alphabet(mut set: &[u8]) -> Option<Vec<u8>> {
    let mut letters = Vec::new();
    loop {
        let (range, rest) = match set {
            [first, b'-', last, ..] if first > last => return None,
            [first, b'-', last, rest @ ..] => (*first..=*last, rest),
            [only, rest @ ..] => (*only..=*only, rest),
            [] => return Some(letters),
        };
        for letter in range {
            if !letters.contains(&letter) {
                letters.push(letter);
            }
        }
        set = rest;
    }
}
