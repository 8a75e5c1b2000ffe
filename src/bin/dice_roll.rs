//! Baekjoon 14499: roll a die over a map, trading numbers with the cells that it lands on.
//!
//! Keep the numbers by the way they face. A roll then cycles four of them and leaves the two on
//! its axis alone. O(NM + K) time and memory.

use std::error::Error;
use std::io::{self, Read, Write};
use std::ops::RangeInclusive;
use std::process;
use std::str::SplitAsciiWhitespace;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

#[derive(Clone, Copy)]
enum Move {
    East,
    West,
    North,
    South,
}

#[derive(Clone, Copy, Default)]
struct Die {
    top: usize,
    bottom: usize,
    east: usize,
    west: usize,
    north: usize,
    south: usize,
}

impl Die {
    fn rolled(self, direction: Move) -> Die {
        let Die { top, bottom, east, west, north, south } = self;
        match direction {
            Move::East => Die { east: top, bottom: east, west: bottom, top: west, ..self },
            Move::West => Die { west: top, bottom: west, east: bottom, top: east, ..self },
            Move::North => Die { north: top, bottom: north, south: bottom, top: south, ..self },
            Move::South => Die { south: top, bottom: south, north: bottom, top: north, ..self },
        }
    }
}

struct Puzzle {
    map: Vec<Vec<usize>>,
    /// Row, then column: the statement's x is the row.
    start: (usize, usize),
    moves: Vec<Move>,
}

struct Tokens<'a>(SplitAsciiWhitespace<'a>);

impl Tokens<'_> {
    fn number(&mut self, what: &str, range: RangeInclusive<usize>) -> Result<usize> {
        let token = self.0.next().ok_or_else(|| format!("the input ends before {what}"))?;
        token.parse().ok().filter(|number| range.contains(number)).ok_or_else(|| {
            let (low, high) = range.into_inner();
            format!("expected {what} from {low} to {high}, found {token:?}").into()
        })
    }
}

fn parse(input: &str) -> Result<Puzzle> {
    // Far above the statement's limits. Nothing is allocated on the word of a size alone.
    const MAX_SIZE: usize = 1_000_000_000;
    const MOVES: [Move; 4] = [Move::East, Move::West, Move::North, Move::South];

    let mut tokens = Tokens(input.trim_start_matches('\u{feff}').split_ascii_whitespace());
    let rows = tokens.number("the number of rows", 1..=MAX_SIZE)?;
    let columns = tokens.number("the number of columns", 1..=MAX_SIZE)?;
    let row = tokens.number("the starting row", 0..=rows - 1)?;
    let column = tokens.number("the starting column", 0..=columns - 1)?;
    let count = tokens.number("the number of moves", 0..=MAX_SIZE)?;
    let map = (0..rows)
        .map(|_| (0..columns).map(|_| tokens.number("a cell", 0..=10)).collect())
        .collect::<Result<_>>()?;
    let moves = (0..count)
        .map(|_| tokens.number("a move", 1..=4).map(|code| MOVES[code - 1]))
        .collect::<Result<_>>()?;
    match tokens.0.next() {
        Some(token) => Err(format!("found {token:?} after the last move").into()),
        None => Ok(Puzzle { map, start: (row, column), moves }),
    }
}

/// The top face after each move that stays on the map.
fn solve(Puzzle { mut map, start: (mut row, mut column), moves }: Puzzle) -> Vec<usize> {
    let mut die = Die::default();
    let mut tops = Vec::new();
    for direction in moves {
        match direction {
            Move::East if column + 1 < map[row].len() => column += 1,
            Move::West if column > 0 => column -= 1,
            Move::North if row > 0 => row -= 1,
            Move::South if row + 1 < map.len() => row += 1,
            _ => continue,
        }
        die = die.rolled(direction);
        let cell = &mut map[row][column];
        if *cell == 0 {
            *cell = die.bottom;
        } else {
            die.bottom = *cell;
            *cell = 0;
        }
        tops.push(die.top);
    }
    tops
}

fn run() -> Result<()> {
    let mut input = String::new();
    io::stdin().read_to_string(&mut input)?;
    let mut output = io::BufWriter::new(io::stdout());
    for top in solve(parse(&input)?) {
        writeln!(output, "{top}")?;
    }
    Ok(output.flush()?)
}

fn main() {
    if let Err(error) = run() {
        eprintln!("error: {error}");
        process::exit(1);
    }
}
