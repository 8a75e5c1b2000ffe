//! Works out what differs in the window around a mismatch. Only the window is ever diffed:
//! `similar` takes seconds on a million lines.

mod renderer;
use std::ops::Range;

use judge_compare::{Excerpt, ExcerptLine, Mismatch, Rules, Spacing, equal, is_space};
use similar::algorithms::{Capture, Compact, Replace, lcs};
use similar::{DiffOp, DiffTag};

use super::style::Verbosity;
use renderer::{DiffRenderer, Marked, boundary};

enum DiffRow<'a> {
    Same(&'a ExcerptLine),
    /// What was expected, and what was got in its place.
    Changed(Option<&'a ExcerptLine>, Option<&'a ExcerptLine>),
}

/// The lines around the first difference, as `-` for expected and `+` for got.
pub fn draw(mismatch: &Mismatch, verbosity: Verbosity) -> Vec<String> {
    let Mismatch { rules, first, expected, got, .. } = mismatch;
    let (context, height, width) = match verbosity {
        Verbosity::Narrow => (1, 3, 48),
        Verbosity::Normal => (1, 4, 72),
        Verbosity::Verbose => (5, 24, 240),
    };
    let mut rows = align(mismatch);
    rows.truncate(height);
    let last_change = rows.iter().rposition(|row| matches!(row, DiffRow::Changed(..))).unwrap_or(0);
    rows.truncate(last_change + 1 + context);

    let digits = (first.answer.line.max(first.output.line) + rows.len() as u64).to_string().len();
    let renderer = DiffRenderer { width, digits, is_exact: rules.spacing == Spacing::Exact };
    let before = &expected.before[expected.before.len().saturating_sub(context)..];
    let mut text: Vec<_> = before.iter().map(|line| renderer.same(line)).collect();
    for (index, row) in rows.into_iter().enumerate() {
        match row {
            DiffRow::Same(line) => text.push(renderer.same(line)),
            DiffRow::Changed(old, new) if index == 0 => {
                text.extend(renderer.first_change(mark(*rules, old, new), [expected, got]));
            }
            DiffRow::Changed(old, new) => text.extend(renderer.change(mark(*rules, old, new))),
        }
    }
    text
}

/// What the diff compares of a line.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct LineKey {
    /// Its place in the window, if it may match only the line in the same place.
    position: Option<usize>,
    text: Vec<u8>,
    has_newline: bool,
}

/// A shortest edit script. `capture_diff_slices` would compile every algorithm that `similar` has,
/// which takes seconds, and a window is small enough for the plainest.
fn diff<T: PartialEq>(old: &[T], new: &[T]) -> Vec<DiffOp> {
    let mut script = Compact::new(Replace::new(Capture::new()), old, new);
    let Ok(()) = lcs::diff_deadline_raw(&mut script, old, 0..old.len(), new, 0..new.len(), None);
    script.into_inner().into_inner().into_ops()
}

/// Matches the lines of the two windows. The first row is always a change.
fn align(mismatch: &Mismatch) -> Vec<DiffRow<'_>> {
    let expected = significant(&mismatch.expected, mismatch.rules.spacing);
    let got = significant(&mismatch.got, mismatch.rules.spacing);
    let expected_keys = keys(mismatch, expected);
    let mut got_keys = keys(mismatch, got);
    for (at, (expected, got)) in expected_keys.iter().zip(&mut got_keys).enumerate() {
        if at == 0 && expected == got {
            // They differ beyond what the window holds.
            got.position = Some(usize::MAX);
        } else if at > 0 && equal(mismatch.rules, &expected.text, &got.text) {
            got.text = expected.text.clone();
        }
    }
    let mut rows = Vec::new();
    for op in diff(&expected_keys, &got_keys) {
        let old = &expected[op.old_range()];
        let new = &got[op.new_range()];
        for at in 0..old.len().max(new.len()) {
            rows.push(match op.tag() {
                DiffTag::Equal => DiffRow::Same(&old[at]),
                _ => DiffRow::Changed(old.get(at), new.get(at)),
            });
        }
    }
    rows
}

fn keys(mismatch: &Mismatch, lines: &[ExcerptLine]) -> Vec<LineKey> {
    let is_exact = mismatch.rules.spacing == Spacing::Exact;
    // With as many lines on both sides, a wrong line is just wrong, not moved.
    let is_in_step = mismatch.answer_lines == mismatch.output_lines;
    let key = |(at, line): (usize, &ExcerptLine)| LineKey {
        position: is_in_step.then_some(at),
        text: if is_exact { line.text.clone() } else { line.text.trim_ascii_end().to_vec() },
        has_newline: line.has_newline || !is_exact,
    };
    lines.iter().enumerate().map(key).collect()
}

/// The window without the empty lines that end the file, where they do not count.
fn significant(excerpt: &Excerpt, spacing: Spacing) -> &[ExcerptLine] {
    let lines = &excerpt.lines[..];
    if spacing == Spacing::Exact || excerpt.continues || lines.is_empty() {
        return lines;
    }
    &lines[..=lines.iter().rposition(|line| !line.text.trim_ascii().is_empty()).unwrap_or(0)]
}

/// Finds the words of each line that the rules do not forgive.
fn mark<'a>(
    rules: Rules,
    old: Option<&'a ExcerptLine>,
    new: Option<&'a ExcerptLine>,
) -> [Option<Marked<'a>>; 2] {
    let mut marked = [old, new].map(|line| line.map(|line| Marked { line, changed: Vec::new() }));
    let [Some(old), Some(new)] = &mut marked else { return marked };
    let (old_ranges, old_words) = words(rules, old.line);
    let (new_ranges, new_words) = words(rules, new.line);
    if old_words.len() == new_words.len() {
        for (at, (a, b)) in old_words.iter().zip(&new_words).enumerate() {
            if a != b && (is_space(a[0]) || !equal(rules, a, b)) {
                old.changed.push(old_ranges[at].clone());
                new.changed.push(new_ranges[at].clone());
            }
        }
        return marked;
    }
    for op in diff(&old_words, &new_words).iter().filter(|op| op.tag() != DiffTag::Equal) {
        old.changed.extend_from_slice(&old_ranges[op.old_range()]);
        new.changed.extend_from_slice(&new_ranges[op.new_range()]);
    }
    marked
}

/// The tokens of a line from the difference on, and the spacing between them if it counts.
fn words(rules: Rules, line: &ExcerptLine) -> (Vec<Range<usize>>, Vec<&[u8]>) {
    let text = &line.text;
    let token = text[..line.mark].iter().rposition(|&byte| is_space(byte)).map_or(0, |at| at + 1);
    // In a very long token, only what follows the difference stands out.
    let mut end = if line.mark - token < 24 { token } else { boundary(text, line.mark) };
    let words = text[end..].chunk_by(|&a, &b| is_space(a) == is_space(b)).map(|word| {
        end += word.len();
        (end - word.len()..end, word)
    });
    let counts = |(range, word): &(Range<usize>, &[u8])| match rules.spacing {
        Spacing::Exact => true,
        Spacing::Lines => range.end < text.len() || word.iter().any(|byte| !b" \t".contains(byte)),
        Spacing::Tokens => !is_space(word[0]),
    };
    words.filter(counts).unzip()
}
