//! Shares out a budget such as `sum(n) <= 2e5` as the values are drawn.
//!
//! This only narrows ranges. The condition itself is still tested afterwards.

use std::cmp::Ordering;

use super::Generator;
use super::shape::Split;
use crate::eval::Interval;
use crate::syntax::{Block, Budget, Line, Slot, Spec};

/// How much of each of a spec's budgets is gone.
#[derive(Clone)]
pub struct Budgets {
    spent: Vec<i128>,
}

impl Budgets {
    pub fn new(spec: &Spec) -> Self {
        Self { spent: vec![0; spec.budgets.len()] }
    }

    /// Refills those whose conditions are in this block.
    pub fn refill(&mut self, block: &Block) {
        for line in block {
            if let Line::Require(condition) = line {
                condition.budgets.iter().for_each(|&index| self.spent[index] = 0);
            }
        }
    }
}

impl Generator<'_> {
    /// The part of a range that every budget can afford, or else its lowest value.
    pub(super) fn affordable(&mut self, slot: Slot, mut range: Interval) -> Interval {
        for (index, budget) in self.spec.budgets.iter().enumerate() {
            // Products of negative numbers do not grow with their factors.
            if range.low >= 0 && budget.slots.contains(&slot) {
                range.high = self.highest_affordable(index, slot, range);
            }
        }
        range
    }

    /// Charges a value to each budget whose term it completes.
    pub(super) fn spend(&mut self, slot: Slot, number: i128) {
        for (index, budget) in self.spec.budgets.iter().enumerate() {
            if budget.slots.last() == Some(&slot) {
                let cost = self.cost(budget, slot, number, number);
                self.budgets.spent[index] = self.budgets.spent[index].saturating_add(cost);
            }
        }
    }

    fn highest_affordable(&mut self, index: usize, slot: Slot, range: Interval) -> i128 {
        let budget = &self.spec.budgets[index];
        let least = self.cost(budget, slot, range.low, 1);
        let share = self.share(index, least);
        let split = match self.shape.split {
            _ if budget.slots.last() == Some(&slot) => Split::First,
            Some(split) => split,
            None => self.random.pick(&[Split::First, Split::MostlyLast, Split::Even, Split::Even]),
        };
        let Interval { mut low, mut high } = range;
        while low < high {
            let middle = high - (high - low) / 2;
            let later = match split {
                Split::First => 1,
                Split::Last => return low,
                Split::MostlyLast => middle.saturating_pow(3),
                Split::Even => middle,
            };
            if self.cost(budget, slot, middle, later) <= share {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        low
    }

    /// What this round may spend, if each later one costs at least `least`.
    fn share(&mut self, index: usize, least: i128) -> i128 {
        let budget = &self.spec.budgets[index];
        let limit = self.env.number(&budget.limit).unwrap_or(i128::MAX);
        let left = limit.saturating_sub(self.budgets.spent[index]);
        let mut later_rounds: i128 = 0;
        for position in self.positions.iter().skip(budget.depth) {
            let later = (position.count - position.index - 1) as i128;
            later_rounds =
                later_rounds.saturating_mul(position.count as i128).saturating_add(later);
        }
        // Now and then a round may take all that the others can spare.
        if !self.scale.is_exact && self.random.one_in(4) {
            return left.saturating_sub(later_rounds.saturating_mul(least));
        }
        left / later_rounds.saturating_add(1)
    }

    /// The term, if `slot` were `number` and its variables not yet drawn were `later`.
    fn cost(&mut self, budget: &Budget, slot: Slot, number: i128, later: i128) -> i128 {
        let value_of = |other: Slot| match other.cmp(&slot) {
            Ordering::Less => None,
            Ordering::Equal => Some(number),
            Ordering::Greater => Some(later),
        };
        self.env.supposing(&budget.term, &value_of).unwrap_or(i128::MAX)
    }
}
