//! Random numbers and geometric growth in integers alone, so that every system agrees.

use crate::eval::Interval;

/// SplitMix64, a generator whose output is the same on every system.
pub struct SplitMix(pub u64);

impl SplitMix {
    /// The next 64 random bits.
    pub fn draw(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let x = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let x = (x ^ (x >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        x ^ (x >> 31)
    }
}

/// The source of every random choice in an input.
pub struct Random(SplitMix);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(SplitMix(seed))
    }

    /// The next 64 random bits.
    pub fn next(&mut self) -> u64 {
        self.0.draw()
    }

    /// A number from 0 to `bound` - 1.
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.next()) * bound as u128) >> 64) as usize
    }

    pub fn one_in(&mut self, chances: usize) -> bool {
        self.below(chances) == 0
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    /// A number of a range, which must not be empty.
    pub fn within(&mut self, range: Interval) -> i128 {
        let count = range.width() as u128 + 1;
        let draw = u128::from(self.next());
        let offset = match count >> 64 {
            0 => (draw * count) >> 64,
            _ => (draw << 64 | u128::from(self.next())) % count,
        };
        range.low + offset as i128
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

/// About `number` to the power of `percent` / 100, and exactly `number` at 100. Logarithms are
/// taken as straight lines between the powers of two.
pub fn power(number: i128, percent: usize) -> i128 {
    const BITS: u32 = 16;
    const ONE: u64 = 1 << BITS;
    if number <= 1 || percent >= 100 {
        return number;
    }
    let whole = number.ilog2();
    let mantissa = (number << (126 - whole) >> (126 - BITS)) as u64;
    let log = (u64::from(whole) * ONE + mantissa - ONE) * percent as u64 / 100;
    i128::from(ONE + log % ONE) << (126 - BITS) >> (126 - log / ONE)
}
