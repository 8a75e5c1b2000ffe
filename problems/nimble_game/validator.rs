//! Exits with 0 when stdin obeys the statement, and otherwise says why not and exits with 1.

use std::ops::RangeInclusive;
use std::{io, process, str};

const BLANKS: [char; 2] = [' ', '\t'];

struct Lines<'a> {
    rest: str::Lines<'a>,
    number: usize,
}

impl Lines<'_> {
    /// The next line, which must hold exactly `count` numbers.
    fn numbers(&mut self, count: usize) -> Result<Vec<usize>, String> {
        self.number += 1;
        let line = self.rest.next().ok_or("the input ends too soon")?;
        let tokens: Vec<_> = line.trim_end_matches(BLANKS).split(' ').collect();
        let numbers = tokens.into_iter().map(number).collect::<Result<Vec<_>, _>>()?;
        if numbers.len() != count {
            return Err(format!("found {} numbers, expected {count}", numbers.len()));
        }
        Ok(numbers)
    }

    fn finish(&mut self) -> Result<(), String> {
        self.rest.try_for_each(|line| {
            self.number += 1;
            match line.trim_end_matches(BLANKS) {
                "" => Ok(()),
                _ => Err("expected the end of the input".into()),
            }
        })
    }
}

/// Accepts the usual spelling only: no sign, and no leading zeros.
fn number(token: &str) -> Result<usize, String> {
    (token.parse().ok().filter(|number: &usize| number.to_string() == token))
        .ok_or_else(|| format!("expected a whole number of 0 or more, found {token:?}"))
}

fn within(name: &str, value: usize, range: RangeInclusive<usize>) -> Result<usize, String> {
    if !range.contains(&value) {
        return Err(format!("{name} is {value}, not from {} to {}", range.start(), range.end()));
    }
    Ok(value)
}

fn validate(lines: &mut Lines) -> Result<(), String> {
    for _ in 0..within("T", lines.numbers(1)?[0], 1..=10_000)? {
        let squares = within("n", lines.numbers(1)?[0], 1..=100)?;
        for count in lines.numbers(squares)? {
            within("a count", count, 0..=1_000_000_000)?;
        }
    }
    lines.finish()
}

fn main() {
    let input = io::read_to_string(io::stdin()).unwrap_or_else(|error| {
        eprintln!("{error}");
        process::exit(1)
    });
    let mut lines = Lines { rest: input.lines(), number: 0 };
    if let Err(reason) = validate(&mut lines) {
        eprintln!("line {}: {reason}", lines.number);
        process::exit(1);
    }
}
