//! Lays a layout over the samples, to see whether it fits and how well.

use super::layout::{self, Column, Part, Row, RowTail, SampleInput};
use crate::data::read_number;

const MAX_QUERY_KINDS: usize = 8;
/// The bounds of a row are guessed from no more of its lines than this, which limits the memory.
pub const MAX_SIGHTINGS: usize = 200_000;

/// How a layout, which may be unfinished, fits the samples.
pub struct Fit {
    /// Where it stopped in each sample.
    pub stops: Vec<ReadSoFar>,
    /// A cost for what fits but looks like a coincidence.
    pub doubt: usize,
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
pub fn fit(parts: &[Part], samples: &[&SampleInput], fuel: &mut usize) -> Option<Fit> {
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
    Some(Fit { stops, doubt: walk.columns.iter().map(Evidence::doubt).sum(), is_complete })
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
struct Evidence<'a> {
    numbers: bool,
    words: bool,
    /// For a list, its shortest and longest.
    lengths: Option<(usize, usize)>,
    is_prefixed: bool,
    /// For a query, each first word and the width of its line.
    kinds: Vec<(&'a str, usize)>,
    repeats_a_kind: bool,
}

impl<'a> Evidence<'a> {
    fn add(&mut self, token: &str) {
        if token.bytes().all(|byte| byte.is_ascii_digit())
            || read_number(token.as_bytes(), 18).is_some()
        {
            self.numbers = true;
        } else {
            self.words = true;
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

    fn doubt(&self) -> usize {
        let mixed = if self.numbers && self.words { 10 } else { 0 };
        // Any few lines are queries, if each is the only one of its kind.
        let unrepeated = if self.kinds.len() > 2 && !self.repeats_a_kind { 8 } else { 0 };
        mixed
            + unrepeated
            + match self.lengths {
                // `1 x` and `2 l r` are more likely queries than lists after their lengths.
                Some((_, ..=2)) if self.is_prefixed => 8,
                Some((shortest, longest)) if shortest == longest => 3,
                _ => 0,
            }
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
                Part::Repeat(count, body) => {
                    let count = count.evaluate(&self.values)?;
                    for index in 0..count {
                        self.parts(body, sample, Round { index, count })?;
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
        let tail = &mut self.columns[row.end() - 1];
        let length = match row.tail {
            RowTail::Nothing => 0,
            RowTail::List(count) => count.evaluate(&self.values)?,
            RowTail::Arguments => rest.len(),
            RowTail::Rising => round.index + 1,
            RowTail::Falling => round.count - round.index,
        };
        match row.tail {
            _ if rest.len() != length => return None,
            RowTail::Nothing => {}
            RowTail::List(_) | RowTail::Rising | RowTail::Falling => {
                rest.iter().for_each(|token| tail.add(token));
                let (shortest, longest) = tail.lengths.unwrap_or((usize::MAX, 0));
                tail.lengths = Some((shortest.min(rest.len()), longest.max(rest.len())));
                tail.is_prefixed = row.singles > 0;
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
