//! Exact arithmetic on decimals, for a tie that doubles cannot settle. A crate for it would add a
//! twentieth to the first build.

use std::collections::BTreeMap;

/// The sum of `column × 10^power`, by power. Nothing is carried, so a column may be any small number.
#[derive(Clone, Default)]
pub struct Decimal(BTreeMap<i64, i64>);

impl Decimal {
    /// Reads a token that is a finite number.
    pub fn parse(token: &[u8]) -> Option<Self> {
        let text = str::from_utf8(token).ok()?;
        let (digits, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        let places = digits.split_once('.').map_or(0, |(_, fraction)| fraction.len());
        let lowest = i64::from(exponent.parse::<i32>().ok()?) - places as i64;
        let sign = if text.starts_with('-') { -1 } else { 1 };
        let columns = digits.bytes().rev().filter(u8::is_ascii_digit);
        Some(Self((lowest..).zip(columns.map(|digit| sign * i64::from(digit - b'0'))).collect()))
    }

    pub fn minus(&self, other: &Self) -> Self {
        let mut difference = self.clone();
        for (&power, column) in &other.0 {
            *difference.0.entry(power).or_default() -= column;
        }
        difference
    }

    pub fn times(&self, other: &Self) -> Self {
        let mut product = Self::default();
        for (power, column) in &self.0 {
            for (other_power, other_column) in &other.0 {
                *product.0.entry(power + other_power).or_default() += column * other_column;
            }
        }
        product
    }

    pub fn abs(&self) -> Self {
        if self.sign() < 0 { Self::default().minus(self) } else { self.clone() }
    }

    /// -1, 0 or 1. A total that saturates is far beyond what the lower columns could undo.
    pub fn sign(&self) -> i64 {
        let (mut total, mut last_power) = (0_i64, None);
        for (&power, &column) in self.0.iter().rev() {
            let places = last_power.map_or(0, |last: i64| (last - power).min(19));
            total =
                total.saturating_mul(10_i64.saturating_pow(places as u32)).saturating_add(column);
            last_power = Some(power);
        }
        total.signum()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig::with_cases(2000))]

        #[test]
        fn it_agrees_with_integers_wherever_the_point_is(
            a in -999_999..=999_999_i64, b in -999_999..=999_999_i64, slip in -1..=1_i64, shift in -400..400,
        ) {
            let read = |text: String| Decimal::parse(text.as_bytes()).unwrap();
            let product = read(format!("{a}.00e{shift}")).times(&read(format!("{b}E-2")).abs());
            let near = read(format!("{}e{}", a * b.abs() + slip, shift - 2));
            prop_assert_eq!(near.minus(&product).sign(), slip);
        }
    }
}
