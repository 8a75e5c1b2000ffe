//! Reads an input, and exits with 0 only if it obeys the statement. A panic is an objection.

use std::io::{self, Read};
use std::ops::RangeInclusive;

fn main() {
    let mut text = String::new();
    io::stdin().read_to_string(&mut text).unwrap();
    let mut lines = text.lines();

    let n = numbers(lines.next(), 1, 1..=200_000)[0];
    todo!("check what follows n = {}, up to the last line", n);
}

/// A line of exactly `count` numbers, each within `range`.
fn numbers(line: Option<&str>, count: usize, range: RangeInclusive<i64>) -> Vec<i64> {
    let mut numbers = Vec::new();
    for token in line.expect("a line is missing").split_whitespace() {
        let number = token.parse().expect("not a number");
        assert!(range.contains(&number), "{} is out of range", number);
        numbers.push(number);
    }
    assert_eq!(numbers.len(), count, "a line has the wrong length");
    numbers
}
