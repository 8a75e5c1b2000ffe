//! Parses `require`, and recognises the conditions that are budgets.

use super::expressions::{COMPARISON, OR};
use super::{Parser, Result};
use crate::spec::syntax::{
    Block, Budget, Condition, Expr, Function, Line, Operator, Scalar, Slot, Type,
};

impl Parser<'_> {
    /// Adds a condition to the block for each side of an `&&`.
    pub(super) fn require(&mut self, block: &mut Block) -> Result<()> {
        let first = self.tokens.peek();
        let mut parts = Vec::new();
        while parts.is_empty() || self.tokens.eat("&&") {
            let start = self.tokens.peek();
            let test = self.typed(COMPARISON, Type::TRUTH)?;
            parts.push(Condition { test, text: self.tokens.text_from(start), budget: None });
        }
        // `A && B || C` is one condition after all.
        if self.tokens.eat("||") {
            let mut all = Expr::Number(1);
            for part in parts.drain(..) {
                all = Expr::binary(Operator::And, all, part.test);
            }
            let test = Expr::binary(Operator::Or, all, self.typed(OR, Type::TRUTH)?);
            parts.push(Condition { test, text: self.tokens.text_from(first), budget: None });
        }
        for mut condition in parts {
            if let Some(budget) = self.budget(&condition.test) {
                self.mark_divisors(block, &budget);
                condition.budget = Some(self.budgets.len());
                self.budgets.push(budget);
            }
            block.insert(earliest_place(block, &condition.test), Line::Require(condition));
        }
        Ok(())
    }

    fn budget(&self, test: &Expr) -> Option<Budget> {
        let (total, limit) = match test {
            Expr::Binary(Operator::AtMost, total, limit)
            | Expr::Binary(Operator::AtLeast, limit, total) => (total, (**limit).clone()),
            Expr::Binary(Operator::Less, total, limit)
            | Expr::Binary(Operator::Greater, limit, total) => (total, (**limit).clone().plus(-1)),
            _ => return None,
        };
        let term = match &**total {
            Expr::Call(Function::Sum, each) => self.term(each)?,
            single => self.term(single)?,
        };
        let slots = term.slots();
        let first = *slots.first()?;
        // The limit must be known before the first draw that it limits.
        let is_known = !limit.mentions(&mut |slot| slot >= first);
        is_known.then_some(Budget { term, limit, slots, depth: self.repeats })
    }

    /// What one round adds to a sum, if that grows with each of its variables.
    fn term(&self, each: &Expr) -> Option<Expr> {
        use Operator::{Add, Max, Multiply, Power};
        match each {
            Expr::Number(0..) => Some(each.clone()),
            Expr::Variable(slot) => Some(Expr::Variable(self.scope.origin(*slot))),
            Expr::Call(Function::Lengths, words) => self.term(words),
            Expr::Binary(operator @ (Add | Multiply | Power | Max), a, b)
            | Expr::Each(operator @ (Add | Multiply | Power | Max), a, b) => {
                Some(Expr::binary(*operator, self.term(a)?, self.term(b)?))
            }
            _ => None,
        }
    }

    /// Marks the count of each `repeat` whose lengths share the budget.
    fn mark_divisors(&mut self, block: &Block, budget: &Budget) {
        for line in block {
            let Line::Repeat(repeat) = line else { continue };
            let shares = repeat.gathers.iter().any(|gather| {
                let slot = self.scope.origin(gather.inner);
                let variable = &self.scope.variables[slot];
                budget.slots.contains(&slot)
                    && (variable.is_length || variable.kind.scalar == Scalar::Word)
            });
            if shares && let Expr::Variable(count) = repeat.count {
                self.scope.variables[count].divides_budget = true;
            }
        }
    }
}

/// Where in the block a condition can first be tested. A refusal then names the line at fault, and
/// the generator learns of a bad draw before it has made the rest.
fn earliest_place(block: &Block, test: &Expr) -> usize {
    let slots = test.slots();
    let needs = |slot: Slot| slots.contains(&slot);
    let last_needed = block.iter().rposition(|line| match line {
        Line::Values(fields) => fields.iter().any(|field| needs(field.slot)),
        Line::Repeat(repeat) => repeat.gathers.iter().any(|gather| needs(gather.outer)),
        _ => false,
    });
    let mut place = last_needed.map_or(0, |index| index + 1);
    while matches!(block.get(place), Some(Line::Require(_))) {
        place += 1;
    }
    place
}
