//! Guesses the type and the bounds of a value from its tokens.
//!
//! A narrow guess is the safer one: what it generates is then likely to be legal.

use std::collections::BTreeSet;

use super::layout::{Column, CountForm};
use crate::data::read_number;
use crate::syntax::MAX_BOUND;

/// Fewer tokens than this show a pattern by chance too often.
pub const EVIDENCE: usize = 3;
/// Two values with a constant bound are often in order by chance, and seldom by rule.
const STRONG_EVIDENCE: usize = 10;
const MAX_CHOICES: usize = 4;

/// A token, and the latest integer of each column when it was read.
pub struct Seen<'a> {
    pub token: &'a str,
    pub values: &'a [Option<i64>],
}

/// An earlier integer that a bound may name.
#[derive(Clone)]
pub struct Known {
    pub column: Column,
    pub name: String,
    pub is_length: bool,
    /// Without this, it may only be the length of a word.
    pub may_bound_integers: bool,
}

/// The type and the bounds of one value.
#[derive(Clone, PartialEq)]
pub enum Guess {
    Integer {
        low: String,
        high: High,
    },
    /// The text of any other value.
    Word(String),
    Decimal(String),
}

/// The upper bound of an integer: a number, or the name of an earlier value.
#[derive(Clone, PartialEq)]
pub enum High {
    Constant(i128),
    AtMost(String),
    Below(String),
}

impl Guess {
    /// Starts it from the value before, as in `l r`, if both have one bound and never descend in
    /// enough `lines`.
    pub fn start_from(&mut self, name: &str, earlier: &Self, least_gap: i128, lines: usize) {
        let (Self::Integer { low, high }, Self::Integer { high: before, .. }) = (self, earlier)
        else {
            return;
        };
        if lines < if matches!(high, High::Constant(_)) { STRONG_EVIDENCE } else { EVIDENCE } {
            return;
        }
        match (before, &*high, least_gap) {
            (High::Below(a), High::AtMost(b), 1..) if a == b => *low = format!("{name} + 1"),
            (High::Below(a), High::AtMost(b), 0) if a == b => *low = name.into(),
            (a, b, 0..) if a == b => *low = name.into(),
            _ => {}
        }
    }

    pub fn text(&self) -> String {
        match self {
            Self::Integer { low, high: High::Constant(high) } => {
                format!("{low}..={}", short(*high))
            }
            Self::Integer { low, high: High::AtMost(name) } => format!("{low}..={name}"),
            Self::Integer { low, high: High::Below(name) } => format!("{low}..{name}"),
            Self::Word(text) | Self::Decimal(text) => text.clone(),
        }
    }
}

/// The guess for a value that counts nothing. `known` is in order of preference.
pub fn value(seen: &[Seen], known: &[Known]) -> Guess {
    let length = known.iter().find(|known| {
        seen.iter().all(|seen| seen.values[known.column] == Some(seen.token.len() as i64))
    });
    match numbers(seen, 0) {
        Some(numbers) if !are_digit_strings(seen, length.is_some()) => {
            integer(&numbers, seen, known)
        }
        _ => decimal(seen).unwrap_or_else(|| Guess::Word(word(seen, length))),
    }
}

/// Whether tokens that could be numbers are more likely strings of digits.
fn are_digit_strings(seen: &[Seen], have_known_length: bool) -> bool {
    let tokens = || seen.iter().map(|seen| seen.token);
    let longest = tokens().map(str::len).max().unwrap_or(0);
    let are_bits = tokens().all(|token| token.bytes().all(|digit| b"01".contains(&digit)));
    // A problem with a number past 64 bits has far longer ones.
    let is_huge = |token: &str| token.parse::<u64>().is_err() && token.parse::<i64>().is_err();
    // `1000` and `11` are numbers, and `1011` hardly is.
    let is_pattern = |token: &str| token.len() > 3 && token.matches('1').count() > 1;
    let is_length_no_chance = longest > 4 || longest > 2 && (seen.len() > 1 || are_bits);
    tokens().any(is_huge)
        || are_bits && tokens().any(is_pattern)
        || have_known_length && is_length_no_chance
}

/// The bounds of a value that counts something, in each of these forms.
pub fn length(seen: &[Seen], forms: &[CountForm]) -> Guess {
    // Where `n - 1` is a count, the usual least is 2.
    let least = if forms.contains(&CountForm::OneLess) { 2 } else { 1 };
    let numbers = numbers(seen, 0).unwrap_or_default();
    let low = numbers.iter().copied().min().unwrap_or(least).min(least);
    let most = numbers.iter().copied().max().unwrap_or(least);
    let high = if forms.contains(&CountForm::PowerOfTwo) { most } else { length_limit(most) };
    Guess::Integer { low: low.to_string(), high: High::Constant(high) }
}

/// The bound to guess for a length that was at most `most`. A large one is not rounded up, since a
/// product of such could pass the limit on an input.
pub fn length_limit(most: i128) -> i128 {
    if most > 100 { most } else { round_up(most) }
}

