//! Matches the patterns of the tables of phrases.
//!
//! | In a pattern | Matches |
//! |---|---|
//! | `is\|are` | One of these words or signs, in any letter case |
//! | `the?` | That, or nothing |
//! | `...` | Any tokens |
//! | `{term}`, `{list}`, `{chain}` | A formula of that kind |
//! | `{count}` | A term, or a number in words |
//! | `{ordinal}` | "first", "second" and so on |
//! | `{quote}` | Text in a typewriter's font. Its first word is the term |
//! | `{letters}` | Some characters or words: "lowercase English letters and `?`" |
//! | `{adjectives}` | Any number of the words that may stand before "integers" |

use crate::formula::{Chain, Cursor};
use crate::term::Term;
use crate::token::Token;

const NUMBERS: [&str; 10] =
    ["a|an|one|single", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
const ORDINALS: [&str; 7] = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh"];
const ADJECTIVES: &str = "single|space-separated|space|separated|distinct|different|pairwise|unique|positive|\
    non-negative|nonnegative|natural|even|odd|prime|binary|non-empty|nonempty|integer|whole|real|sorted|more";

/// The words for some characters, with the first and the last of those.
const CLASSES: [(&str, &str); 10] = [
    ("lowercase|lower-case|small", "az"),
    ("uppercase|upper-case|capital", "AZ"),
    ("digit|digits", "09"),
    ("binary", "01"),
    ("zero|zeros|zeroes", "00"),
    ("ones", "11"),
    ("question", "??"),
    ("dots", ".."),
    ("asterisks", "**"),
    ("parentheses|brackets", "()"),
];
/// Words that go with those, and add nothing.
const NOUNS: &str = "english|latin|decimal|letter|letters|character|characters|symbol|symbols|alphabet|alphabets|marks";
const LINKS: &str = ",|/|and|or|of|the|only|either|(";

/// What the slots of a pattern held.
#[derive(Clone, Default)]
pub struct Found<'a> {
    pub terms: Vec<Term>,
    pub chain: Chain,
    pub letters: Vec<String>,
    pub adjectives: &'a [Token],
    /// The tokens after the match.
    pub rest: &'a [Token],
}

/// Matches a pattern to the start of some tokens. Its gaps stay within a clause, since the next
/// clause may promise something else.
pub fn matches<'a>(pattern: &str, tokens: &'a [Token]) -> Option<Found<'a>> {
    with_gaps(pattern, tokens, |token| token.is(",|;|and|but"))
}

/// Whether a pattern matches anywhere in a sentence.
pub fn occurs(pattern: &str, sentence: &[Token]) -> bool {
    with_gaps(&format!("... {pattern}"), sentence, |_| false).is_some()
}

fn with_gaps<'a>(
    pattern: &str,
    tokens: &'a [Token],
    ends_gap: fn(&Token) -> bool,
) -> Option<Found<'a>> {
    let mut parts = pattern.split("...");
    let mut found = words(parts.next()?, Found { rest: tokens, ..Found::default() })?;
    for part in parts {
        let end = found.rest.iter().position(ends_gap).unwrap_or(found.rest.len());
        let mut starts = if part.is_empty() { end..=end } else { 0..=end };
        found = starts
            .find_map(|at| words(part, Found { rest: &found.rest[at..], ..found.clone() }))?;
    }
    Some(found)
}

