//! Measures an input in the ways that may make a reference slow.

use std::iter;

use anyhow::Result;
use judge_core::problem::Problem;

/// With no spec, this many tokens at the start are taken for the parameters.
const LEADING_TOKENS: usize = 6;

/// An input's bytes, and the largest value of each field of the spec or else its first values.
pub fn measure(problem: &Problem, input: &[u8]) -> Result<Vec<u16>> {
    let values = match problem.spec.as_generator()? {
        Some(spec) => spec.peaks(input),
        None => {
            let tokens = input.split(u8::is_ascii_whitespace).filter(|token| !token.is_empty());
            tokens.map(magnitude).chain(iter::repeat(0)).take(LEADING_TOKENS).collect()
        }
    };
    Ok(values.into_iter().chain([input.len() as u128]).map(level).collect())
}

/// That of a number, or else the length of a word.
fn magnitude(token: &[u8]) -> u128 {
    let number = String::from_utf8_lossy(token).parse::<i128>();
    number.map_or(token.len() as u128, i128::unsigned_abs)
}

/// A logarithm, with eight steps to each doubling. Up to 16 it is the value itself.
fn level(value: u128) -> u16 {
    let shift = value.max(8).ilog2() - 3;
    (8 * shift) as u16 + (value >> shift) as u16
}
