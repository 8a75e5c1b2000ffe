//! The obvious way to read the input: all at once, split and parsed. A baseline for speed.

use std::io::{self, BufWriter, Read, Write};

fn main() -> io::Result<()> {
    let mut input = String::new();
    io::stdin().read_to_string(&mut input)?;
    let mut numbers = input.split_ascii_whitespace().map(|token| token.parse::<u64>().unwrap());
    let mut next = || numbers.next().unwrap();
    let mut output = BufWriter::new(io::stdout());
    for _ in 0..next() {
        let nim_sum = (0..next()).fold(0, |sum, square| sum ^ (square * (next() % 2)));
        writeln!(output, "{}", if nim_sum == 0 { "Second" } else { "First" })?;
    }
    output.flush()
}
