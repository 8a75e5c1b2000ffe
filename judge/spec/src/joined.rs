//! Splits a token into the parts that `~` joins.

use crate::data::{Data, read_number};
use crate::eval::{Env, Fault};
use crate::primes::is_prime;
use crate::syntax::{Field, Value};
use crate::writer::spelling;

/// No number in a spec's range is spelt with more characters.
const LONGEST_NUMBER: usize = 40;

/// One way in which a token fits.
pub struct Split<'a> {
    /// The side of `|` that it fits.
    pub parts: &'a [Field],
    /// The value of each part.
    pub pieces: Vec<Data>,
}

/// A value that a text begins with.
struct Prefix {
    length: usize,
    /// `None` for a word, which is the text itself.
    number: Option<i128>,
}

/// Splits a token by the first of these sides that fits it.
pub fn split<'a>(
    env: &Env,
    sides: &'a [Vec<Field>],
    token: &[u8],
) -> Result<Option<Split<'a>>, Fault> {
    for parts in sides {
        if let Some(pieces) = pieces(env, parts, token)? {
            return Ok(Some(Split { parts, pieces }));
        }
    }
    Ok(None)
}

/// Tries the longest first piece first, and goes back if the rest does not fit.
fn pieces(env: &Env, parts: &[Field], text: &[u8]) -> Result<Option<Vec<Data>>, Fault> {
    let Some((first, others)) = parts.split_first() else {
        return Ok(text.is_empty().then(Vec::new));
    };
    let prefixes = prefixes(env, &first.value, text)?;
    env.visit(1 + prefixes.len())?;
    for Prefix { length, number } in prefixes.into_iter().rev() {
        let (piece, rest) = text.split_at(length);
        if let Some(mut pieces) = pieces(env, others, rest)? {
            pieces.insert(0, number.map_or_else(|| Data::Word(piece.into()), Data::Number));
            return Ok(Some(pieces));
        }
    }
    Ok(None)
}

/// Every start of a text that fits a value.
fn prefixes(env: &Env, value: &Value, text: &[u8]) -> Result<Vec<Prefix>, Fault> {
    let word = |length| Prefix { length, number: None };
    let mut found = Vec::new();
    match value {
        Value::Number { range, places } => {
            let legal = env.range(range)?;
            found = numbers(text, *places, |number| legal.contains(number));
        }
        Value::Prime(range) => {
            let legal = env.prime_range(range)?;
            found = numbers(text, 0, |number| legal.contains(number) && is_prime(number));
        }
        Value::Choice(choices) => {
            for choice in choices {
                let spelt = spelling(value, choice);
                if text.starts_with(&spelt) {
                    let number =
                        if let Data::Number(number) = choice { Some(*number) } else { None };
                    found.push(Prefix { length: spelt.len(), number });
                }
            }
        }
        Value::String { alphabet, length } => {
            let legal = env.range(length)?;
            let start = &text[..legal.high.clamp(0, text.len() as i128) as usize];
            let longest = start.iter().take_while(|letter| alphabet.contains(letter)).count();
            env.visit(longest)?;
            found.extend((0..=longest).filter(|&length| legal.contains(length as i128)).map(word));
        }
        Value::Joined(sides) => {
            for length in 0..=text.len() {
                if split(env, sides, &text[..length])?.is_some() {
                    found.push(word(length));
                }
            }
        }
        // The parser lets no array be a part.
        Value::Array(_) => {}
    }
    Ok(found)
}

fn numbers(text: &[u8], places: u32, is_legal: impl Fn(i128) -> bool) -> Vec<Prefix> {
    let mut found = Vec::new();
    for length in 1..=text.len().min(LONGEST_NUMBER) {
        let number = read_number(&text[..length], places);
        if number.is_some_and(&is_legal) {
            found.push(Prefix { length, number });
        }
    }
    found
}
