//! Writes one field. What the statement does not say of it comes from the samples, and is noted.

use std::collections::BTreeSet;

use judge_spec::quote;

use super::range::Side;
use super::{Writer, has_free_index};
use crate::fact::{Fact, Kind, Trait};
use crate::term::Term;

/// More single characters than this are written as a word of length 1.
const MOST_CHOICES: usize = 8;

impl Writer<'_> {
    pub(super) fn field(&mut self, id: usize) -> String {
        let field = &self.layout.fields[id];
        if let (Some(tag), "") = (&field.tag, &*field.name) {
            return literal(tag);
        }
        let value = match field.count.as_ref().map(|count| self.spell(count).unwrap_or(Term::Dots))
        {
            Some(count) if field.is_joined => {
                self.hold(&Kind::AtMost, &[Term::Number(1), Term::length(id)]);
                self.hold(
                    &Kind::Equal,
                    &[Term::length(id), field.count.clone().unwrap_or(Term::Dots)],
                );
                format!("string({}, {count})", self.alphabet(id))
            }
            Some(count) => self.list(id, &count),
            None => self.value(id),
        };
        format!("{}: {value}", self.names[id])
    }

    fn list(&mut self, id: usize, count: &Term) -> String {
        // Within a line that repeats, an `i` could mean the line or the value.
        let outer = self.first;
        self.first = outer.is_none().then_some(self.layout.fields[id].first);
        let own = [Term::Field(id)];
        let is_distinct = self.hold(&Kind::Distinct, &own);
        let is_sorted = self.hold(&Kind::Sorted, &own);
        let value = self.value(id);
        self.first = outer;
        // Parents that come before their children make a tree.
        if has_free_index(&value) && self.hold(&Kind::Parents, &[]) {
            self.hold(&Kind::Graph(Trait::Tree), &[]);
        }
        let from_zero = value.starts_with("0..");
        let is_full = value
            == if from_zero { format!("0..={}", count.plus(-1)) } else { format!("1..={count}") };
        let is_permutation = (is_full || self.written.unbounded.contains(&id))
            && self.hold(&Kind::Permutation, &own);
        if !is_sorted && (is_permutation || is_distinct && is_full) {
            self.written.unbounded.retain(|&other| other != id);
            return format!("permutation({count}{})", if from_zero { ", base = 0" } else { "" });
        }
        let mut list =
            format!("[{value}; {}{count}]", if has_free_index(&value) { "i in " } else { "" });
        for (is_wanted, name) in [(is_distinct, "distinct"), (is_sorted, "sorted")] {
            list = if is_wanted { format!("{name}({list})") } else { list };
        }
        list
    }

    pub(super) fn value(&mut self, id: usize) -> String {
        if let Some(choices) =
            self.choices(id, |kind| if let Kind::OneOf(it) = kind { Some(it) } else { None })
        {
            // Each of them is a word of some length.
            self.hold(&Kind::AtMost, &[Term::Number(1), Term::length(id)]);
            let are_numbers = choices.iter().all(|choice| is_integer(choice));
            if !are_numbers
                && choices.len() > MOST_CHOICES
                && choices.iter().all(|choice| choice.len() == 1)
            {
                return format!("string({}, 1)", alphabet(&choices));
            }
            let spell = if are_numbers { literal } else { quote };
            return choices.iter().map(|choice| spell(choice)).collect::<Vec<_>>().join(" | ");
        }
        if let Some(number) = self.long_number(id) {
            return number;
        }
        let tokens = self.tokens(id);
        if self.is_word(id) {
            return self.word(id, &tokens);
        }
        let places = tokens.iter().filter_map(|token| Some(token.split_once('.')?.1.len())).max();
        let places = places.or(self.hold(&Kind::Real, &[Term::Field(id)]).then_some(1));
        let reals = tokens.iter().filter_map(|token| token.parse::<f64>().ok());
        let numbers: Vec<i128> = match places {
            Some(_) => reals.flat_map(|real| [real.floor() as i128, real.ceil() as i128]).collect(),
            None => tokens.iter().filter_map(|token| token.parse().ok()).collect(),
        };
        let (low, high) = self.range(id, &Term::Field(id), &numbers);
        let range = span(&low, &high);
        match places {
            Some(places) => format!("decimal({range}, {places})"),
            None if self.hold(&Kind::Prime, &[Term::Field(id)]) => format!("prime({range})"),
            None => range,
        }
    }

    /// A number from 1 to a power of ten that no integer type holds is a word of digits.
    fn long_number(&mut self, id: usize) -> Option<String> {
        let digits = self.facts.iter().find_map(|fact| match (&fact.kind, &fact.terms[..]) {
            (Kind::AtMost, [own, high]) if *own == Term::Field(id) => match high.split().0? {
                Term::Binary('^', ten, digits) if ten.number() == Some(10) => digits.number(),
                _ => None,
            },
            _ => None,
        })?;
        self.bound(&Term::Field(id), Side::High);
        self.hold(&Kind::AtMost, &[Term::Number(1), Term::Field(id)]);
        Some(format!("string(\"1-9\", 1) ~ string(\"0-9\", 0..{digits})"))
    }

    fn word(&mut self, id: usize, tokens: &[String]) -> String {
        let lengths: Vec<i128> = tokens.iter().map(|token| token.len() as i128).collect();
        let (low, high) = self.range(id, &Term::length(id), &lengths);
        let alphabet = self.alphabet(id);
        if alphabet == quote("0-9") && self.hold(&Kind::NoLeadingZero, &[Term::Field(id)]) {
            let rest = span(&low.plus(-1), &high.plus(-1));
            return format!("string(\"1-9\", 1) ~ string({alphabet}, {rest})");
        }
        format!("string({alphabet}, {})", span(&low, &high))
    }

    fn range(&mut self, id: usize, of: &Term, seen: &[i128]) -> (Term, Term) {
        let (least, most) =
            (seen.iter().copied().min().unwrap_or(1), seen.iter().copied().max().unwrap_or(1));
        let (low, high) = (self.bound(of, Side::Low), self.bound(of, Side::High));
        if high.is_none() || low.is_none() && least < 1 {
            self.written.unbounded.push(id);
        }
        let low = low.unwrap_or(Term::Number(least.min(1)));
        let high = high.unwrap_or(Term::Number(
            most.max(low.number().map_or(most, |low| low.saturating_add(1))),
        ));
        (low, high)
    }

    fn alphabet(&mut self, id: usize) -> String {
        self.written.words.push(id);
        let field = &self.layout.fields[id];
        let stated = self.choices(id, |kind| match kind {
            Kind::Letters(letters) => Some(letters),
            Kind::OneOf(letters) if field.is_joined => Some(letters),
            _ => None,
        });
        // A table of digits may be given as numbers.
        let mut digit =
            |side| self.bound(&Term::Field(id), side)?.number().filter(|it| (0..=9).contains(it));
        if field.is_joined
            && let (Some(low), Some(high)) = (digit(Side::Low), digit(Side::High))
        {
            return alphabet(&Vec::from_iter((low..=high).map(|digit| digit.to_string())));
        }
        if let Some(letters) = stated {
            return alphabet(&letters);
        }
        self.written.unspelt.push(id);
        let tokens = self.tokens(id);
        if tokens.is_empty() { quote("a") } else { alphabet(&tokens) }
    }

    /// What every such fact about a field allows.
    fn choices(
        &mut self,
        id: usize,
        of: impl Fn(&Kind) -> Option<&Vec<String>>,
    ) -> Option<Vec<String>> {
        let mut allowed: Option<Vec<String>> = None;
        for (fact, is_held) in self.facts.iter().zip(&mut self.written.is_held) {
            if let Some(choices) = of(&fact.kind).filter(|_| fact.terms == [Term::Field(id)]) {
                allowed.get_or_insert(choices.clone()).retain(|choice| choices.contains(choice));
                *is_held = true;
            }
        }
        allowed
    }

    pub(super) fn is_word(&self, id: usize) -> bool {
        let is_told = self.facts.iter().any(|fact| {
            matches!(fact.kind, Kind::Letters(_)) && fact.terms == [Term::Field(id)]
                || fact.terms.contains(&Term::length(id))
        });
        let is_number =
            |token: &String| is_integer(token.split_once('.').map_or(token, |(whole, _)| whole));
        let is_bounded = |fact: &Fact| {
            fact.kind == Kind::AtMost
                && fact.terms[0] == Term::Field(id)
                && fact.terms[1].number().is_some()
        };
        is_told && !self.facts.iter().any(is_bounded)
            || self.layout.fields[id].is_joined
            || !self.tokens(id).iter().all(is_number)
    }

    fn tokens(&self, id: usize) -> Vec<String> {
        let tokens = self.seen.get(&*self.names[id]).into_iter().flatten();
        tokens.map(|token| String::from_utf8_lossy(token).into_owned()).collect()
    }
}

fn span(low: &Term, high: &Term) -> String {
    if low == high { high.to_string() } else { format!("{low}..={high}") }
}

/// `007` is a word.
fn is_integer(token: &str) -> bool {
    token == "-0" || token.parse::<i128>().is_ok_and(|number| number.to_string() == token)
}

fn literal(token: &str) -> String {
    if is_integer(token) { token.into() } else { quote(token) }
}

/// The characters of some words, with runs as in `a-z`.
fn alphabet(words: &[String]) -> String {
    let mut letters: BTreeSet<char> = words.iter().flat_map(|word| word.chars()).collect();
    let dash = letters.take(&'-');
    let letters = Vec::from_iter(letters);
    let mut text = String::new();
    for run in letters.chunk_by(|&a, &b| a as u32 + 1 == b as u32 && b.is_alphanumeric()) {
        match run {
            [first, _, _, .., last] => text.extend([*first, '-', *last]),
            _ => text.extend(run),
        }
    }
    text.extend(dash);
    quote(&text)
}
