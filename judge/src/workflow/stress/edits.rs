//! Guesses at smaller inputs, knowing nothing of the problem.
//!
//! Inputs state their own sizes, so a removal comes with guesses at which earlier number counted
//! what was removed. Most guesses are wrong, and the validator throws them out.

use std::collections::BTreeSet;
use std::iter;
use std::ops::Range;

use crate::util::text::is_space;

/// Byte ranges and what replaces each. Every edit shortens the text or lowers a number.
pub type Edit = Vec<(Range<usize>, String)>;
type Edits<'a> = Box<dyn Iterator<Item = Edit> + Send + 'a>;

/// The boldest first.
pub const PASSES: [fn(&Text) -> Edits; 5] = [
    |text| Box::new(text.remove_lines()),
    |text| Box::new(text.remove_cells(Text::tokens)),
    |text| Box::new(text.remove_cells(Text::characters)),
    |text| Box::new(text.lower_numbers()),
    |text| Box::new(text.rework_lines()),
];

/// Counts stand at the start of a line, so only so many of its tokens are tried.
const COUNTS_A_LINE: usize = 6;

/// What a line is a row of.
type Cells = fn(&Text, usize) -> Vec<Range<usize>>;

pub struct Text {
    bytes: Vec<u8>,
    /// Each with its newline.
    lines: Vec<Range<usize>>,
}

/// A number that may say how many of something follow.
#[derive(Clone, PartialEq)]
struct Count {
    at: Range<usize>,
    value: usize,
}

impl Text {
    pub fn new(bytes: Vec<u8>) -> Self {
        let lines =
            ranges(0, bytes.split_inclusive(|&byte| byte == b'\n')).map(|line| line.0).collect();
        Self { bytes, lines }
    }

    pub fn apply(&self, edit: &Edit) -> Vec<u8> {
        let mut parts: Vec<_> = edit.iter().collect();
        parts.sort_by_key(|(range, _)| range.start);
        let (mut edited, mut at) = (Vec::new(), 0);
        for (range, replacement) in parts {
            edited.extend_from_slice(&self.bytes[at..range.start]);
            edited.extend_from_slice(replacement.as_bytes());
            at = range.end;
        }
        edited.extend_from_slice(&self.bytes[at..]);
        edited
    }

    /// Removes runs of lines, as whole records of one to four lines each, or as one record.
    fn remove_lines(&self) -> impl Iterator<Item = Edit> {
        spans(self.lines.len()).flat_map(move |span| {
            let removal =
                vec![(self.lines[span.start].start..self.lines[span.end - 1].end, String::new())];
            let counts = self.counts_before(span.start);
            let per_record = (1..=4).filter(|&lines| span.len() % lines == 0 && span.len() > lines);
            let records = per_record.map(|lines| span.len() / lines).chain([1]);
            let mut edits = Vec::new();
            for records in records {
                for count in counts.iter().filter(|count| count.value >= records) {
                    edits.extend(recount(&removal, count, records, &counts, records == span.len()));
                }
            }
            edits.into_iter().chain([removal])
        })
    }

    /// Removes the same cells from a line, or from a block of lines of one width.
    fn remove_cells(&self, cells: Cells) -> impl Iterator<Item = Edit> {
        let widths: Vec<_> = (0..self.lines.len()).map(|line| cells(self, line).len()).collect();
        let blocks: Vec<_> =
            ranges(0, widths.chunk_by(|a, b| a == b)).map(|block| block.0).collect();
        blocks.into_iter().flat_map(parts_of_block).flat_map(move |block| {
            let rows: Vec<_> = block.clone().map(|line| cells(self, line)).collect();
            let (width, before) = (rows[0].len(), self.counts_before(block.start));
            // A line may also begin with its own length.
            let own =
                rows[0].first().and_then(|at| self.count(at)).filter(|own| own.value + 1 == width);
            spans(width).flat_map(move |span| {
                let removal: Edit =
                    rows.iter().map(|row| (cut(row, &span), String::new())).collect();
                let mut edits = Vec::new();
                for count in &before {
                    let each =
                        (1..=3).find(|each| count.value * each == width && span.len() % each == 0);
                    let recounted =
                        |each| recount(&removal, count, span.len() / each, &before, each == 1);
                    edits.extend(each.into_iter().flat_map(recounted));
                }
                if let Some(own) = own.as_ref().filter(|_| span.start > 0 && rows.len() == 1) {
                    edits.extend(recount(&removal, own, span.len(), &[], false));
                }
                edits.into_iter().chain([removal])
            })
        })
    }

