//! Writes the values on a line.

use std::ops::Range;

use super::{Renderer, tokens_at};
use crate::draft::bounds::{self, Guess, Known, Seen};
use crate::draft::fit::{MAX_SIGHTINGS, Sighting};
use crate::draft::layout::{Column, Row, RowTail};

// Names for each use, in order of preference.
const LENGTHS: &str = "n m q k";
const SINGLES: &str = "k x y z w";
const ELEMENTS: &str = "a b c d e f g h";
const WORDS: &str = "s p w";

/// What a single value is for. Its bounds and its name follow from that.
#[derive(Clone, Copy, PartialEq)]
enum ValueRole {
    /// The first value of an input that is many tests.
    TestCount,
    /// It counts something, or is the width of a grid, and is in no list of lines.
    Length,
    /// It counts something within one line of a list, as the `k` of `k a_1 … a_k` does.
    InnerLength,
    /// Any other value that is in no list of lines.
    Parameter,
    /// Any other value in a list of lines, such as an end of a range.
    Element,
}

impl Renderer<'_> {
    pub(super) fn row(&mut self, row: Row) -> String {
        if row.is_blank() {
            return "blank".into();
        }
        let lines: Vec<&Sighting> = self.sightings[row.first].iter().collect();
        let mut fields = self.singles(&lines, 0..row.singles, Some(row.first));
        let length = match (row.tail, self.rounds.last()) {
            (RowTail::List(count), _) => Some(self.count(count)),
            (RowTail::Rising, _) => Some("i + 1".into()),
            (RowTail::Falling, Some(&rounds)) => Some(format!("{} - i", self.count(rounds))),
            _ => None,
        };
        fields.extend(length.map(|length| self.list(&lines, row.singles, &length)));
        fields.join(", ")
    }

    /// The single values at these places of a line. Those of a query have no columns.
    pub(super) fn singles(
        &mut self,
        lines: &[&Sighting],
        places: Range<usize>,
        first: Option<Column>,
    ) -> Vec<String> {
        let seen_at = |place| tokens_at(lines.iter().copied(), place);
        let mut fields = Vec::new();
        let mut previous: Option<(String, Guess)> = None;
        for place in places {
            let column = first.map(|first| first + place);
            let role = self.role(column);
            let seen = seen_at(place);

            let mut guess = self.guess(role, column, &seen);
            if role == ValueRole::Element
                && let Some((name, earlier)) = &previous
                && let Some(gap) = bounds::least_gap(&seen_at(place - 1), &seen)
            {
                guess.start_from(name, earlier, gap, seen.len());
            }
            let name = self.fresh_name(self.names_for(role, &guess));
            fields.push(format!("{name}: {}", guess.text()));

            // A later bound may name it.
            if role != ValueRole::Element
                && let (Some(column), Guess::Integer { .. }) = (column, &guess)
            {
                let is_length = !self.forms(Some(column)).is_empty();
                self.known.push(Known {
                    column,
                    name: name.clone(),
                    is_length,
                    may_bound_integers: true,
                });
            }
            previous = Some((name, guess));
        }
        fields
    }

    fn role(&self, column: Option<Column>) -> ValueRole {
        let is_count = !self.forms(column).is_empty();
        // The `repeat` of the tests is no list.
        let is_in_list = self.rounds.len() > usize::from(self.has_tests);
        if self.has_tests && column == Some(0) {
            ValueRole::TestCount
        } else if is_in_list && is_count {
            ValueRole::InnerLength
        } else if is_in_list {
            ValueRole::Element
        } else if is_count || self.is_width(column) {
            ValueRole::Length
        } else {
            ValueRole::Parameter
        }
    }

    /// The type and the bounds of a value, from the tokens that were `seen` for it.
    fn guess(&self, role: ValueRole, column: Option<Column>, seen: &[Seen]) -> Guess {
        match role {
            // Of two parameters, one is the smaller in a sample or two by chance.
            ValueRole::Parameter if seen.len() < bounds::EVIDENCE => {
                let mut candidates = self.candidates();
                candidates.iter_mut().for_each(|known| known.may_bound_integers = known.is_length);
                bounds::value(seen, &candidates)
            }
            ValueRole::Parameter | ValueRole::Element => bounds::value(seen, &self.candidates()),
            ValueRole::TestCount | ValueRole::Length | ValueRole::InnerLength => {
                bounds::length(seen, &self.forms(column))
            }
        }
    }

    fn names_for(&self, role: ValueRole, guess: &Guess) -> &'static str {
        match (role, guess) {
            (ValueRole::TestCount, _) => "t",
            (_, Guess::Word(_)) => WORDS,
            (ValueRole::Element, _) => ELEMENTS,
            (ValueRole::Length, _) => LENGTHS,
            // The first number of a test is `n`, whatever it is for.
            (ValueRole::Parameter, _) if self.candidates().is_empty() => LENGTHS,
            (ValueRole::Parameter | ValueRole::InnerLength, _) => SINGLES,
        }
    }

    /// Whether a column is always the length of some row's only word, as the width of a grid is.
    fn is_width(&self, column: Option<Column>) -> bool {
        let Some(column) = column else { return false };
        let fits = |line: &Sighting| matches!(line.tokens, [word] if line.values[column] == Some(word.len() as i64));
        let is_long = |line: &Sighting| line.values[column] > Some(1);
        self.sightings.iter().any(|lines| lines.iter().all(fits) && lines.iter().any(is_long))
    }

    /// An array or a permutation of the tokens from `start` on.
    fn list(&mut self, lines: &[&Sighting], start: usize, count: &str) -> String {
        let mut seen = Vec::new();
        for line in lines {
            let tokens = line.tokens[start..].iter().take(MAX_SIGHTINGS - seen.len());
            seen.extend(tokens.map(|token| Seen { token, values: &line.values }));
        }
        self.has_list = true;
        let name = self.fresh_name(ELEMENTS);
        let guess = bounds::value(&seen, &self.candidates());
        let is_permutation = matches!(guess, Guess::Integer { .. })
            && lines.iter().all(|line| bounds::is_permutation(&line.tokens[start..]));
        if is_permutation && seen.len() > 3 {
            return format!("{name}: permutation({count})");
        }
        format!("{name}: [{}; {count}]", guess.text())
    }

    /// What a value may be bounded by, likeliest first. A query's index is bounded by `n` rather
    /// than by the number of queries, and never by the number of tests.
    fn candidates(&self) -> Vec<Known> {
        let mut known = self.known.clone();
        known.retain(|known| !self.has_tests || known.column > 0);
        known.sort_by_key(|known| {
            (self.rounds.iter().any(|count| count.column() == Some(known.column)), !known.is_length)
        });
        known
    }
}
