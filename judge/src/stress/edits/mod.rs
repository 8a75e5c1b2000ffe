//! Guesses at smaller inputs, knowing nothing of the problem.
//!
//! Inputs state their own sizes, so a removal comes with guesses at which earlier number counted
//! what was removed. Most guesses are wrong, and the validator throws them out.
//!
//! Drafting a spec from the counterexample and shrinking by that is simpler, but gives larger
//! results: a draft's bounds and layout are only guesses, and they rule out edits that are legal.

#[cfg(test)]
mod tests;
mod text;

use std::collections::BTreeSet;
use std::ops::Range;

pub use text::InputText;
use text::{Counter, TextEdit, consecutive};

/// Made lazily, one place at a time, since a large input has millions.
type Candidates<'a> = Box<dyn Iterator<Item = TextEdit> + Send + 'a>;

/// The passes that remove most come first, which leaves less for the others to try.
pub const PASSES: [fn(&InputText) -> Candidates; 5] = [
    remove_lines,
    |text| remove_cells(text, InputText::tokens),
    |text| remove_cells(text, InputText::characters),
    lower_numbers,
    rework_lines,
];

/// Splits a line into cells.
type Cells = fn(&InputText, usize) -> Vec<Range<usize>>;

fn remove_lines(text: &InputText) -> Candidates<'_> {
    Box::new(spans(text.lines.len()).flat_map(|lines| line_removals(text, lines)))
}

/// Removes a run of lines, taken as records of one to four lines each, or as one record.
fn line_removals(text: &InputText, lines: Range<usize>) -> Vec<TextEdit> {
    let bytes = text.lines[lines.start].start..text.lines[lines.end - 1].end;
    let removal = TextEdit::default().remove(bytes);
    let mut record_counts = Vec::new();
    for height in 1..=4 {
        if lines.len() > height && lines.len().is_multiple_of(height) {
            record_counts.push(lines.len() / height);
        }
    }
    record_counts.push(1);

    let counts = text.counts_before(lines.start);
    let mut edits = Vec::new();
    for records in record_counts {
        let indices = if records == lines.len() { &counts[..] } else { &[] };
        for count in counts.iter().filter(|count| count.value >= records) {
            edits.extend(recount(&removal, count, records, indices));
        }
    }
    edits.push(removal);
    edits
}

/// Removes the same cells from a line, or from a block of lines of one width.
fn remove_cells(text: &InputText, cells: Cells) -> Candidates<'_> {
    let widths: Vec<_> = (0..text.lines.len()).map(|line| cells(text, line).len()).collect();
    let blocks = consecutive(0, widths.chunk_by(|a, b| a == b));
    Box::new(blocks.into_iter().flat_map(parts_of_block).flat_map(move |lines| {
        let block = LikeLines::new(text, lines, cells);
        spans(block.width).flat_map(move |columns| block.removals(columns))
    }))
}

/// Lines that have the same number of cells.
struct LikeLines {
    rows: Vec<Vec<Range<usize>>>,
    width: usize,
    counts: Vec<Counter>,
    /// The first cell of a single line, if it counts the others.
    own_length: Option<Counter>,
}

impl LikeLines {
    fn new(text: &InputText, lines: Range<usize>, cells: Cells) -> Self {
        let counts = text.counts_before(lines.start);
        let rows: Vec<_> = lines.map(|line| cells(text, line)).collect();
        let width = rows[0].len();
        let first = rows[0].first().and_then(|at| text.count(at));
        let own_length = first.filter(|first| rows.len() == 1 && first.value + 1 == width);
        Self { rows, width, counts, own_length }
    }

    fn removals(&self, columns: Range<usize>) -> Vec<TextEdit> {
        let mut removal = TextEdit::default();
        for row in &self.rows {
            removal = removal.remove(cut(row, columns.clone()));
        }
        let mut edits = Vec::new();
        for count in &self.counts {
            // What it counts may be single cells, pairs or triples.
            for group in 1..=3 {
                if count.value * group == self.width && columns.len().is_multiple_of(group) {
                    let indices = if group == 1 { &self.counts[..] } else { &[] };
                    edits.extend(recount(&removal, count, columns.len() / group, indices));
                }
            }
        }
        if columns.start > 0
            && let Some(length) = &self.own_length
        {
            edits.push(removal.lowering(length, columns.len()));
        }
        edits.push(removal);
        edits
    }
}

