//! An input as lines and tokens, and edits of its bytes.

use std::ops::Range;

use judge_compare::is_space;

/// Counts stand at the start of a line, so a line with more tokens is taken to hold none.
const COUNTS_A_LINE: usize = 6;

/// The bytes of an input, and where its lines are.
pub struct InputText {
    pub bytes: Vec<u8>,
    /// Each with its newline.
    pub lines: Vec<Range<usize>>,
}

/// A number that may say how many of something follow.
#[derive(Clone, PartialEq)]
pub struct Counter {
    pub at: Range<usize>,
    pub value: usize,
}

/// Replacements that do not overlap. Every edit shortens the text or lowers a number.
#[derive(Clone, Default)]
pub struct TextEdit(Vec<Replacement>);

#[derive(Clone)]
struct Replacement {
    at: Range<usize>,
    text: String,
}

impl TextEdit {
    pub fn replace(mut self, at: Range<usize>, text: impl ToString) -> Self {
        self.0.push(Replacement { at, text: text.to_string() });
        self
    }

    pub fn remove(self, at: Range<usize>) -> Self {
        self.replace(at, "")
    }

    /// This edit, and a count lowered as well.
    pub fn lowering(&self, count: &Counter, by: usize) -> Self {
        self.clone().replace(count.at.clone(), count.value - by)
    }
}

impl InputText {
    pub fn new(bytes: Vec<u8>) -> Self {
        let lines = consecutive(0, bytes.split_inclusive(|&byte| byte == b'\n'));
        Self { bytes, lines }
    }

    pub fn apply(&self, edit: &TextEdit) -> Vec<u8> {
        let mut replacements: Vec<_> = edit.0.iter().collect();
        replacements.sort_by_key(|replacement| replacement.at.start);
        let mut edited = Vec::new();
        let mut copied = 0;
        for Replacement { at, text } in replacements {
            edited.extend_from_slice(&self.bytes[copied..at.start]);
            edited.extend_from_slice(text.as_bytes());
            copied = at.end;
        }
        edited.extend_from_slice(&self.bytes[copied..]);
        edited
    }

    /// The text at a place, if it is UTF-8.
    pub fn word(&self, at: &Range<usize>) -> Option<&str> {
        str::from_utf8(&self.bytes[at.clone()]).ok()
    }

    /// Where the tokens of a line are.
    pub fn tokens(&self, line: usize) -> Vec<Range<usize>> {
        let line = self.lines[line].clone();
        let runs = self.bytes[line.clone()].chunk_by(|&a, &b| is_space(a) == is_space(b));
        let mut tokens = consecutive(line.start, runs);
        tokens.retain(|run| !is_space(self.bytes[run.start]));
        tokens
    }

    /// The characters of a line that is one word, such as a string or a row of a maze.
    pub fn characters(&self, line: usize) -> Vec<Range<usize>> {
        let [word] = &self.tokens(line)[..] else { return Vec::new() };
        let is_length = |count: &Counter| count.value == word.len();
        // Digits are a string only if some count gives their length.
        let is_number =
            self.count(word).is_some() && !self.counts_before(line).iter().any(is_length);
        if word.len() == 1 || is_number || !self.bytes[word.clone()].is_ascii() {
            return Vec::new();
        }
        word.clone().map(|at| at..at + 1).collect()
    }

    /// The numbers that may count what begins at a line: those at the top of the input, just above
    /// the line, and just above the block of like lines that it is in.
    pub fn counts_before(&self, line: usize) -> Vec<Counter> {
        let width = self.tokens(line).len();
        let above_block =
            (0..line).rev().take(1000).find(|&above| self.tokens(above).len() != width);
        let mut headers = vec![0, 1, line.saturating_sub(1)];
        headers.extend(above_block);
        headers.retain(|&header| header < line);
        headers.sort_unstable();
        headers.dedup();
        let mut counts = Vec::new();
        for header in headers {
            let tokens = self.tokens(header);
            if tokens.len() <= COUNTS_A_LINE {
                counts.extend(tokens.iter().filter_map(|at| self.count(at)));
            }
        }
        counts
    }

    /// The number at a place, if it could be a count.
    pub fn count(&self, at: &Range<usize>) -> Option<Counter> {
        let value: u32 = self.word(at)?.parse().ok()?;
        Some(Counter { at: at.clone(), value: value as usize })
    }
}

/// Where slices lie, if each follows the last and the first begins at `start`.
pub fn consecutive<'a, T: 'a>(
    mut start: usize,
    slices: impl Iterator<Item = &'a [T]>,
) -> Vec<Range<usize>> {
    let mut ranges = Vec::new();
    for slice in slices {
        ranges.push(start..start + slice.len());
        start += slice.len();
    }
    ranges
}