    /// For short lines whose tokens depend on each other, like the steps of a walk: removes two
    /// that lie apart, or puts one of the line's values in place of a few.
    fn rework_lines(&self) -> impl Iterator<Item = Edit> {
        let rows = (0..self.lines.len()).map(|line| (line, self.tokens(line)));
        rows.filter(|(_, row)| (3..=32).contains(&row.len())).flat_map(|(line, row)| {
            let width = row.len();
            let apart =
                (1..width).flat_map(|second| (0..second - 1).map(move |first| [first, second]));
            let removal = |at: usize| (cut(&row, &(at..at + 1)), String::new());
            let mut changes: Vec<(Edit, usize)> =
                apart.map(|pair| (pair.map(removal).into(), 2)).collect();

            let token = |at: &Range<usize>| String::from_utf8(self.bytes[at.clone()].into()).ok();
            let values: BTreeSet<_> = row.iter().filter_map(token).collect();
            for run in (2..=4).flat_map(|length| row.windows(length)) {
                let at = run[0].start..run[run.len() - 1].end;
                let shorter = values.iter().filter(|value| value.len() < at.len()).take(4);
                changes.extend(
                    shorter.map(|value| (vec![(at.clone(), value.clone())], run.len() - 1)),
                );
            }
            let counts = self.counts_before(line).into_iter().filter(|count| count.value == width);
            let recounted = |count: Count| {
                Vec::from_iter(
                    changes.iter().flat_map(|(edit, by)| recount(edit, &count, *by, &[], false)),
                )
            };
            counts.flat_map(recounted).collect::<Vec<_>>()
        })
    }

    /// Tries small values, then steps towards zero that halve, which makes a binary search.
    fn lower_numbers(&self) -> impl Iterator<Item = Edit> {
        (0..self.lines.len()).flat_map(|line| self.tokens(line)).flat_map(|at| {
            let token = str::from_utf8(&self.bytes[at.clone()]).unwrap_or_default();
            let mut lower = Vec::new();
            if let Ok(number) = token.parse::<i128>() {
                let size = number.unsigned_abs();
                let steps = iter::successors(Some(size / 2), |step| Some(step / 2))
                    .take_while(|&step| step > 2);
                let sizes = (0..size.min(4)).chain(
                    steps.chain([2, 1]).filter(|step| step + 4 <= size).map(|step| size - step),
                );
                lower.extend(sizes.map(|size| (size as i128 * number.signum()).to_string()));
            } else if let Some((whole, _)) =
                token.split_once('.').filter(|(whole, _)| whole.parse::<i128>().is_ok())
            {
                lower.push(whole.to_owned());
            }
            lower.into_iter().map(move |number| vec![(at.clone(), number)])
        })
    }

    fn tokens(&self, line: usize) -> Vec<Range<usize>> {
        let line = self.lines[line].clone();
        let runs = self.bytes[line.clone()].chunk_by(|&a, &b| is_space(a) == is_space(b));
        ranges(line.start, runs).filter(|(_, run)| !is_space(run[0])).map(|token| token.0).collect()
    }

    /// The characters of a line that is one word, such as a string or a row of a maze.
    fn characters(&self, line: usize) -> Vec<Range<usize>> {
        let [word] = &self.tokens(line)[..] else { return Vec::new() };
        let is_number = self.count(word).is_some();
        let is_length = |count: &Count| count.value == word.len();
        if word.len() == 1
            || !self.bytes[word.clone()].is_ascii()
            || (is_number && !self.counts_before(line).iter().any(is_length))
        {
            return Vec::new();
        }
        word.clone().map(|at| at..at + 1).collect()
    }

    /// The numbers that may count what begins at a line: those at the top of the input, just above
    /// the line, and just above the block of like lines that it is in.
    fn counts_before(&self, line: usize) -> Vec<Count> {
        let width = self.tokens(line).len();
        let above_block =
            (0..line).rev().take(1000).find(|&above| self.tokens(above).len() != width);
        let mut lines = vec![0, 1, line.saturating_sub(1)];
        lines.extend(above_block);
        lines.sort_unstable();
        lines.dedup();
        let heads = lines.into_iter().filter(|&above| above < line).map(|above| self.tokens(above));
        let heads = heads.filter(|tokens| tokens.len() <= COUNTS_A_LINE);
        heads.flatten().filter_map(|at| self.count(&at)).collect()
    }

