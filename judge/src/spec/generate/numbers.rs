//! Draws single numbers: lengths by the size, and other values by the pattern.

use super::random::{Random, power};
use super::shape::{Pattern, TestCount};
use super::{Along, Draw, Generator, MAX_DRAWS, Stuck};
use crate::spec::eval::Interval;
use crate::spec::primes::prime_near;
use crate::spec::syntax::{Range, Slot};

/// A range this narrow is a set of codes or digits, and every size uses all of it.
const NARROW: i128 = 10;
/// After this many failures, lengths give way: first a little, and then by any amount.
const PATIENCE: usize = 50;

impl<'a> Generator<'a> {
    pub(super) fn number(&mut self, slot: Slot, range: &Range, places: u32) -> Draw<'a, i128> {
        let legal = self.legal(slot, range)?;
        let number = self.choose_number(slot, range, legal, places);
        self.spend(slot, number);
        Ok(number)
    }

    pub(super) fn prime(&mut self, slot: Slot, range: &Range) -> Draw<'a, i128> {
        let whole = self.env.prime_range(range)?;
        let legal = self.legal(slot, range)?;
        let number = self.choose_number(slot, range, legal, 0);
        let prime = prime_near(number, whole).ok_or(Stuck::NoValue(slot))?;
        self.spend(slot, prime);
        Ok(prime)
    }

    fn choose_number(&mut self, slot: Slot, range: &Range, legal: Interval, places: u32) -> i128 {
        if self.spec.variables[slot].is_length {
            self.length(slot, legal)
        } else if self.shape.values == Pattern::Widest && range.is_upper_end() {
            legal.high
        } else {
            self.patterned(self.likely(range, legal, places))
        }
    }

    /// The values that the range and the budgets allow.
    pub(super) fn legal(&mut self, slot: Slot, range: &Range) -> Draw<'a, Interval> {
        let legal = self.env.range(range)?;
        if legal.width() < 0 {
            return Err(Stuck::NoValue(slot));
        }
        Ok(self.affordable(slot, legal))
    }

    /// Draws a length: all that the size allows, or a random part of it, or less after many
    /// failures.
    pub(super) fn length(&mut self, slot: Slot, legal: Interval) -> i128 {
        let size = self.scale.size;
        let mut extra = power(legal.width(), size).max(legal.width().min(2 + size as i128 / 5));
        if self.spec.variables[slot].divides_budget {
            match self.shape.tests {
                // One test, even where none is allowed.
                TestCount::One if self.failures < PATIENCE => return legal.nearest(1),
                TestCount::Some => extra = power(extra, 50),
                _ => {}
            }
        }
        let choices = Interval { low: 0, high: extra };
        let extra = match self.failures {
            // The larger of two draws, since the shortest inputs show little.
            _ if !self.scale.is_exact => {
                self.random.within(choices).max(self.random.within(choices))
            }
            0 => extra,
            // The fault may lie with other values, so hold on while drawing again is cheap.
            1..PATIENCE if self.draws < MAX_DRAWS / 10 => extra,
            _ if self.failures < 2 * PATIENCE => (extra - self.random.below(12) as i128).max(0),
            _ if self.random.one_in(2) => extra,
            _ => power(extra + 1, self.random.below(101)) - 1,
        };
        legal.low + extra
    }

    /// The part of a range that this input's values come from.
    pub(super) fn likely(&self, range: &Range, legal: Interval, places: u32) -> Interval {
        // An index is as small as its array already.
        let is_index = range.high.mentions(&mut |slot| self.spec.variables[slot].is_length);
        if is_index { legal } else { self.near_zero(legal, 10_i128.pow(places)) }
    }

    /// The part of a range that is as near to 0 as the size asks. `unit` is what stands for 1.
    pub(super) fn near_zero(&self, legal: Interval, unit: i128) -> Interval {
        // A condition that small values keep failing may need large ones.
        if legal.width() <= NARROW || self.failures >= PATIENCE && self.failures % 2 == 1 {
            return legal;
        }
        let least = (2 + self.scale.size as i128 / 5) * unit;
        let radius = power(legal.width(), self.scale.reach).max(least);
        let centre = legal.nearest(0);
        Interval { low: legal.nearest(centre - radius), high: legal.nearest(centre + radius) }
    }

    /// The value that the shape's pattern gives at the present position.
    pub(super) fn patterned(&mut self, range: Interval) -> i128 {
        let position = self.positions.last().copied().filter(|position| position.count > 1);
        match (self.shape.values, position) {
            (Pattern::Lowest | Pattern::Widest, _) => range.low,
            (Pattern::Highest, _) => range.high,
            (Pattern::Random, _) | (_, None) => self.random.within(range),
            (Pattern::Ascending, Some(at)) => range.low + progress(range, at),
            (Pattern::Descending, Some(at)) => range.high - progress(range, at),
            (Pattern::Alternating, Some(at)) => [range.low, range.high][at.index % 2],
            (Pattern::FewDistinct, _) => {
                let colour = self.random.below(3);
                self.colour(colour, range)
            }
            (Pattern::ShortPeriod, Some(at)) => {
                self.colour(at.index % (3 + (self.palette % 3) as usize), range)
            }
        }
    }

    /// A value that is the same for the same colour and range, throughout this input.
    fn colour(&self, colour: usize, range: Interval) -> i128 {
        Random::new(self.palette ^ colour as u64).within(range)
    }
}

/// The range's width, times how far along the position is.
fn progress(range: Interval, at: Along) -> i128 {
    let (index, last) = (at.index as i128, at.count as i128 - 1);
    // In two parts, since the plain product may overflow.
    range.width() / last * index + range.width() % last * index / last
}
