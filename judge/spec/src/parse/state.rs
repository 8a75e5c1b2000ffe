//! Parses the variables that are not in the input: an index, and a `let` with its assignments.

use super::scope::integers;
use super::tokens::{Lexeme, SpecToken};
use super::{Parser, Result};
use crate::syntax::{Assignment, Expr, Operator, Slot, Source};

impl<'a> Parser<'a> {
    /// Takes `NAME in` if it comes next, and returns the name.
    pub(super) fn index_name(&mut self) -> Option<SpecToken<'a>> {
        if self.tokens.peek().kind != Lexeme::Name || self.tokens.peek_second().text != "in" {
            return None;
        }
        let name = self.tokens.take();
        self.tokens.take();
        Some(name)
    }

    pub(super) fn define_unwritten(&mut self, name: SpecToken, source: Source) -> Result<Slot> {
        self.check_is_free(name)?;
        Ok(self.scope.define_unwritten(name.text, source))
    }

    /// What follows `let`.
    pub(super) fn declaration(&mut self) -> Result<Assignment> {
        let name = self.tokens.take();
        self.tokens.expect("=")?;
        let value = self.integer()?;
        let slot = self.define_unwritten(name, Source::State)?;
        Ok(self.assign(slot, value))
    }

    /// The assignments after a `=>`, if that comes next.
    pub(super) fn assignments(&mut self) -> Result<Vec<Assignment>> {
        let mut assignments = Vec::new();
        while self.tokens.eat(if assignments.is_empty() { "=>" } else { "," }) {
            assignments.push(self.assignment()?);
        }
        Ok(assignments)
    }

    fn assignment(&mut self) -> Result<Assignment> {
        let slot = self.scope.find(self.tokens.peek().text);
        let Some(slot) = slot.filter(|&slot| self.scope.variables[slot].source == Source::State)
        else {
            return Err(self.tokens.expected("the name of a `let`"));
        };
        self.tokens.take();
        let operator = match self.tokens.peek().text {
            "=" => None,
            "+=" => Some(Operator::Add),
            "-=" => Some(Operator::Subtract),
            _ => return Err(self.tokens.expected("`=`, `+=` or `-=`")),
        };
        self.tokens.take();
        let mut value = self.integer()?;
        if let Some(operator) = operator {
            value = Expr::binary(operator, Expr::Variable(slot), value);
        }
        Ok(self.assign(slot, value))
    }

    fn assign(&mut self, slot: Slot, value: Expr) -> Assignment {
        self.scope.variables[slot].bounded_by.extend(integers(&value));
        if self.scope.variables[slot].is_length {
            self.scope.mark_lengths(&value);
        }
        Assignment { slot, value }
    }
}
