//! How each field draws its values in one input. A bug may need many days and almost no fruit, so
//! each field has a style of its own.

use super::random::{Random, power};
use super::shape::{PATTERNS, Pattern, Shape};
use crate::eval::Interval;
use crate::syntax::Slot;

/// Draws of a round or an element within the styles' zones. After those, every other one is not.
const ZONED_ATTEMPTS: usize = 5;

/// The styles of all the fields of one input.
pub struct Styles {
    by_slot: Vec<Style>,
    /// In a named shape they are not, but all alike.
    pub are_own: bool,
    /// How often the present round or element has been refused. Styles give way as it grows.
    pub refusals: usize,
    /// By slot, what its style last gave.
    pub latest: Vec<Option<i128>>,
}

impl Styles {
    pub fn of_shape(fields: usize, Shape { values, only, .. }: Shape, seed: u64) -> Self {
        let pattern =
            |slot| if only.is_none_or(|it| it.slot == slot) { values } else { Pattern::Random };
        let by_slot = (0..fields).map(|slot| Style::whole(pattern(slot), seed)).collect();
        Self { by_slot, are_own: false, refusals: 0, latest: vec![None; fields] }
    }

    pub fn draw_own(&mut self, pattern: Pattern, size: usize, random: &mut Random) {
        let fields = self.by_slot.len();
        self.by_slot = match size {
            100 => (0..fields).map(|_| Style::at_the_limits(random)).collect(),
            _ => Style::draw_all(fields, pattern, size, random),
        };
        self.are_own = true;
    }

    pub fn any_reuses(&self) -> bool {
        self.by_slot.iter().any(|style| style.habit == Habit::Reuse)
    }

    /// A field's style, as far as it has not given way to a condition.
    pub fn of(&self, slot: Slot) -> Style {
        let style = self.by_slot[slot];
        match self.refusals {
            0 => style,
            refusals if refusals < ZONED_ATTEMPTS || refusals.is_multiple_of(2) => {
                Style { pattern: Pattern::Random, habit: Habit::None, length: None, ..style }
            }
            _ => Style::whole(Pattern::Random, style.seed),
        }
    }
}

/// How one field draws its values, throughout one input.
#[derive(Clone, Copy)]
pub struct Style {
    pub zone: Zone,
    /// Whether the zone applies even to a range that is small already, such as `1..=4` or `1..=n`.
    pub is_always_zoned: bool,
    pub pattern: Pattern,
    pub habit: Habit,
    /// One value in this many breaks the habit.
    pub breaks: usize,
    /// For a length, where it lies among those that the size allows.
    pub length: Option<Spot>,
    /// Fixes the centre of a band, and the few values that some patterns keep returning to.
    pub seed: u64,
}

/// The part of its range that a field's values come from.
#[derive(Clone, Copy)]
pub enum Zone {
    /// Within a radius of one spot.
    Band(Spot, i128),
    /// As far from 0 as this power of the range's width, in percent. From 100 on, it is all of it.
    UpTo(usize),
    /// Each value is at another spot of this kind.
    Scattered(Spot),
}

/// A kind of place in a range.
#[derive(Clone, Copy)]
pub enum Spot {
    Zero,
    Anywhere,
    /// Each number of digits is as likely as any other.
    AnyMagnitude,
    /// At either end, or next to it.
    Bound,
    /// At a power of two, a power of ten or a square, or next to it.
    Round,
}

/// What most of a field's values do.
#[derive(Clone, Copy, PartialEq)]
pub enum Habit {
    None,
    /// They equal the field's value before.
    Runs,
    /// They are all the same value.
    Favourite,
    /// They equal an earlier value of any field.
    Reuse,
    /// They keep to the zone, and the others are of any magnitude.
    Outliers,
}

/// How the styles of one input's fields relate.
#[derive(Clone, Copy)]
enum Kinship {
    Alike,
    MostlyAlike,
    /// About half of the fields are tiny, and the others are not.
    Contrasting,
    Independent,
}

impl Style {
    /// Values from the whole range, in this pattern.
    pub fn whole(pattern: Pattern, seed: u64) -> Self {
        let habit = if pattern == Pattern::Reused { Habit::Reuse } else { Habit::None };
        Self {
            zone: Zone::UpTo(100),
            is_always_zoned: false,
            pattern,
            habit,
            breaks: 2,
            length: None,
            seed,
        }
    }

