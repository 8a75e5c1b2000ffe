//! Measures one run of a random program.
//!
//! Characters within a run may depend on each other, but runs do not, so each feature is one
//! number for the whole run. Any function of the output is a valid feature; the choice affects
//! only the power of the check.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hasher};
use std::io::{self, Write};

use crate::is_space;
use crate::tolerance::number;

/// How many of the first tokens are features of their own.
const POSITIONS: u32 = 64;
/// A longer token or line is not a feature, and a longer output is known by its hash.
pub const SHORT: usize = 48;
/// How many different lines of one run are counted.
const DISTINCT_LINES: usize = 256;

/// A number that can be read off any output.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Feature {
    Length,
    Byte(u8),
    CaselessByte(u8),
    /// The value of the token at this position, if it is a number.
    Number(u32),
    /// The sum of the numbers among tokens 2^n to 2^(n+1) - 1, counted from 1.
    Sum(u32),
    /// The least and the greatest number among the tokens.
    Least,
    Greatest,
    /// Whether the output is the one with this hash and this beginning.
    Whole(u64, Box<[u8]>),
    /// Two bytes, big-endian. There are thousands of these, and integers compare fastest.
    Pair(u16),
    CaselessPair(u16),
    /// Whether this token is at this position.
    Token(u32, Box<[u8]>),
    /// How often this line occurs.
    Line(Box<[u8]>),
}

impl Feature {
    /// Features that could be countless come in families, each of a bounded size, so that a flood
    /// of one kind crowds out no other. Returns the family, and that size.
    pub(crate) fn family(&self) -> (u32, usize) {
        match self {
            Self::Token(position, _) => (*position, 128),
            Self::Whole(..) => (POSITIONS + 1, 4000),
            Self::Line(_) => (POSITIONS + 2, 2000),
            _ => (0, 16_000),
        }
    }
}

/// The features of one run. Those not listed are 0.
pub type Features = Vec<(Feature, f32)>;

/// Takes features from output as it is written, in bounded memory.
#[derive(Default)]
pub struct FeatureExtractor {
    length: u64,
    head: Vec<u8>,
    hash: DefaultHasher,
    previous: Option<u8>,
    /// The last byte was a CR, which does not count if LF follows.
    held_cr: bool,
    /// Indexed by the first byte, then the second; rows are made when needed.
    pairs: Vec<Vec<u32>>,
    token: Vec<u8>,
    tokens: u32,
    sums: Vec<f64>,
    /// The least and the greatest number so far.
    range: Option<(f64, f64)>,
    line: Vec<u8>,
    lines: BTreeMap<Box<[u8]>, u32>,
    found: Features,
}

impl FeatureExtractor {
    /// How many bytes it has taken.
    pub fn length(&self) -> u64 {
        self.length
    }

    pub fn finish(mut self) -> Features {
        if self.held_cr {
            self.take(b'\r');
        }
        self.end_token();
        let mut found = std::mem::take(&mut self.found);
        found.push((Feature::Length, self.length as f32));
        if let Some((least, greatest)) = self.range {
            found.extend([(Feature::Least, least as f32), (Feature::Greatest, greatest as f32)]);
        }
        self.count_bytes(&mut found);
        self.count_pairs(&mut found);
        found.push((Feature::Whole(self.hash.finish(), self.head.into()), 1.0));
        found.extend((0..).zip(self.sums).map(|(block, sum)| (Feature::Sum(block), sum as f32)));
        found.extend(
            self.lines.into_iter().map(|(line, count)| (Feature::Line(line), count as f32)),
        );
        found.retain(|&(_, value)| value != 0.0 && !value.is_nan());
        found
    }

    fn take(&mut self, byte: u8) {
        self.length += 1;
        self.hash.write_u8(byte);
        push_short(&mut self.head, byte);
        if let Some(previous) = self.previous.replace(byte) {
            let row = &mut self.pairs[usize::from(previous)];
            if row.is_empty() {
                *row = vec![0; 256];
            }
            row[usize::from(byte)] += 1;
        } else {
            self.pairs = vec![Vec::new(); 256];
        }
        if is_space(byte) {
            self.end_token()
        } else {
            push_short(&mut self.token, byte)
        }
        if byte == b'\n' { self.end_line() } else { push_short(&mut self.line, byte) }
    }

    fn end_token(&mut self) {
        if self.token.is_empty() {
            return;
        }
        self.tokens += 1;
        let value = number(&self.token).inspect(|&value| {
            let (least, greatest) = self.range.unwrap_or((value, value));
            self.range = Some((least.min(value), greatest.max(value)));
        });
        let value = value.unwrap_or(0.0);
        let block = self.tokens.ilog2() as usize;
        self.sums.resize(block + 1, 0.0);
        self.sums[block] += value;
        if self.tokens <= POSITIONS && self.token.len() <= SHORT {
            self.found.push((Feature::Number(self.tokens), value as f32));
            self.found.push((Feature::Token(self.tokens, self.token[..].into()), 1.0));
        }
        self.token.clear();
    }

    fn end_line(&mut self) {
        if let Some(count) = self.lines.get_mut(&self.line[..]) {
            *count += 1;
        } else if self.line.len() <= SHORT && self.lines.len() < DISTINCT_LINES {
            self.lines.insert(self.line[..].into(), 1);
        }
        self.line.clear();
    }

    /// Every byte but the last begins a pair.
    fn count_bytes(&self, found: &mut Features) {
        let count = |byte: u8| {
            let pairs: u32 = self.pairs.get(usize::from(byte)).into_iter().flatten().sum();
            (pairs + u32::from(self.previous == Some(byte))) as f32
        };
        found.extend((0..=u8::MAX).map(|byte| (Feature::Byte(byte), count(byte))));
        let both_cases = |letter: u8| count(letter) + count(letter.to_ascii_uppercase());
        found.extend(
            (b'a'..=b'z').map(|letter| (Feature::CaselessByte(letter), both_cases(letter))),
        );
    }

    fn count_pairs(&self, found: &mut Features) {
        let mut caseless = Vec::new();
        for (first, row) in (0..=u8::MAX).zip(&self.pairs) {
            for (second, &count) in (0..=u8::MAX).zip(row).filter(|(_, count)| **count > 0) {
                found.push((Feature::Pair(u16::from_be_bytes([first, second])), count as f32));
                if first.is_ascii_alphabetic() || second.is_ascii_alphabetic() {
                    let lower = [first.to_ascii_lowercase(), second.to_ascii_lowercase()];
                    caseless.push((u16::from_be_bytes(lower), count));
                }
            }
        }
        caseless.sort_by_key(|&(pair, _)| pair);
        for same in caseless.chunk_by(|a, b| a.0 == b.0) {
            let count: u32 = same.iter().map(|&(_, count)| count).sum();
            found.push((Feature::CaselessPair(same[0].0), count as f32));
        }
    }
}

/// Keeps one byte more than is short, to show that the text is not.
fn push_short(text: &mut Vec<u8>, byte: u8) {
    if text.len() <= SHORT {
        text.push(byte);
    }
}

impl Write for FeatureExtractor {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        for &byte in bytes {
            if std::mem::replace(&mut self.held_cr, byte == b'\r') && byte != b'\n' {
                self.take(b'\r');
            }
            if byte != b'\r' {
                self.take(byte);
            }
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
