//! Writes the values on a line.

use std::ops::Range;

use super::{Draft, column};
use crate::spec::draft::bounds::{self, Guess, Known, Seen};
use crate::spec::draft::fit::Sighting;
use crate::spec::draft::layout::{Column, Count, Form, Row, Tail};

// Names for each use, in order of preference.
const LENGTHS: &str = "n m q k";
const SINGLES: &str = "k x y z w";
const ELEMENTS: &str = "a b c d e f g h";
const WORDS: &str = "s p w";

impl Draft<'_> {
    pub(super) fn row(&mut self, row: Row) -> String {
        let lines: Vec<&Sighting> = self.sightings[row.first].iter().collect();
        let mut fields = self.singles(&lines, 0..row.singles, Some(row.first));
        if let Tail::List(count) = row.tail {
            fields.push(self.list(&lines, row.singles, count));
        }
        fields.join(", ")
    }

    /// The single values at these places of a line. Those of a query have no columns.
    pub(super) fn singles(
        &mut self,
        lines: &[&Sighting],
        places: Range<usize>,
        first: Option<Column>,
    ) -> Vec<String> {
        let is_header = self.rounds.len() <= usize::from(self.has_tests);
        let mut fields = Vec::new();
        let mut before: Option<(String, Guess)> = None;
        for place in places {
            let seen = column(lines.iter().copied(), place);
            let column = first.map(|first| first + place);
            let forms = self.forms(column);
            let is_width = is_header && self.is_width(column);
            let mut guess = if forms.is_empty() && !is_width {
                bounds::value(&seen, &self.candidates())
            } else {
                let least = 1 + i128::from(forms.contains(&Form::OneLess));
                bounds::length(&seen, least, forms.contains(&Form::PowerOfTwo))
            };
            if let Some((name, earlier)) = &before
                && !is_header
                && forms.is_empty()
                && let Some(gap) =
                    bounds::least_gap(&self::column(lines.iter().copied(), place - 1), &seen)
            {
                guess.start_from(name, earlier, gap);
            }
            let name = self.fresh_name(match guess {
                _ if self.has_tests && column == Some(0) => "t",
                Guess::Word(_) => WORDS,
                _ if !is_header && forms.is_empty() => ELEMENTS,
                _ if !is_header => SINGLES,
                _ if !forms.is_empty() || is_width || self.candidates().is_empty() => LENGTHS,
                _ => SINGLES,
            });
            fields.push(format!("{name}: {}", guess.text()));
            if let (Some(column), Guess::Integer { .. }) = (column, &guess)
                && (is_header || !forms.is_empty())
            {
                self.known.push(Known { column, name: name.clone(), is_length: !forms.is_empty() });
            }
            before = Some((name, guess));
        }
        fields
    }

    /// Whether a column is always the length of some row's only word, as the width of a grid is.
    fn is_width(&self, column: Option<Column>) -> bool {
        let Some(column) = column else { return false };
        let fits = |line: &Sighting| matches!(line.tokens, [word] if line.values[column] == Some(word.len() as i64));
        let is_long = |line: &Sighting| line.values[column] > Some(1);
        self.sightings.iter().any(|lines| lines.iter().all(fits) && lines.iter().any(is_long))
    }

    fn list(&mut self, lines: &[&Sighting], start: usize, count: Count) -> String {
        let mut seen = Vec::new();
        for line in lines {
            seen.extend(
                line.tokens[start..].iter().map(|token| Seen { token, values: &line.values }),
            );
        }
        self.has_list = true;
        let (name, count) = (self.fresh_name(ELEMENTS), self.count(count));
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