    /// A style for each of so many fields. Independent styles alone would seldom give what many
    /// bugs need: all values tiny, or all near each other, or some tiny and the others not.
    pub fn draw_all(
        fields: usize,
        pattern: Pattern,
        size: usize,
        random: &mut Random,
    ) -> Vec<Self> {
        use Kinship::{Alike, Contrasting, Independent, MostlyAlike};
        let kinship = if size == 1 {
            Alike
        } else {
            random.pick(&[Alike, MostlyAlike, Contrasting, Independent])
        };
        let zone = if size == 1 || random.one_in(3) {
            Zone::tiny(size, random)
        } else {
            Zone::draw(size, random)
        };
        let common = Self { zone, ..Self::whole(pattern, random.next()) };
        let mut styles = Vec::new();
        for _ in 0..fields {
            let own = Self::draw(size, random);
            styles.push(match kinship {
                Independent => own,
                MostlyAlike if random.one_in(3) => own,
                MostlyAlike | Alike => Self { length: own.length, ..common },
                Contrasting if random.one_in(2) => Self { zone: Zone::tiny(size, random), ..own },
                Contrasting => Self { zone: Zone::UpTo(25 + random.below(100)), ..own },
            });
        }
        styles
    }

    /// Mostly a pattern over the whole range, since those are what make a solution slow.
    fn at_the_limits(random: &mut Random) -> Self {
        let own = Self::draw(100, random);
        let pattern = match random.below(8) {
            0 => return own,
            1..3 => Pattern::Random,
            3..5 => random.pick(&[Pattern::Lowest, Pattern::Highest]),
            _ => random.pick(&PATTERNS),
        };
        Self::whole(pattern, own.seed)
    }

    fn draw(size: usize, random: &mut Random) -> Self {
        use Habit::{Favourite, Outliers, Reuse, Runs};
        use Spot::{AnyMagnitude, Bound, Round, Zero};
        let pattern = random.pick(&PATTERNS);
        let habit = random.pick(&[Runs, Favourite, Reuse, Outliers]);
        let length = random.pick(&[Zero, AnyMagnitude, Bound, Round]);
        Self {
            zone: Zone::draw(size, random),
            is_always_zoned: random.one_in(4),
            pattern: if random.one_in(4) { pattern } else { Pattern::Random },
            habit: if random.one_in(2) { habit } else { Habit::None },
            breaks: random.pick(&[2, 2, 4, 8, 32]),
            length: random.one_in(3).then_some(length),
            seed: random.next(),
        }
    }
}

impl Zone {
    /// Values that often tie, and that any brute force can cope with.
    fn tiny(size: usize, random: &mut Random) -> Self {
        Self::Band(Spot::Zero, 1 + random.below(2 + size / 3) as i128)
    }

    fn draw(size: usize, random: &mut Random) -> Self {
        use Spot::{AnyMagnitude, Anywhere, Bound, Round};
        match random.below(10) {
            0..2 => Self::tiny(size, random),
            2..4 => Self::UpTo(100),
            4..6 => Self::UpTo(random.below(100)),
            6..8 => Self::Band(
                random.pick(&[Anywhere, AnyMagnitude, Bound, Round]),
                1 << random.below(5),
            ),
            _ => Self::Scattered(random.pick(&[AnyMagnitude, Bound, Round])),
        }
    }

    /// The part of a range that it covers. `unit` is what stands for 1.
    pub fn within(self, legal: Interval, unit: i128, seed: u64) -> Interval {
        let (centre, radius) = match self {
            Self::Band(spot, radius) => (spot.draw(legal, &mut Random::new(seed)), radius * unit),
            Self::UpTo(percent) => (legal.nearest(0), power(legal.width(), percent)),
            Self::Scattered(_) => return legal,
        };
        Interval { low: legal.nearest(centre - radius), high: legal.nearest(centre + radius) }
    }
}

impl Spot {
    pub fn draw(self, legal: Interval, random: &mut Random) -> i128 {
        let number = match self {
            Self::Zero => 0,
            Self::Anywhere => random.within(legal),
            Self::AnyMagnitude => of_any_magnitude(legal, random),
            // What falls outside is brought back, so the bound itself is the likeliest.
            Self::Bound => random.pick(&[legal.low, legal.high]) + random.pick(&[-1, 0, 1]),
            Self::Round => round(legal, random) + random.pick(&[-1, 0, 1]),
        };
        legal.nearest(number)
    }
}

fn of_any_magnitude(legal: Interval, random: &mut Random) -> i128 {
    let radius = 1 << random.below(2 + legal.width().max(1).ilog2() as usize);
    random.within(Zone::Band(Spot::Zero, radius).within(legal, 1, 0))
}

fn round(legal: Interval, random: &mut Random) -> i128 {
    let near = random.pick(&[Spot::Anywhere, Spot::AnyMagnitude]).draw(legal, random);
    let size = near.abs().max(1);
    near.signum()
        * random.pick(&[1 << size.ilog2(), 10_i128.pow(size.ilog10()), size.isqrt().pow(2)])
}
