//! Primes, for `prime(RANGE)`.

use crate::eval::Interval;

pub fn is_prime(number: i128) -> bool {
    u64::try_from(number).is_ok_and(primal_check::miller_rabin)
}

/// The last prime of the range that is at most `number`, or else its first prime.
pub fn prime_near(number: i128, range: Interval) -> Option<i128> {
    let low = range.low.max(2);
    let at_or_below = (low..=number.min(range.high)).rev();
    let above = number.max(low)..=range.high;
    at_or_below.chain(above).find(|&candidate| is_prime(candidate))
}