    fn count(&self, at: &Range<usize>) -> Option<Count> {
        let value = str::from_utf8(&self.bytes[at.clone()]).ok()?.parse::<u32>().ok()?;
        Some(Count { at: at.clone(), value: value as usize })
    }
}

/// A removal with `count` lowered to match. If `shifts`, also with one other number lowered as
/// much, since it may be an index past what was removed.
fn recount(removal: &Edit, count: &Count, by: usize, others: &[Count], shifts: bool) -> Vec<Edit> {
    let lowered = |count: &Count| (count.at.clone(), (count.value - by).to_string());
    let edit = [&removal[..], &[lowered(count)]].concat();
    let is_index =
        |other: &&Count| shifts && *other != count && (by..=count.value).contains(&other.value);
    let shifted =
        others.iter().filter(is_index).map(|other| [&edit[..], &[lowered(other)]].concat());
    iter::once(edit.clone()).chain(shifted).collect()
}

/// Runs to remove from `total` items, the longest first. Long runs are multiples of 12, laid from
/// the end, so that they hold whole records; short ones are tried everywhere.
fn spans(total: usize) -> impl Iterator<Item = Range<usize>> + Send {
    let long = (0..20).rev().map(|power| 12 << power);
    long.chain((1..=8).rev()).filter(move |&length| length <= total).flat_map(move |length| {
        let step = if length > 8 { length } else { 1 };
        (length..=total).rev().step_by(step).map(move |end| end - length..end)
    })
}

/// A block with and without its first and last lines, which may be as wide by chance, and then
/// each line alone.
fn parts_of_block(block: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    let trimmed =
        [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(top, bottom)| block.start + top..block.end - bottom);
    trimmed.into_iter().filter(|part| part.len() > 1).chain(block.map(|line| line..line + 1))
}

/// The bytes of some cells of a row, with the spacing on one side of them.
fn cut(row: &[Range<usize>], span: &Range<usize>) -> Range<usize> {
    match span.start.checked_sub(1) {
        Some(previous) => row[previous].end..row[span.end - 1].end,
        None => row[0].start..row.get(span.end).map_or(row[span.end - 1].end, |next| next.start),
    }
}

/// Pairs consecutive slices with where they lie.
fn ranges<'a, T: 'a>(
    mut at: usize,
    slices: impl Iterator<Item = &'a [T]>,
) -> impl Iterator<Item = (Range<usize>, &'a [T])> {
    slices.map(move |slice| {
        at += slice.len();
        (at - slice.len()..at, slice)
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn candidates(input: &str) -> Vec<String> {
        let text = Text::new(input.into());
        let edits = PASSES.iter().flat_map(|pass| pass(&text));
        edits.map(|edit| String::from_utf8(text.apply(&edit)).unwrap()).collect()
    }

    #[test]
    fn counts_follow_what_is_removed() {
        for (input, smaller) in [
            ("3\n7 8 9\n", "2\n7 9\n"),
            ("3 7 8 9\n", "2 7 9\n"),
            ("3\n7 8 9\n4 5 6\n", "2\n8 9\n5 6\n"),
            ("2\n1\n7\n2\n8 9\n", "1\n2\n8 9\n"),
            ("2 3 2\n7 8 9\n4 5 6\n", "2 2 1\n8 9\n5 6\n"),
            ("2 3\n#.#\n..#\n", "2 2\n##\n.#\n"),
            ("4\n0110\n", "3\n010\n"),
            ("4\n6 7 8 9\n", "2\n7 9\n"),
            ("4\n6 7 8 9\n", "2\n9 9\n"),
            ("-1000\n", "-500\n"),
        ] {
            assert!(candidates(input).iter().any(|other| other == smaller), "{input:?}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 200, ..crate::util::seed::proptest_config() })]

        /// Or shrinking might never end.
        #[test]
        fn every_edit_makes_the_input_smaller(input in "([0-5]|-?[1-9][0-9]{1,3}|ab|é|2\\.5| | |\n){0,16}") {
            let size = |text: &str| {
                let numbers = text.split_whitespace().filter_map(|token| token.parse::<i128>().ok());
                (text.len(), numbers.map(i128::abs).sum::<i128>())
            };
            for candidate in candidates(&input) {
                prop_assert!(size(&candidate) < size(&input), "{:?}", candidate);
            }
        }
    }
}
