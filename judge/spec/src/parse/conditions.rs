//! Parses `require`, and recognises the conditions that are budgets.

use super::expressions::{COMPARISON, OR};
use super::{Parser, Result};
use crate::syntax::{
    Block, Budget, Condition, Expr, Function, Line, Operator, Scalar, Slot, Source, Type,
};

impl Parser<'_> {
    /// Adds a condition to the block for each side of an `&&`.
    pub(super) fn require(&mut self, block: &mut Block) -> Result<()> {
        let first = self.tokens.peek();
        let mut parts = Vec::new();
        while parts.is_empty() || self.tokens.eat("&&") {
            let start = self.tokens.peek();
            let test = self.typed(COMPARISON, Type::TRUTH)?;
            parts.push(Condition { test, text: self.tokens.text_from(start), budgets: Vec::new() });
        }
        // `A && B || C` is one condition after all.
        if self.tokens.eat("||") {
            let mut all = Expr::Number(1);
            for part in parts.drain(..) {
                all = Expr::binary(Operator::And, all, part.test);
            }
            let test = Expr::binary(Operator::Or, all, self.typed(OR, Type::TRUTH)?);
            parts.push(Condition { test, text: self.tokens.text_from(first), budgets: Vec::new() });
        }
        for mut condition in parts {
            for budget in self.budgets_of(&condition.test, block).unwrap_or_default() {
                self.mark_divisors(block, &budget);
                condition.budgets.push(self.budgets.len());
                self.budgets.push(budget);
            }
            // A `let` may hold another value anywhere else.
            let place = if self.scope.mentions(&condition.test, Source::State) {
                block.len()
            } else {
                earliest_place(block, &condition.test)
            };
            block.insert(place, Line::Require(condition));
        }
        Ok(())
    }

    /// The budgets that keep a condition true, if it is an upper bound on a total.
    fn budgets_of(&self, test: &Expr, block: &Block) -> Option<Vec<Budget>> {
        if self.scope.mentions(test, Source::State) {
            return None;
        }
        let (total, limit) = match test {
            Expr::Binary(Operator::AtMost, total, limit)
            | Expr::Binary(Operator::AtLeast, limit, total) => (total, (**limit).clone()),
            Expr::Binary(Operator::Less, total, limit)
            | Expr::Binary(Operator::Greater, limit, total) => (total, (**limit).clone().plus(-1)),
            _ => return None,
        };
        let terms = self.terms(total, block)?;
        let share = Expr::binary(Operator::Divide, limit, Expr::Number(terms.len() as i128));
        let mut budgets = Vec::new();
        for term in terms {
            let slots = term.slots();
            let first = *slots.first()?;
            // The limit must be known before the first draw that it limits.
            if share.mentions(&mut |slot| slot >= first) {
                return None;
            }
            budgets.push(Budget { term, limit: share.clone(), slots, depth: self.repeats });
        }
        Some(budgets)
    }

    /// The terms of a total. `sum(n) + sum(q)` has the one term `n + q` if each round draws both.
    /// Otherwise it has two, which get half of the limit each.
    fn terms(&self, total: &Expr, block: &Block) -> Option<Vec<Expr>> {
        if let Some(term) = self.term(total) {
            return Some(vec![term]);
        }
        match total {
            Expr::Call(Function::Sum, each) => Some(vec![self.term(each)?]),
            Expr::Binary(Operator::Add, a, b) => {
                let terms = [self.terms(a, block)?, self.terms(b, block)?].concat();
                if !self.is_drawn_once_a_round(total, block) {
                    return Some(terms);
                }
                Some(vec![terms.into_iter().reduce(|a, b| Expr::binary(Operator::Add, a, b))?])
            }
            _ => None,
        }
    }

    /// Whether one `repeat` of the block draws each variable of an expression once in each round.
    fn is_drawn_once_a_round(&self, expr: &Expr, block: &Block) -> bool {
        let slots = expr.slots();
        let gathers_all = |line: &Line| {
            let Line::Repeat(repeat) = line else { return false };
            slots.iter().all(|&slot| repeat.gathers.iter().any(|gather| gather.outer == slot))
        };
        slots.iter().all(|&slot| self.scope.variables[slot].kind.rank == 1)
            && block.iter().any(gathers_all)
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