/// The tokens as numbers with this many decimal places, if all of them are such.
pub fn numbers(seen: &[Seen], places: u32) -> Option<Vec<i128>> {
    let read =
        |seen: &Seen| read_number(seen.token.as_bytes(), places).filter(|n| n.abs() <= MAX_BOUND);
    seen.iter().map(read).collect()
}

fn integer(numbers: &[i128], seen: &[Seen], known: &[Known]) -> Guess {
    let least = numbers.iter().copied().min().unwrap_or(1);
    let most = numbers.iter().map(|number| number.abs()).max().unwrap_or(1);
    if least < 0 {
        let high = round_up(most);
        return Guess::Integer { low: format!("-{}", short(high)), high: High::Constant(high) };
    }
    let low = least.min(1).to_string();
    let keeps_below = |known: &Known, margin: i128| {
        let bound = |seen: &Seen| seen.values[known.column].map(i128::from);
        numbers.iter().zip(seen).all(|(number, seen)| bound(seen) >= Some(number + margin))
    };
    let is_bits = least == 0 && most == 1 && seen.len() > EVIDENCE;
    let bound = known.iter().find(|known| known.may_bound_integers && keeps_below(known, 0));
    let high = match bound {
        _ if is_bits => High::Constant(1),
        Some(known) if least == 0 && keeps_below(known, 1) => High::Below(known.name.clone()),
        Some(known) => High::AtMost(known.name.clone()),
        None => High::Constant(round_up(most)),
    };
    Guess::Integer { low, high }
}

/// The least by which one value of a line exceeds the one before it.
pub fn least_gap(before: &[Seen], after: &[Seen]) -> Option<i128> {
    let (before, after) = (numbers(before, 0)?, numbers(after, 0)?);
    before.iter().zip(&after).map(|(low, high)| high - low).min()
}

/// Whether these tokens are 1 to n in some order.
pub fn is_permutation(tokens: &[&str]) -> bool {
    let distinct: BTreeSet<usize> = tokens.iter().filter_map(|token| token.parse().ok()).collect();
    distinct.into_iter().eq(1..=tokens.len())
}

fn decimal(seen: &[Seen]) -> Option<Guess> {
    let fractions = seen.iter().filter_map(|seen| seen.token.split_once('.'));
    let places = fractions.map(|(_, fraction)| fraction.len()).max().filter(|&most| most <= 18)?;
    let numbers = numbers(seen, places as u32)?;
    let most = numbers.iter().map(|number| number.unsigned_abs()).max()?;
    let high = short(round_up(most.div_ceil(10_u128.pow(places as u32)) as i128));
    let low =
        if numbers.iter().any(|&number| number < 0) { format!("-{high}") } else { "0".into() };
    Some(Guess::Decimal(format!("decimal({low}..={high}, {places})")))
}

fn word(seen: &[Seen], length: Option<&Known>) -> String {
    let words: BTreeSet<&str> = seen.iter().map(|seen| seen.token).collect();
    let shortest = words.iter().map(|word| word.len()).min().unwrap_or(1);
    let longest = words.iter().map(|word| word.len()).max().unwrap_or(1);
    let length = match length {
        Some(known) if longest > 1 => known.name.clone(),
        _ if words.len() <= MAX_CHOICES && seen.len() >= 2 * words.len() => {
            return words.iter().map(|word| quote(word)).collect::<Vec<_>>().join(" | ");
        }
        _ if shortest == longest && seen.len() >= EVIDENCE => longest.to_string(),
        _ => format!("1..={}", short(length_limit(longest as i128))),
    };
    format!("string({}, {length})", quote(&alphabet(&words)))
}

/// The characters seen, or their whole class once several of it have been seen.
fn alphabet(words: &BTreeSet<&str>) -> String {
    let mut letters = BTreeSet::new();
    for word in words {
        letters.extend(word.chars());
    }
    let mut alphabet = String::new();
    for class in ['a'..='z', 'A'..='Z', '0'..='9'] {
        // Four letters may well be `LRUD` or `ACGT`.
        if letters.range(class.clone()).count() > 4 {
            letters.retain(|letter| !class.contains(letter));
            alphabet.extend([*class.start(), '-', *class.end()]);
        }
    }
    let dash = letters.take(&'-');
    alphabet.extend(letters.into_iter().chain(dash));
    alphabet
}

pub fn quote(word: &str) -> String {
    format!("\"{}\"", word.replace('\\', "\\\\").replace('"', "\\\""))
}

/// The next power of ten, from 10.
fn round_up(number: i128) -> i128 {
    10_i128.pow((number - 1).max(1).ilog10() + 1)
}

/// Spells a large round number as `2e5`.
pub fn short(number: i128) -> String {
    if let Some(magnitude) = number.checked_neg().filter(|_| number < 0) {
        return format!("-{}", short(magnitude));
    }
    let digits = number.to_string();
    let head = digits.trim_end_matches('0');
    let zeros = digits.len() - head.len();
    match head.as_bytes() {
        &[first @ b'1'..=b'9', second] if zeros > 3 => {
            format!("{}.{}e{}", char::from(first), char::from(second), zeros + 1)
        }
        _ if zeros > 3 => format!("{head}e{zeros}"),
        _ => digits,
    }
}
