//! Parses arrays, open lists and permutations.

use super::tokens::{Lexeme, SpecToken};
use super::{Parser, Result};
use crate::syntax::{Array, Expr, Range, Source, Value};
use crate::writer::spelling;

impl<'a> Parser<'a> {
    /// The array that comes next, if one does.
    pub(super) fn array(&mut self) -> Result<Option<Array>> {
        let start = self.tokens.peek();
        if start.text == "[" {
            self.brackets().map(Some)
        } else if self.tokens.eat_call("distinct") || self.tokens.eat_call("sorted") {
            self.constrained(start.text).map(Some)
        } else if self.tokens.eat_call("permutation") {
            let permutation = self.permutation()?;
            self.first_range = Some(self.tokens.span_from(start));
            Ok(Some(permutation))
        } else {
            Ok(None)
        }
    }

    /// If `list` is open, makes the value after it its end. That value begins at `start`.
    pub(super) fn end_open_list(
        &self,
        list: &mut Value,
        next: &Value,
        start: SpecToken,
    ) -> Result<()> {
        if let Value::Array(array) = list
            && array.is_open()
        {
            let Some(literal) = next.literal() else {
                let message = "expected a literal or the end of the line, since the list before has no stated length";
                return Err(self.tokens.error(start, message));
            };
            array.end = Some(spelling(next, &literal));
        }
        Ok(())
    }

    fn brackets(&mut self) -> Result<Array> {
        let outside = self.scope.visible.len();
        let index = self
            .index_ahead()
            .map(|name| self.define_unwritten(name, Source::Index))
            .transpose()?;
        self.tokens.expect("[")?;
        let start = self.tokens.peek();
        let element = self.value()?;
        if matches!(&element, Value::Array(inner) if inner.is_open()) {
            return Err(self
                .tokens
                .error(start, "expected a list of a stated length inside an array"));
        }
        self.scope.visible.truncate(outside);
        self.tokens.expect(";")?;
        self.index_name();
        let start = self.tokens.peek();
        let length = self.range()?;
        self.use_as_count(start, &length.low)?;
        self.use_as_count(start, &length.high)?;
        self.tokens.expect("]")?;
        Ok(Array { index, ..Array::new(element, length) })
    }

    /// The `i` of the `[VALUE; i in n]` that comes next, since `VALUE` may use it.
    fn index_ahead(&self) -> Option<SpecToken<'a>> {
        self.tokens.inside_brackets().windows(3).find_map(|window| match window {
            [(semicolon, 0), (name, _), (keyword, _)]
                if semicolon.text == ";" && name.kind == Lexeme::Name && keyword.text == "in" =>
            {
                Some(*name)
            }
            _ => None,
        })
    }

    fn constrained(&mut self, constraint: &str) -> Result<Array> {
        let start = self.tokens.peek();
        let Value::Array(mut array) = self.value()? else {
            return Err(self.tokens.error(start, "expected an array, such as `[1..=9; n]`"));
        };
        self.tokens.expect(")")?;
        array.distinct |= constraint == "distinct";
        array.sorted |= constraint == "sorted";
        Ok(*array)
    }

    fn permutation(&mut self) -> Result<Array> {
        let count = self.count()?;
        let base = if self.tokens.eat(",") { self.base()? } else { 1 };
        self.tokens.expect(")")?;
        let range = Range { low: Expr::Number(base), high: count.clone().plus(base - 1) };
        let element = Value::Number { range, places: 0 };
        Ok(Array { distinct: true, ..Array::new(element, Range::exactly(count)) })
    }
}
