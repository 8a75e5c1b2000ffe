//! Lays a layout over the samples, to see whether it fits and what it meets.

use super::graphs;
use super::layout::{self, Column, Part, Row, RowTail, SampleInput};
use crate::data::read_number;

const MAX_QUERY_KINDS: usize = 8;
/// The bounds of a row are guessed from no more of its lines than this, which limits the memory.
pub const MAX_SIGHTINGS: usize = 200_000;

/// How a layout, which may be unfinished, fits the samples.
pub struct Fit<'a> {
    /// Where it stopped in each sample.
    pub stops: Vec<ReadSoFar>,
    /// What each column held.
    pub columns: Vec<Evidence<'a>>,
    pub is_complete: bool,
}

/// The next line of a sample, and the latest integer of each column.
pub struct ReadSoFar {
    pub line: usize,
    pub values: Vec<Option<i64>>,
}

/// A line of a sample, as a row of the layout met it.
pub struct Sighting<'a> {
    pub sample: usize,
    /// Of the innermost `repeat`.
    pub round: usize,
    pub tokens: &'a [&'a str],
    /// The latest integer of each column, this line's included.
    pub values: Vec<Option<i64>>,
}

/// `None` if the layout does not fit every sample. `fuel` goes down by the number of tokens
/// visited.
pub fn fit<'a>(parts: &[Part], samples: &[&'a SampleInput], fuel: &mut usize) -> Option<Fit<'a>> {
    let mut walk = Walk::new(parts);
    let mut stops = Vec::new();
    let mut is_complete = true;
    for sample in samples {
        let fits = walk.sample(parts, sample).is_some();
        *fuel = fuel.saturating_sub(std::mem::take(&mut walk.work));
        if !fits {
            return None;
        }
        is_complete &= walk.line >= sample.line_count();
        stops.push(ReadSoFar { line: walk.line, values: walk.values.clone() });
    }
    Some(Fit { stops, columns: walk.columns, is_complete })
}

/// The lines that each row meets, indexed by its first column.
pub fn sightings<'a>(parts: &[Part], samples: &'a [SampleInput]) -> Option<Vec<Vec<Sighting<'a>>>> {
    let mut walk = Walk::new(parts);
    walk.sightings.resize_with(layout::end(parts), Vec::new);
    for sample in samples {
        walk.sample(parts, sample)?;
        walk.sample_index += 1;
    }
    Some(walk.sightings)
}

/// What one column has held.
#[derive(Clone, Default)]
pub struct Evidence<'a> {
    pub has_numbers: bool,
    pub has_words: bool,
    /// For a list, its greatest length.
    pub longest: usize,
    /// For the first column of `n - 1` lines, that they were once no tree.
    pub is_no_tree: bool,
    /// For a query, each first word and the width of its line.
    pub kinds: Vec<(&'a str, usize)>,
    pub repeats_a_kind: bool,
}

impl<'a> Evidence<'a> {
    fn add(&mut self, token: &str) {
        if token.bytes().all(|byte| byte.is_ascii_digit())
            || read_number(token.as_bytes(), 18).is_some()
        {
            self.has_numbers = true;
        } else {
            self.has_words = true;
        }
    }

    fn add_query(&mut self, tokens: &[&'a str]) -> Option<()> {
        let kind = *tokens.first()?;
        if let Some(&(_, width)) = self.kinds.iter().find(|known| known.0 == kind) {
            self.repeats_a_kind = true;
            return (width == tokens.len()).then_some(());
        }
        self.kinds.push((kind, tokens.len()));
        let is_code = kind.len() == 1 || kind.parse::<f64>().is_err();
        (is_code && self.kinds.len() <= MAX_QUERY_KINDS).then_some(())
    }
}

/// A place in the innermost `repeat`.
#[derive(Clone, Copy)]
struct Round {
    index: usize,
    count: usize,
}

/// Reads samples by a layout, and gathers what each column held.
#[derive(Default)]
struct Walk<'a> {
    sample_index: usize,
    line: usize,
    values: Vec<Option<i64>>,
    columns: Vec<Evidence<'a>>,
    /// Empty unless they are wanted.
    sightings: Vec<Vec<Sighting<'a>>>,
    work: usize,
}

impl<'a> Walk<'a> {
    fn new(parts: &[Part]) -> Self {
        let count: Column = layout::end(parts);
        Self { columns: vec![Evidence::default(); count], work: count, ..Self::default() }
    }

    fn sample(&mut self, parts: &[Part], sample: &'a SampleInput) -> Option<()> {
        self.line = 0;
        self.values = vec![None; self.columns.len()];
        self.parts(parts, sample, Round { index: 0, count: 1 })
    }

    fn parts(&mut self, parts: &[Part], sample: &'a SampleInput, round: Round) -> Option<()> {
        for part in parts {
            match part {
                Part::Row(row) => self.row(*row, sample, round)?,
                Part::Repeat(rounds, body) => {
                    let count = rounds.evaluate(&self.values)?;
                    for index in 0..count {
                        self.parts(body, sample, Round { index, count })?;
                    }
                    if let Some(edge) = part.as_tree() {
                        let lines = (self.line - count..self.line).map(|line| sample.line(line));
                        self.columns[edge.first].is_no_tree |= !graphs::is_tree(lines);
                    }
                }
            }
        }
        Some(())
    }

    fn row(&mut self, row: Row, sample: &'a SampleInput, round: Round) -> Option<()> {
        // An empty list may be the last line, which is trimmed away.
        if self.line > sample.line_count() {
            return None;
        }
        let tokens = sample.line(self.line);
        self.line += 1;
        self.work += 1 + tokens.len();
        let (singles, rest) = tokens.split_at_checked(row.singles)?;
        for (column, token) in (row.first..).zip(singles) {
            self.values[column] = read_number(token.as_bytes(), 0).and_then(|n| n.try_into().ok());
            self.columns[column].add(token);
        }
        let length = match row.tail {
            RowTail::Nothing => 0,
            RowTail::List(count) => count.evaluate(&self.values)?,
            RowTail::Arguments => rest.len(),
            RowTail::Rising => round.index + 1,
            RowTail::Falling => round.count - round.index,
        };
        let tail = &mut self.columns[row.end() - 1];
        match row.tail {
            _ if rest.len() != length => return None,
            RowTail::Nothing => {}
            RowTail::List(_) | RowTail::Rising | RowTail::Falling => {
                rest.iter().for_each(|token| tail.add(token));
                tail.longest = tail.longest.max(length);
            }
            RowTail::Arguments => tail.add_query(tokens)?,
        }
        if let Some(sightings) = self.sightings.get_mut(row.first)
            && sightings.len() < MAX_SIGHTINGS
        {
            let values = self.values.clone();
            sightings.push(Sighting {
                sample: self.sample_index,
                round: round.index,
                tokens,
                values,
            });
        }
        Some(())
    }
}
