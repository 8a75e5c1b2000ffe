//! Reads an input, and exits with 0 only if it obeys the statement. A panic is an objection.

use std::io::{self, Read};
use std::ops::RangeInclusive;

/// Until this is true the program objects to everything, so that it vouches for no input.
const READY: bool = false;

fn main() {
    if !READY {
        todo!("fit this validator to the problem, then set READY");
    }
    let mut text = String::new();
    io::stdin().read_to_string(&mut text).unwrap();
    let mut lines = text.lines();

    let n = numbers(lines.next(), 1, 1..=100)[0];
    numbers(lines.next(), n as usize, 1..=10_000);
    assert!(lines.next().is_none(), "there are too many lines");
}

/// A line of exactly `count` numbers, each within `range`.
fn numbers(line: Option<&str>, count: usize, range: RangeInclusive<i64>) -> Vec<i64> {
    let tokens = line.expect("a line is missing").split_whitespace();
    let numbers: Vec<i64> = tokens.map(|token| token.parse().expect("not a number")).collect();
    assert!(numbers.len() == count, "expected {} numbers, found {}", count, numbers.len());
    for number in &numbers {
        assert!(range.contains(number), "{} is not in {:?}", number, range);
    }
    numbers
}
