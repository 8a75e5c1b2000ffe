//! Draws single numbers: lengths by the size, and other values by their field's style.

use super::random::{Random, power};
use super::shape::{Pattern, TestCount};
use super::style::{Habit, Spot, Style, Zone};
use super::{Along, Draw, Generator, MAX_DRAWS, Stuck};
use crate::data::Data;
use crate::eval::Interval;
use crate::primes::prime_near;
use crate::syntax::{Range, Slot, Source};

/// A range this narrow is a set of codes or digits, and most inputs use all of it.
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

    /// One of so many letters, words or lines.
    pub(super) fn index(&mut self, slot: Slot, style: Style, count: usize) -> usize {
        let legal = Interval::indices(count);
        self.styled(slot, unzoned_if(legal.width() <= NARROW, style), legal, 1) as usize
    }

    /// The values that the range and the budgets allow.
    pub(super) fn legal(&mut self, slot: Slot, range: &Range) -> Draw<'a, Interval> {
        let legal = self.env.range(range)?;
        if legal.width() < 0 {
            return Err(Stuck::NoValue(slot));
        }
        Ok(self.affordable(slot, legal))
    }

    /// Draws a length: all that the size allows, or a part of it, or less after many failures.
    pub(super) fn length(&mut self, slot: Slot, legal: Interval) -> i128 {
        let is_opening = self.reuse.is_opening && self.reuse.is_referring;
        if is_opening && self.styles.refusals == 0 || self.shape.is_shortest && self.failures == 0 {
            return legal.low;
        }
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
        if let Some(edges) = self.sparse_count(slot).filter(|_| self.failures == 0) {
            return legal.nearest(edges);
        }
        let allowed = Interval { low: legal.low, high: legal.low + extra };
        if let Some(spot) = self.styles.of(slot).length {
            return spot.draw(allowed, &mut self.random);
        }
        if !self.scale.is_exact {
            // The larger of two draws, since the shortest inputs show little.
            return self.random.within(allowed).max(self.random.within(allowed));
        }
        let extra = match self.failures {
            0 => extra,
            // The fault may lie with other values, so hold on while drawing again is cheap.
            1..PATIENCE if self.draws < MAX_DRAWS / 10 => extra,
            _ if self.failures < 2 * PATIENCE => (extra - self.random.below(12) as i128).max(0),
            _ if self.random.one_in(2) => extra,
            _ => power(extra + 1, self.random.below(101)) - 1,
        };
        legal.low + extra
    }

    /// A field's style, as it applies to this range.
    pub(super) fn style_in(&self, slot: Slot, range: &Range, legal: Interval) -> Style {
        // An index is as small as its array already.
        let is_index = range.high.mentions(&mut |slot| {
            self.is_length(slot) || self.spec.variables[slot].source != Source::Input
        });
        unzoned_if(is_index || legal.width() <= NARROW, self.styles.of(slot))
    }

    fn is_length(&self, slot: Slot) -> bool {
        self.spec.variables[slot].is_length || self.spec.traits.counts_vertices(slot)
    }

    fn choose_number(&mut self, slot: Slot, range: &Range, legal: Interval, places: u32) -> i128 {
        if legal.width() == 0 {
            return legal.low;
        }
        let style = self.style_in(slot, range, legal);
        let fits = |data: &Data| matches!(data, Data::Number(number) if legal.contains(*number));
        let number = if self.is_length(slot) {
            self.length(slot, legal)
        } else if let Some(vertex) = self.shaped_vertex(slot, legal) {
            vertex
        } else if style.pattern == Pattern::Widest && range.is_upper_end() {
            legal.high
        } else if let Some(earlier) = self.reuse.pick(style, &mut self.random, fits) {
            return earlier.number();
        } else {
            self.styled(slot, style, legal, 10_i128.pow(places))
        };
        self.reuse.remember(|| Data::Number(number));
        number
    }

    /// A value by the style's habit, or else from its zone. `unit` is what stands for 1.
    fn styled(&mut self, slot: Slot, style: Style, legal: Interval, unit: i128) -> i128 {
        let zone = style.zone.within(legal, unit, style.seed);
        let keeps_habit = style.habit == Habit::None || !self.random.one_in(style.breaks);
        let number = match (style.habit, keeps_habit, self.styles.latest[slot], style.zone) {
            (Habit::Runs, true, Some(latest), _) if legal.contains(latest) => latest,
            (Habit::Favourite, true, ..) => colour(style, 0, zone),
            (Habit::Outliers, false, ..) => Spot::AnyMagnitude.draw(legal, &mut self.random),
            (.., Zone::Scattered(spot)) => spot.draw(legal, &mut self.random),
            // Decimals would seldom tie.
            (.., Zone::Band(..)) if unit > 1 && style.seed.is_multiple_of(2) => {
                legal.nearest(self.patterned(style, zone) / unit * unit)
            }
            _ => self.patterned(style, zone),
        };
        self.styles.latest[slot] = Some(number);
        number
    }

    /// The value that the style's pattern gives at the present position.
    fn patterned(&mut self, style: Style, range: Interval) -> i128 {
        let position = self.positions.last().copied().filter(|position| position.count > 1);
        match (style.pattern, position) {
            (Pattern::Lowest | Pattern::Widest, _) => range.low,
            (Pattern::Highest, _) => range.high,
            (Pattern::Random | Pattern::Reused, _) | (_, None) => self.random.within(range),
            (Pattern::Ascending, Some(at)) => range.low + progress(range, at),
            (Pattern::Descending, Some(at)) => range.high - progress(range, at),
            (Pattern::Alternating, Some(at)) => [range.low, range.high][at.index % 2],
            (Pattern::ShortPeriod, Some(at)) => {
                colour(style, at.index % (3 + (style.seed % 3) as usize), range)
            }
        }
    }
}

/// The style for a range that may be small already.
fn unzoned_if(is_small: bool, style: Style) -> Style {
    if is_small && !style.is_always_zoned {
        Style { zone: Zone::UpTo(100), ..style }
    } else {
        style
    }
}

/// A value that is the same for the same style, colour and range.
fn colour(style: Style, colour: usize, range: Interval) -> i128 {
    Random::new(!style.seed ^ colour as u64).within(range)
}

/// The range's width, times how far along the position is.
fn progress(range: Interval, at: Along) -> i128 {
    let (index, last) = (at.index as i128, at.count as i128 - 1);
    // In two parts, since the plain product may overflow.
    range.width() / last * index + range.width() % last * index / last
}
