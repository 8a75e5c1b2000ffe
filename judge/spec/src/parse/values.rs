//! Parses the values on a line.

use super::scope::integers;
use super::tokens::{Lexeme, SpecToken};
use super::{Parser, Result};
use crate::data::Data;
use crate::eval::Interval;
use crate::primes::prime_near;
use crate::syntax::{
    Expr, Field, MAX_BOUND, MAX_PRIME_BOUND, Operator, Range, Scalar, Type, Value,
};

impl Parser<'_> {
    pub(super) fn fields(&mut self) -> Result<Vec<Field>> {
        if self.scope.find("blank").is_none() && self.keyword("blank") {
            return Ok(Vec::new());
        }
        let mut fields = vec![self.field()?];
        while self.tokens.eat(",") {
            let start = self.tokens.peek();
            let field = self.field()?;
            if let Some(before) = fields.last_mut() {
                self.end_open_list(&mut before.value, &field.value, start)?;
            }
            fields.push(field);
        }
        Ok(fields)
    }

    fn field(&mut self) -> Result<Field> {
        let start = self.tokens.peek();
        if start.kind != Lexeme::Name || self.tokens.peek_second().text != ":" {
            return self.field_value(start, "");
        }
        self.check_is_free(start)?;
        self.tokens.take();
        self.tokens.take();
        self.field_value(start, start.text)
    }

    pub(super) fn check_is_free(&self, name: SpecToken) -> Result<()> {
        if self.scope.is_taken(name.text) {
            let message = format!("expected a name that is not in use, found `{}`", name.text);
            return Err(self.tokens.error(name, message));
        }
        Ok(())
    }

    /// Parses a value, and gives it a slot.
    pub(super) fn field_value(&mut self, start: SpecToken, name: &str) -> Result<Field> {
        self.first_range = None;
        let value = self.value()?;
        let slot = self.scope.define(name, type_of(&value));
        let variable = &mut self.scope.variables[slot];
        variable.range = self.first_range.take();
        let is_literal = match &value {
            Value::Number { range, .. } | Value::Prime(range) => {
                variable.bounded_by = integers(&range.high);
                range.is_exact()
            }
            Value::Choice(choices) => choices.len() == 1,
            _ => false,
        };
        variable.bounds = (!is_literal).then(|| self.tokens.text_from(start));
        Ok(Field { slot, value })
    }

    pub(super) fn value(&mut self) -> Result<Value> {
        self.enter()?;
        let value = match self.array()? {
            Some(array) => Value::Array(Box::new(array)),
            None => self.choice()?,
        };
        self.leave();
        Ok(value)
    }

    /// One token, which may be any of several with `|` between them.
    fn choice(&mut self) -> Result<Value> {
        let mut sides = vec![(self.tokens.peek(), self.joined()?)];
        while self.tokens.eat("|") {
            sides.push((self.tokens.peek(), self.joined()?));
        }
        if sides.len() == 1 {
            return Ok(sides.remove(0).1);
        }
        if sides.iter().any(|(_, side)| matches!(side, Value::Joined(_))) {
            let sides = sides.into_iter().map(|(_, side)| vec![self.part(side)]);
            return Ok(Value::Joined(sides.collect()));
        }
        let kind = type_of(&sides[0].1);
        let mut choices = Vec::new();
        for (start, side) in sides {
            let Some(literal) = side.literal() else {
                return Err(self.tokens.error(start, "expected a constant on each side of `|`"));
            };
            if type_of(&side) != kind {
                return Err(self
                    .tokens
                    .error(start, "expected quotes on every side of `|`, or on none"));
            }
            choices.push(literal);
        }
        Ok(Value::Choice(choices))
    }

    /// One token, which may have parts with `~` between them.
    fn joined(&mut self) -> Result<Value> {
        let first = self.scalar()?;
        if self.tokens.peek().text != "~" {
            return Ok(first);
        }
        let mut parts = vec![self.part(first)];
        while self.tokens.eat("~") {
            let next = self.scalar()?;
            parts.push(self.part(next));
        }
        Ok(Value::Joined(vec![parts]))
    }

    fn part(&mut self, value: Value) -> Field {
        Field { slot: self.scope.define("", type_of(&value)), value }
    }

    fn scalar(&mut self) -> Result<Value> {
        if self.tokens.peek().kind == Lexeme::Quoted {
            Ok(Value::Choice(vec![Data::Word(self.quoted()?)]))
        } else if self.tokens.eat_call("string") {
            self.string()
        } else if self.tokens.eat_call("decimal") {
            self.decimal()
        } else if self.tokens.eat_call("prime") {
            self.prime()
        } else if self.is_at_group() {
            self.enter()?;
            self.tokens.take();
            let value = self.choice()?;
            self.tokens.expect(")")?;
            self.leave();
            Ok(value)
        } else {
            Ok(Value::Number { range: self.range()?, places: 0 })
        }
    }

    /// Whether a `(` comes next that encloses a value, as in `(1..=9)`, and not a sum.
    fn is_at_group(&self) -> bool {
        let marks_a_value = |token: SpecToken| matches!(token.text, ".." | "..=" | "|" | "~");
        let second = self.tokens.peek_second();
        let is_call = second.text == "string" && self.scope.find("string").is_none();
        self.tokens.peek().text == "("
            && (second.kind == Lexeme::Quoted
                || is_call
                || self.tokens.inside_brackets().into_iter().any(|(token, _)| marks_a_value(token)))
    }

    fn quoted(&mut self) -> Result<Vec<u8>> {
        if self.tokens.peek().kind != Lexeme::Quoted {
            return Err(self.tokens.expected("characters in double quotes"));
        }
        Ok(self.tokens.take().unquoted())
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
        self.first_range.get_or_insert(self.tokens.span_from(start));
        self.tokens.expect(",")?;
        let places = self.small_number(18, "a number of places up to 18")? as u32;
        self.tokens.expect(")")?;
        let unit = Expr::Number(10_i128.pow(places));
        let low = Expr::binary(Operator::Multiply, low, unit.clone());
        let high = Expr::binary(Operator::Multiply, high, unit).plus(offset);
        Ok(Value::Number { range: self.checked(start, Range { low, high })?, places })
    }

    fn prime(&mut self) -> Result<Value> {
        let start = self.tokens.peek();
        let range = self.range()?;
        self.tokens.expect(")")?;
        if matches!(range.high, Expr::Number(high) if high > MAX_PRIME_BOUND) {
            return Err(self.tokens.error(start, "expected primes up to 2^64"));
        }
        if let (&Expr::Number(low), &Expr::Number(high)) = (&range.low, &range.high)
            && prime_near(low, Interval { low, high }).is_none()
        {
            return Err(self.tokens.error(start, "expected a range that holds a prime"));
        }
        Ok(Value::Prime(range))
    }

    /// A range, or a lone expression for a range of one.
    pub(super) fn range(&mut self) -> Result<Range> {
        let start = self.tokens.peek();
        let low = self.integer()?;
        let range = match self.dots() {
            Some(offset) => {
                let high = self.integer()?.plus(offset);
                self.first_range.get_or_insert(self.tokens.span_from(start));
                Range { low, high }
            }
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
        Value::Number { places: 0, .. } | Value::Prime(_) => Type::INTEGER,
        Value::Number { .. } => Type { scalar: Scalar::Decimal, rank: 0 },
        Value::Choice(choices) if matches!(choices[0], Data::Number(_)) => Type::INTEGER,
        Value::Choice(_) | Value::String { .. } | Value::Joined(_) => Type::WORD,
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
