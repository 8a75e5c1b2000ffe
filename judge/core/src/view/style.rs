//! Colours, indents, and the cutting of text to size. `anstream` removes the colours in a pipe.

use std::fmt::Display;

use anstyle::{AnsiColor, Style};

use crate::problem::verdict::Verdict;
use crate::util::text::escape;

pub const GOOD: Style = AnsiColor::Green.on_default();
pub const BAD: Style = AnsiColor::Red.on_default();
pub const WARN: Style = AnsiColor::Yellow.on_default();
pub const DIM: Style = Style::new().dimmed();

/// How much of a long explanation is shown.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Verbosity {
    /// For a screen that may be only 80 columns wide.
    Narrow,
    #[default]
    Normal,
    Verbose,
}

pub fn paint(style: Style, text: impl Display) -> String {
    format!("{style}{text}{style:#}")
}

/// A text without its colours.
pub fn plain(text: &str) -> String {
    anstream::adapter::strip_str(text).to_string()
}

/// The colour of a verdict.
pub fn of(verdict: Verdict) -> Style {
    match verdict {
        Verdict::Ac => GOOD.bold(),
        Verdict::Err => WARN.bold(),
        _ => BAD.bold(),
    }
}

/// One escaped line of at most about `width` bytes.
pub fn clip(line: impl AsRef<[u8]>, width: usize) -> String {
    let line = line.as_ref();
    let mut text = escape(&line[..line.len().min(width + 4)]);
    if text.len() > width {
        let end = (0..=width).rfind(|&end| text.is_char_boundary(end)).unwrap_or(0);
        text.truncate(end);
        text.push('…');
    }
    text
}

/// The first lines of a text, escaped, in at most about `budget` bytes.
pub fn first_lines(text: &str, width: usize, mut budget: usize) -> Vec<String> {
    /// What the indent and the colours add to a line.
    const OVERHEAD: usize = 16;
    let mut lines = Vec::new();
    for line in text.lines().map(|line| clip(line, width)) {
        if line.len() + OVERHEAD >= budget {
            let left = text.lines().count() - lines.len();
            lines.push(paint(DIM, format_args!("… and {left} more lines")));
            break;
        }
        budget -= line.len() + OVERHEAD;
        lines.push(line);
    }
    lines
}

/// A number to three significant figures.
pub fn figure(number: f64) -> String {
    match number.abs() {
        0.0 => "0".to_owned(),
        100.0..1e9 => format!("{number:.0}"),
        size @ 1e-3..100.0 => {
            let decimals = (2 - size.log10().floor() as i32) as usize;
            format!("{number:.decimals$}").trim_end_matches('0').trim_end_matches('.').into()
        }
        _ => format!("{number:.2e}").replace(".00e", "e"),
    }
}

/// A number in full, without the noise that adding fractions leaves.
pub fn number(number: f64) -> String {
    if number.fract() == 0.0 {
        return (number + 0.0).to_string();
    }
    format!("{number:.11e}").parse().unwrap_or(number).to_string()
}

pub fn hint(text: impl Display) -> String {
    format!("{} {text}", paint(WARN, "hint:"))
}

/// Lines under a row.
pub fn indent(lines: impl IntoIterator<Item = String>) -> String {
    lines.into_iter().map(|line| format!("     {line}").trim_end().to_owned() + "\n").collect()
}

/// Lines under a row, with a label before the first.
pub fn field(label: &str, lines: impl IntoIterator<Item = String>) -> String {
    let first = paint(DIM, format_args!("{label:<7}"));
    let labels = std::iter::once(first).chain(std::iter::repeat(" ".repeat(7)));
    indent(labels.zip(lines).map(|(label, line)| format!("{label} {line}")))
}