fn lower_numbers(text: &InputText) -> Candidates<'_> {
    let tokens = (0..text.lines.len()).flat_map(|line| text.tokens(line));
    Box::new(tokens.flat_map(|at| {
        let numbers = lower_than(text.word(&at).unwrap_or_default());
        numbers.into_iter().map(move |number| TextEdit::default().replace(at.clone(), number))
    }))
}

/// Small values, and then steps towards zero that halve, which makes a binary search. A decimal
/// loses its fraction.
fn lower_than(token: &str) -> Vec<String> {
    let Ok(number) = token.parse::<i128>() else {
        return match token.split_once('.') {
            Some((whole, _)) if whole.parse::<i128>().is_ok() => vec![whole.to_owned()],
            _ => Vec::new(),
        };
    };
    let size = number.unsigned_abs();
    let mut steps = Vec::new();
    let mut step = size / 2;
    while step > 2 {
        steps.push(step);
        step /= 2;
    }
    steps.extend([2, 1]);
    let mut sizes: Vec<u128> = (0..size.min(4)).collect();
    for step in steps {
        if step + 4 <= size {
            sizes.push(size - step);
        }
    }
    sizes.into_iter().map(|size| (size as i128 * number.signum()).to_string()).collect()
}

fn rework_lines(text: &InputText) -> Candidates<'_> {
    Box::new((0..text.lines.len()).flat_map(|line| reworkings(text, line)))
}

/// For a short line whose tokens depend on each other, like the steps of a walk: removes two that
/// lie apart, or puts one of the line's values in place of a few.
fn reworkings(text: &InputText, line: usize) -> Vec<TextEdit> {
    let row = text.tokens(line);
    let mut edits = Vec::new();
    if !(3..=32).contains(&row.len()) {
        return edits;
    }
    let values: BTreeSet<&str> = row.iter().filter_map(|at| text.word(at)).collect();
    for count in text.counts_before(line).iter().filter(|count| count.value == row.len()) {
        for second in 2..row.len() {
            for first in 0..second - 1 {
                let one = TextEdit::default().remove(cut(&row, first..first + 1));
                edits.push(one.remove(cut(&row, second..second + 1)).lowering(count, 2));
            }
        }
        for run in (2..=4).flat_map(|length| row.windows(length)) {
            let at = run[0].start..run[run.len() - 1].end;
            for value in values.iter().filter(|value| value.len() < at.len()).take(4) {
                let replacement = TextEdit::default().replace(at.clone(), value);
                edits.push(replacement.lowering(count, run.len() - 1));
            }
        }
    }
    edits
}

/// A removal with `count` lowered to match. Then the same with each of `indices` lowered as much,
/// since it may point past what was removed.
fn recount(removal: &TextEdit, count: &Counter, by: usize, indices: &[Counter]) -> Vec<TextEdit> {
    let recounted = removal.lowering(count, by);
    let mut edits = vec![recounted.clone()];
    for index in indices {
        if index != count && (by..=count.value).contains(&index.value) {
            edits.push(recounted.lowering(index, by));
        }
    }
    edits
}

/// Runs to remove from `total` items, the longest first. Long runs are multiples of 12, laid from
/// the end, so that they hold whole records; short ones are tried everywhere.
fn spans(total: usize) -> impl Iterator<Item = Range<usize>> + Send {
    let mut lengths: Vec<usize> = (0..20).rev().map(|power| 12 << power).collect();
    lengths.extend((1..=8).rev());
    lengths.into_iter().flat_map(move |length| {
        let step = if length > 8 { length } else { 1 };
        (length..=total).rev().step_by(step).map(move |end| end - length..end)
    })
}

/// A block with and without its first and last lines, which may be as wide by chance, and then
/// each line alone.
fn parts_of_block(block: Range<usize>) -> Vec<Range<usize>> {
    let Range { start, end } = block;
    let mut parts = vec![start..end, start + 1..end, start..end - 1, start + 1..end - 1];
    parts.retain(|part| part.len() > 1);
    parts.extend(block.map(|line| line..line + 1));
    parts
}

/// The bytes of some cells of a row, with the spacing on one side of them.
fn cut(row: &[Range<usize>], cells: Range<usize>) -> Range<usize> {
    let end = row[cells.end - 1].end;
    match cells.start.checked_sub(1) {
        Some(previous) => row[previous].end..end,
        None => row[0].start..row.get(cells.end).map_or(end, |next| next.start),
    }
}
