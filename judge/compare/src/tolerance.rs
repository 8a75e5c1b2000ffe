//! Whether two numbers are within a tolerance, exactly as their decimal digits say.

use crate::Rules;
use crate::decimal::Decimal;

/// The value of a finite decimal number. `nan` and `inf` are plain words.
pub fn number(token: &[u8]) -> Option<f64> {
    str::from_utf8(token).ok()?.parse().ok().filter(|number: &f64| number.is_finite())
}

/// Whether a number is written with no point and no exponent.
pub fn is_integer(token: &[u8]) -> bool {
    !token.iter().any(|byte| b".eE".contains(byte))
}

/// Whether both tokens are numbers, and `got` is within either bound of the answer.
pub fn is_within(rules: Rules, answer: &[u8], got: &[u8]) -> bool {
    if rules.absolute.is_none() && rules.relative.is_none() {
        return false;
    }
    let Some((a, b)) = number(answer).zip(number(got)) else { return false };
    let bound = rules.absolute.unwrap_or(0.0).max(rules.relative.unwrap_or(0.0) * a.abs());
    // Doubles are quick, and settle all but what lies within their rounding of the bound.
    let rounding = 1e-15 * (a.abs() + b.abs() + bound) + 1e-300;
    let excess = (a - b).abs() - bound;
    if excess.abs() > rounding {
        return excess < 0.0;
    }
    is_exactly_within(rules, answer, got).unwrap_or(false)
}

fn is_exactly_within(rules: Rules, answer: &[u8], got: &[u8]) -> Option<bool> {
    // The shortest digits that give the double are the ones that the user wrote.
    let bound =
        |error: Option<f64>| Decimal::parse(format!("{:e}", error.unwrap_or(0.0)).as_bytes());
    let answer = Decimal::parse(answer)?;
    let error = Decimal::parse(got)?.minus(&answer).abs();
    let bounds = [bound(rules.absolute)?, bound(rules.relative)?.times(&answer.abs())];
    Some(bounds.iter().any(|bound| bound.minus(&error).sign() >= 0))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::Spacing;

    fn rules(absolute: Option<f64>, relative: Option<f64>) -> Rules {
        Rules { spacing: Spacing::Tokens, ignore_case: false, absolute, relative }
    }

    proptest! {
        #![proptest_config(ProptestConfig::with_cases(2000))]

        /// Integers give the expected values: m × 10^e, off by a millionth, is (m × 10^6 ± m) × 10^(e − 6).
        #[test]
        fn an_error_on_the_bound_passes_and_one_just_over_it_fails_at_any_magnitude(
            m in 1..1_000_000_000_000i128, e in -280..280i32, sign in prop::sample::select(vec![1, -1]),
        ) {
            let relative = rules(None, Some(1e-6));
            let answer = format!("{m}e{e}");
            let on = (m * 1_000_000 + sign * m) * 1_000_000_000_000;
            let got = |digits: i128| format!("{digits}e{}", e - 18);
            prop_assert!(is_within(relative, answer.as_bytes(), got(on).as_bytes()));
            prop_assert!(!is_within(relative, answer.as_bytes(), got(on + sign).as_bytes()));

            let absolute = rules(Some(1e-6), None);
            let within = |got: String| is_within(absolute, m.to_string().as_bytes(), got.as_bytes());
            let (on, over) = (format!("{m}.000001"), format!("{m}.00000100000000000000001"));
            prop_assert!(within(on) && !within(over));
        }
    }

    #[test]
    fn every_spelling_of_a_number_is_exact_and_quick() {
        for got in [".5", "+0.5", "5E-1", "50.e-2"] {
            assert!(is_within(rules(Some(0.5), None), b"1.", got.as_bytes()), "{got}");
        }
        assert!(is_within(rules(Some(1.0), None), b"1", b"1e-999999999"));
    }
}