fn words<'a>(pattern: &str, mut found: Found<'a>) -> Option<Found<'a>> {
    let pattern = pattern.trim_start();
    let (word, later) = pattern.split_once(' ').unwrap_or((pattern, ""));
    let mut cursor = Cursor::new(found.rest);
    match word {
        "" => return Some(found),
        "{term}" => found.terms.push(cursor.term()?),
        "{list}" => found.terms.extend(cursor.list()?),
        "{chain}" => found.chain = cursor.chain()?,
        "{letters}" => found.letters = letters(&mut cursor)?,
        "{count}" => found.terms.push(match NUMBERS.iter().position(|number| cursor.eat(number)) {
            Some(position) => Term::Number(position as i128 + 1),
            None => cursor.term()?,
        }),
        "{quote}" => {
            let Token::Quote(form) = cursor.take()? else { return None };
            found.terms.push(Term::name(form.split(' ').next()?));
        }
        "{ordinal}" => {
            let position = ORDINALS.iter().position(|ordinal| cursor.eat(ordinal))?;
            found.terms.push(Term::Number(position as i128 + 1));
        }
        "{adjectives}" => {
            // "Integer" is one in "integer numbers" only.
            while cursor.is_at(ADJECTIVES)
                && (!cursor.is_at("integer")
                    || cursor.rest.get(1).is_some_and(|it| it.is("number|numbers")))
            {
                cursor.take();
            }
            found.adjectives = &found.rest[..found.rest.len() - cursor.rest.len()];
        }
        _ => match word.strip_suffix('?').filter(|word| !word.is_empty()) {
            Some(optional) if cursor.eat(optional) => {
                let with_it = words(later, Found { rest: cursor.rest, ..found.clone() });
                return with_it.or_else(|| words(later, found));
            }
            Some(_) => {}
            None => cursor.eat(word).then_some(())?,
        },
    }
    words(later, Found { rest: cursor.rest, ..found })
}

/// Ends after its last word that is about characters.
fn letters(cursor: &mut Cursor) -> Option<Vec<String>> {
    let mut letters = Vec::new();
    (!cursor.is_at(",|and|or|/|(")).then_some(())?;
    // Where the last class begins, until a link. It gives way in "digits 0 and 1".
    let mut class_start = None;
    let mut ahead = *cursor;
    loop {
        if let Some((_, ends)) = CLASSES.iter().find(|(words, _)| ahead.eat(words)) {
            class_start = Some(letters.len());
            letters.extend(span(&ends[..1], &ends[1..])?);
        } else if let Some(listed) = ahead.attempt(listed) {
            letters.truncate(class_start.take().unwrap_or(usize::MAX));
            letters.extend(listed);
        } else if let Some(aside) = matches("( representing|denoting|meaning ... )", ahead.rest) {
            ahead.rest = aside.rest;
        } else if ahead.is_at(LINKS) {
            class_start.take_if(|_| !ahead.is_at("(|of|the"));
            ahead.take();
            continue;
        } else if !ahead.eat(NOUNS) {
            return (!letters.is_empty()).then_some(letters);
        }
        *cursor = ahead;
    }
}

/// `x`, or "from `a` to `f`".
fn listed(cursor: &mut Cursor) -> Option<Vec<String>> {
    let is_span = cursor.eat("from|between");
    let one = |cursor: &mut Cursor| {
        let minus = if cursor.eat("-") { "-" } else { "" };
        match cursor.take()? {
            Token::Quote(text) | Token::Number(text) => Some(format!("{minus}{text}")),
            Token::Word(text) | Token::Name(text) if is_span => Some(text.clone()),
            _ => None,
        }
    };
    let is_number = matches!(cursor.rest.first(), Some(Token::Number(_)));
    let first = one(cursor)?;
    let dots = matches(", … , and|or?", cursor.rest).inspect(|dots| cursor.rest = dots.rest);
    let listed = if dots.is_some() || cursor.eat(if is_span { "to|through|and" } else { "-" }) {
        span(&first, &one(cursor)?)
    } else {
        (!is_span).then(|| vec![first])
    };
    // A number may be the start of a formula, or count what follows it.
    let is_count = is_number
        && matches!(cursor.rest.first(), Some(Token::Word(_) | Token::Name(_)))
        && !cursor.is_at(LINKS);
    listed.filter(|_| !is_count && !cursor.is_at("≤|<|×|^"))
}

fn span(first: &str, last: &str) -> Option<Vec<String>> {
    let (&[first], &[last]) = (first.as_bytes(), last.as_bytes()) else { return None };
    Some((first..=last).map(|letter| char::from(letter).to_string()).collect())
}
