//! The solution of `src/bin`, tuned for speed: the input is streamed through a window, so memory is
//! constant, and a count's parity is read from its last digit.

use std::error::Error;
use std::fs::File;
use std::io::{self, BufWriter, Read, Write};
use std::{env, process};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// Any number of this many digits fits in a `u64`.
const MAX_DIGITS: usize = 19;
const CHUNK: u64 = 1 << 16;

/// Reads whitespace-separated numbers through a window that slides over the input.
struct Scanner<R> {
    source: R,
    window: Vec<u8>,
    at: usize,
}

impl<R: Read> Scanner<R> {
    fn new(source: R) -> io::Result<Self> {
        let mut scanner = Scanner { source, window: Vec::new(), at: 0 };
        scanner.slide()?;
        if scanner.window.starts_with("\u{feff}".as_bytes()) {
            scanner.at = '\u{feff}'.len_utf8();
        }
        Ok(scanner)
    }

    #[cold]
    fn slide(&mut self) -> io::Result<()> {
        self.window.drain(..self.at);
        self.at = 0;
        self.source.by_ref().take(CHUNK).read_to_end(&mut self.window).map(drop)
    }

    /// Skips blanks and shows what follows: a whole number and the byte after it, at the least.
    fn peek(&mut self) -> io::Result<&[u8]> {
        loop {
            if self.window.len() - self.at <= MAX_DIGITS {
                self.slide()?;
            }
            match self.window.get(self.at) {
                Some(byte) if byte.is_ascii_whitespace() => self.at += 1,
                _ => return Ok(&self.window[self.at..]),
            }
        }
    }

    /// The digits of the next number, as text.
    #[inline(always)]
    fn digits(&mut self, what: &str) -> Result<&[u8]> {
        let rest = self.peek()?;
        let length = leading_digits(&rest[..rest.len().min(MAX_DIGITS)]);
        if length == 0 || matches!(rest.get(length), Some(byte) if !byte.is_ascii_whitespace()) {
            return Err(unexpected(what, rest));
        }
        self.at += length;
        Ok(&self.window[self.at - length..self.at])
    }

    fn number(&mut self, what: &str) -> Result<u64> {
        Ok(self.digits(what)?.iter().fold(0, |sum, digit| sum * 10 + u64::from(digit - b'0')))
    }

    /// Faster than `number`, since the last digit tells.
    fn is_odd(&mut self, what: &str) -> Result<bool> {
        Ok(matches!(self.digits(what)?, [.., last] if (last - b'0') % 2 == 1))
    }

    fn finish(mut self) -> Result<()> {
        match self.peek()? {
            [] => Ok(()),
            rest => Err(unexpected("the end of the input", rest)),
        }
    }
}

fn leading_digits(bytes: &[u8]) -> usize {
    let count = |bytes: &[u8]| bytes.iter().take_while(|byte| byte.is_ascii_digit()).count();
    // Large inputs are mostly long numbers, and without an early exit 8 bytes are tested at once.
    match bytes.get(..8) {
        Some(head) if head.iter().fold(true, |all, byte| all & byte.is_ascii_digit()) => {
            8 + count(&bytes[8..])
        }
        _ => count(bytes),
    }
}

#[cold]
fn unexpected(what: &str, rest: &[u8]) -> Box<dyn Error> {
    let start = String::from_utf8_lossy(&rest[..rest.len().min(MAX_DIGITS + 1)]);
    match start.split_ascii_whitespace().next() {
        Some(token) => format!("expected {what}, found {token:?}").into(),
        None => format!("the input ends before {what}").into(),
    }
}

/// The winner under perfect play, given whether each square in turn holds an odd count.
fn winner(parities: impl Iterator<Item = Result<bool>>) -> Result<&'static str> {
    let mut nim_sum = 0;
    for (square, odd) in parities.enumerate() {
        nim_sum ^= square * usize::from(odd?);
    }
    Ok(if nim_sum == 0 { "Second" } else { "First" })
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
    let mut input = Scanner::new(io::stdin())?;
    let mut output = BufWriter::new(open_output()?);
    for _ in 0..input.number("the number of games")? {
        let squares = input.number("the number of squares")?;
        let parities = (0..squares).map(|_| input.is_odd("a count of coins"));
        writeln!(output, "{}", winner(parities)?)?;
    }
    input.finish()?;
    Ok(output.flush()?)
}

fn main() {
    if let Err(error) = run() {
        eprintln!("error: {error}");
        process::exit(1);
    }
}
