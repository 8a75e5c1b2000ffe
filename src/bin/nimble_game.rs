//! HackerRank, Nimble Game: players take turns to move one coin to a lower square.
//!
//! A coin on square i is a Nim heap of size i, and equal heaps cancel in pairs. So the first player
//! wins exactly when the XOR of the squares that hold an odd count is not 0. Linear time and memory.

use std::error::Error;
use std::fs::File;
use std::io::{self, BufWriter, Read, Write};
use std::str::SplitAsciiWhitespace;
use std::{env, process};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn first_player_wins(counts: &[u64]) -> bool {
    let mut nim_sum = 0;
    for (square, count) in counts.iter().enumerate() {
        if count % 2 == 1 {
            nim_sum ^= square;
        }
    }
    nim_sum != 0
}

struct Tokens<'a>(SplitAsciiWhitespace<'a>);

impl Tokens<'_> {
    fn number(&mut self, what: &str) -> Result<u64> {
        let token = self.0.next().ok_or_else(|| format!("the input ends before {what}"))?;
        token.parse().map_err(|_| unexpected(what, token))
    }
}

fn unexpected(what: &str, token: &str) -> Box<dyn Error> {
    let start: String = token.chars().take(20).collect();
    format!("expected {what}, found {start:?}").into()
}

/// HackerRank collects the answers from the file that `OUTPUT_PATH` names.
fn open_output() -> Result<Box<dyn Write>> {
    match env::var_os("OUTPUT_PATH") {
        Some(path) => match File::create(&path) {
            Ok(file) => Ok(Box::new(file)),
            Err(error) => Err(format!("cannot create OUTPUT_PATH {path:?}: {error}").into()),
        },
        None => Ok(Box::new(io::stdout())),
    }
}

fn run() -> Result<()> {
    let mut bytes = Vec::new();
    io::stdin().read_to_end(&mut bytes)?;
    let input = String::from_utf8_lossy(&bytes);
    let mut tokens = Tokens(input.trim_start_matches('\u{feff}').split_ascii_whitespace());
    let mut output = BufWriter::new(open_output()?);
    for _ in 0..tokens.number("the number of games")? {
        let mut counts = Vec::new();
        for _ in 0..tokens.number("the number of squares")? {
            counts.push(tokens.number("a count of coins")?);
        }
        writeln!(output, "{}", if first_player_wins(&counts) { "First" } else { "Second" })?;
    }
    match tokens.0.next() {
        Some(token) => Err(unexpected("the end of the input", token)),
        None => Ok(output.flush()?),
    }
}

fn main() {
    if let Err(error) = run() {
        eprintln!("error: {error}");
        process::exit(1);
    }
}
