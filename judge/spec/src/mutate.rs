//! Makes inputs that are close to a problem's own cases, which its setter chose to be interesting.
//!
//! A change is made blindly, and kept only if the spec accepts the result.

use std::ops::Range;

use crate::generate::Random;
use crate::rewrite::{self, Cut, Edit};
use crate::syntax::Spec;

/// How many changes one input gets.
const CHANGES: [usize; 10] = [1, 1, 1, 2, 2, 3, 4, 6, 10, 20];
/// Illegal changes in a row, before one is given up.
const ATTEMPTS: usize = 30;
/// A new input lends values that no case holds. This is the largest size of one.
const FRESH_SIZE: usize = 30;

/// The state of changing one input.
struct Mutator<'a> {
    spec: &'a Spec,
    /// The inputs that values are taken from.
    donors: Vec<&'a [u8]>,
    random: Random,
}

impl Spec {
    /// One of some legal inputs with a few changes, or else a new input with many of their values.
    /// `None` if no change was legal.
    pub fn mutate(&self, cases: &[Vec<u8>], seed: u64) -> Option<Vec<u8>> {
        let mut random = Random::new(seed);
        let fresh = self.generate(random.next(), 1 + random.below(FRESH_SIZE), &|| false).ok()?;
        let case = cases.get(random.below(cases.len()))?;
        let mut donors = Vec::from_iter(cases.iter().map(Vec::as_slice));
        let (start, changes) = if random.one_in(4) {
            (&fresh, 1 + random.below(40))
        } else {
            donors.push(&fresh);
            (case, random.pick(&CHANGES))
        };
        let mut mutator = Mutator { spec: self, donors, random };
        let mut input = start.clone();
        for _ in 0..changes {
            let is_legal = |changed: &Vec<u8>| *changed != input && self.validate(changed).is_ok();
            let changed = (0..ATTEMPTS).filter_map(|_| mutator.change(&input)).find(is_legal);
            input = changed.unwrap_or(input);
        }
        (input != *start).then_some(input)
    }
}

impl Mutator<'_> {
    fn change(&mut self, input: &[u8]) -> Option<Vec<u8>> {
        match self.random.below(10) {
            0 => self.resize(input),
            // An element that is there twice may be legal only once it differs.
            1 | 2 => self.resize(input).and_then(|resized| self.replace(&resized, tokens)),
            3 | 4 => self.replace(input, tokens),
            5 => self.nudge(input),
            6 => self.replace(input, letters),
            7 => self.replace(input, lines),
            8 => self.swap(input, tokens),
            _ => {
                let pieces = if self.random.one_in(2) { letters } else { lines };
                self.swap(input, pieces)
            }
        }
    }

    /// Drops or doubles one test, element, letter, vertex or edge.
    fn resize(&mut self, input: &[u8]) -> Option<Vec<u8>> {
        let parsed = self.spec.structure(input)?;
        let lengths = rewrite::survey(self.spec, &parsed)?.lengths;
        let site = self.random.below(lengths.len());
        let start = self.random.below(lengths.get(site)?.value.max(0) as usize) as i128;
        let cut = Cut { start, count: self.random.pick(&[1, -1]) };
        rewrite::apply(self.spec, &parsed, &Edit::Drop { site, cut })
    }

    /// Puts a piece of a donor, or of the input itself, in the place of another.
    fn replace(&mut self, input: &[u8], pieces: Pieces) -> Option<Vec<u8>> {
        let donor = if self.random.one_in(3) { input } else { self.random.pick(&self.donors) };
        let (old, new) = (self.piece(input, pieces)?, self.piece(donor, pieces)?);
        Some([&input[..old.start], &donor[new], &input[old.end..]].concat())
    }

    fn nudge(&mut self, input: &[u8]) -> Option<Vec<u8>> {
        let token = self.piece(input, tokens)?;
        let old = i128::from(str::from_utf8(&input[token.clone()]).ok()?.parse::<i64>().ok()?);
        let new = self.random.pick(&[old - 1, old + 1, old - 1, old + 1, old / 2, old * 2, -old]);
        Some([&input[..token.start], new.to_string().as_bytes(), &input[token.end..]].concat())
    }

    fn swap(&mut self, input: &[u8], pieces: Pieces) -> Option<Vec<u8>> {
        let all = pieces(input);
        let first = self.random.below(all.len().saturating_sub(1));
        let gap = if self.random.one_in(2) { 0 } else { self.random.below(all.len() - first) };
        let (a, b) = (all.get(first)?.clone(), all.get(first + 1 + gap)?.clone());
        let between = &input[a.end..b.start];
        Some([&input[..a.start], &input[b.clone()], between, &input[a], &input[b.end..]].concat())
    }

    fn piece(&mut self, input: &[u8], pieces: Pieces) -> Option<Range<usize>> {
        let all = pieces(input);
        all.get(self.random.below(all.len())).cloned()
    }
}

/// Where the pieces of one kind are in an input.
type Pieces = fn(&[u8]) -> Vec<Range<usize>>;

pub fn tokens(input: &[u8]) -> Vec<Range<usize>> {
    between(input, u8::is_ascii_whitespace)
}

fn lines(input: &[u8]) -> Vec<Range<usize>> {
    between(input, |&byte| byte == b'\n')
}

fn letters(input: &[u8]) -> Vec<Range<usize>> {
    tokens(input).into_iter().flatten().map(|at| at..at + 1).collect()
}

fn between(input: &[u8], is_separator: fn(&u8) -> bool) -> Vec<Range<usize>> {
    let mut start = 0;
    let mut pieces = Vec::new();
    for piece in input.split(is_separator) {
        pieces.extend(Some(start..start + piece.len()).filter(|_| !piece.is_empty()));
        start += piece.len() + 1;
    }
    pieces
}
