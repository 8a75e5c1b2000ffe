//! Draws the lines of a diff.

use std::ops::Range;

use anstyle::Style;
use judge_compare::{Excerpt, ExcerptLine};

use crate::util::text::escape;
use crate::view::style::{BAD, DIM, GOOD, paint, plain};

const SIDES: [(char, Style); 2] = [('-', GOOD), ('+', BAD)];

/// The layout of one diff.
pub struct DiffRenderer {
    /// Bytes shown of each line.
    pub width: usize,
    /// Columns for line numbers.
    pub digits: usize,
    pub is_exact: bool,
}

/// A line, and the parts of it to highlight.
pub struct Marked<'a> {
    pub line: &'a ExcerptLine,
    pub changed: Vec<Range<usize>>,
}

struct Drawn {
    text: String,
    /// Where the highlight begins, counted from the start of the line's own text.
    column: Option<usize>,
}

impl DiffRenderer {
    /// A line that both sides have.
    pub fn same(&self, line: &ExcerptLine) -> String {
        self.line((' ', DIM), &Marked { line, changed: Vec::new() }).text
    }

    /// The expected line and the one got, where there are such.
    pub fn change(&self, lines: [Option<Marked>; 2]) -> Vec<String> {
        self.pair(lines).into_iter().flatten().map(|drawn| drawn.text).collect()
    }

    /// The first change has labels, and a caret for those who see no colour.
    pub fn first_change(&self, lines: [Option<Marked>; 2], excerpts: [&Excerpt; 2]) -> Vec<String> {
        let mut pair = self.pair(lines);
        for side in [0, 1].into_iter().filter(|&side| excerpts[side].lines.is_empty()) {
            let (sign, _) = SIDES[side];
            let what = ["answer", "output"][side];
            let digits = self.digits;
            let text = paint(DIM, format_args!("{sign} {:digits$}   (end of {what})", ""));
            pair[side] = Some(Drawn { text, column: None });
        }
        let widest = pair.iter().flatten().map(|drawn| columns(&drawn.text)).max().unwrap_or(0);
        let column =
            pair.iter().rev().flatten().find_map(|drawn| drawn.column).filter(|&at| at > 0);
        let mut rows = Vec::new();
        for (drawn, label) in pair.into_iter().zip(["expected", "got"]) {
            let Some(Drawn { text, .. }) = drawn else { continue };
            let padding = " ".repeat(widest - columns(&text));
            rows.push(format!("{text}{padding}   {}", paint(DIM, label)));
        }
        if let Some(column) = column {
            rows.push(" ".repeat(self.digits + 5 + column) + "^");
        }
        rows
    }

    fn pair(&self, lines: [Option<Marked>; 2]) -> [Option<Drawn>; 2] {
        [0, 1].map(|side| lines[side].as_ref().map(|marked| self.line(SIDES[side], marked)))
    }

    fn line(&self, (sign, style): (char, Style), marked: &Marked) -> Drawn {
        let line = marked.line;
        let start = if line.mark > self.width * 2 / 3 { line.mark - self.width / 3 } else { 0 };
        let mut at = boundary(&line.text, start);
        let end = boundary(&line.text, start + self.width);
        let mut text = String::from(if at > 0 || line.cut_before { "…" } else { "" });
        let mut column = None;
        for range in marked.changed.iter().filter(|range| range.start < end) {
            let range = range.start.max(at)..range.end.clamp(at, end);
            text += &escape(&line.text[at..range.start]);
            column = column.or(Some(columns(&text)));
            at = range.end;
            text += &format!("{}{style}", paint(style.invert(), marked.reveal(range)));
        }
        text += &escape(&line.text[at..end]);
        if end < line.text.len() || line.cut_after {
            text += "…";
        } else if sign != ' ' && line.text.is_empty() {
            text += "(empty line)";
        } else if sign != ' ' && !line.has_newline && self.is_exact {
            text += " (no newline at the end)";
        }
        let number = line.number;
        let digits = self.digits;
        Drawn { text: paint(style, format_args!("{sign} {number:digits$}   {text}")), column }
    }
}

impl Marked<'_> {
    /// Spaces are drawn as dots, except one that merely joins changed tokens.
    fn reveal(&self, range: Range<usize>) -> String {
        let joins =
            self.changed.iter().any(|other| other.start == range.end || other.end == range.start);
        let is_inner = range.start > 0 && range.end < self.line.text.len();
        let part = escape(&self.line.text[range]);
        if joins && is_inner && part == " " { part } else { part.replace(' ', "·") }
    }
}

fn columns(text: &str) -> usize {
    plain(text).chars().count()
}

/// The nearest place at or before `at` that is not inside a UTF-8 character.
pub fn boundary(text: &[u8], at: usize) -> usize {
    let at = at.min(text.len());
    let is_inside = |at: usize| text.get(at).is_some_and(|byte| byte & 0xC0 == 0x80);
    (at.saturating_sub(3)..=at).rfind(|&at| !is_inside(at)).unwrap_or(at)
}
