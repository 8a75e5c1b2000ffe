//! Puts the bounds that a user types into the text of a spec, and leaves the rest as it is.

use anyhow::{Context, Result, bail, ensure};

use crate::draft::short;
use crate::syntax::{Expr, Line, Span, Spec, Value};

/// A judge bounds the total of a length over its tests, if they could have more values than this.
const LARGEST_WITHOUT_TOTAL: i128 = 1_000_000;

/// One `NAME=RANGE`. The range may be just its upper bound, and the name a total such as `sum(n)`.
#[derive(Clone, Debug, PartialEq)]
pub struct Bound {
    pub name: String,
    pub range: String,
}

/// A range that is still to be set.
#[derive(Clone, Debug, PartialEq)]
pub struct GuessedRange {
    pub name: String,
    /// As it is written now.
    pub range: String,
}

impl Bound {
    /// Reads `n=2e5 a=-1e9..=1e9`.
    pub fn list(text: &str) -> Result<Vec<Self>> {
        let text = text.replace("..=", "\0");
        let is_separator = |c: char| c.is_whitespace() || c == ',' || c == ';';
        let pieces: Vec<&str> = text.split('=').map(str::trim).collect();
        ensure!(pieces.len() > 1, "expected bounds such as 'n=2e5 a=-1e9..=1e9'");
        let mut name = pieces[0];
        let mut bounds = Vec::new();
        for (number, &piece) in pieces.iter().enumerate().skip(1) {
            // Each piece but the last ends with the next name.
            let (range, next) = match piece.rsplit_once(is_separator) {
                Some(split) if number + 1 < pieces.len() => split,
                _ => (piece, ""),
            };
            let range = range.trim_end_matches(is_separator).replace('\0', "..=");
            bounds.push(Self { name: name.into(), range });
            name = next;
        }
        Ok(bounds)
    }

    fn check(&self) -> Result<()> {
        for text in [&self.name, &self.range] {
            let is_plain = |c: char| c.is_ascii_alphanumeric() || " _.=+-*/%^(),".contains(c);
            ensure!(
                !text.is_empty()
                    && text.chars().all(is_plain)
                    && (text.contains('(') || !text.contains(',')),
                "{:?} is no bound; write one as n=2e5 or a=-1e9..=1e9",
                format!("{}={}", self.name, self.range)
            );
        }
        // Whoever copies a statement's number means to include it.
        if let Some((low, high)) = self.range.split_once("..")
            && high.trim_start().starts_with(|c: char| c.is_ascii_digit() || c == '-')
        {
            bail!("{} would leave out its upper bound; write {low}..={high}", self.range);
        }
        Ok(())
    }

    /// The range that takes the place of an `old` one.
    fn replacing(&self, old: &str) -> String {
        let new = &self.range;
        // A list may have been taken for a permutation by chance.
        if let Some(count) =
            old.strip_prefix("permutation(").and_then(|it| it.split([',', ')']).next())
        {
            return format!("[{}; {count}]", self.replacing("1..=1"));
        }
        match old.split_once("..") {
            _ if new.contains("..") => new.clone(),
            Some((low, high)) if low.strip_prefix('-') == high.strip_prefix('=') => {
                let is_one_term = !new.contains(['+', '-']);
                if is_one_term { format!("-{new}..={new}") } else { format!("-({new})..={new}") }
            }
            Some((low, _)) => format!("{low}..={new}"),
            None => new.clone(),
        }
    }
}

impl Spec {
    /// In the order of the input, with each name once. `text` is the spec's own.
    pub fn guessed_ranges(&self, text: &str) -> Vec<GuessedRange> {
        let mut ranges: Vec<GuessedRange> = Vec::new();
        for variable in self.variables.iter().filter(|variable| variable.is_guessed) {
            let name = variable.name.clone();
            if let Some(span) = variable.range.clone()
                && text[span.clone()].contains("..")
                && !name.is_empty()
                && ranges.iter().all(|earlier| earlier.name != name)
            {
                ranges.push(GuessedRange { name, range: text[span].into() });
            }
        }
        ranges
    }

    /// A line `require sum(n) <= 2e5` for each length of a test that has no total, and needs one.
    /// The total is that of one longest test, which is the least that a judge allows.
    pub fn missing_totals(&self) -> String {
        let mut lines = String::new();
        let (Some(tests), Some(Line::Values(header))) = (self.tests(), self.lines.first()) else {
            return lines;
        };
        let most_tests = header.first().and_then(|count| highest(&count.value)).unwrap_or(1);
        for line in &tests.body {
            let Line::Values(fields) = line else { continue };
            for field in fields {
                let variable = &self.variables[field.slot];
                let term = match field.value {
                    Value::String { .. } => format!("len({})", variable.name),
                    _ if variable.is_length => variable.name.clone(),
                    _ => continue,
                };
                if let Some(high) = highest(&field.value)
                    && high.saturating_mul(most_tests) > LARGEST_WITHOUT_TOTAL
                    && !variable.name.is_empty()
                    && self
                        .budgets
                        .iter()
                        .all(|total| total.depth > 0 || !total.slots.contains(&field.slot))
                {
                    lines += &format!("require sum({term}) <= {}\n", short(high.max(most_tests)));
                }
            }
        }
        lines
    }
}

/// The upper bound of an integer or of a word's length, if that is a constant.
fn highest(value: &Value) -> Option<i128> {
    let (Value::Number { range, .. } | Value::String { length: range, .. }) = value else {
        return None;
    };
    if let Expr::Number(high) = range.high { Some(high) } else { None }
}

/// The text of a spec with these bounds. It is `guessed` until each guessed range has been set.
pub fn set_bounds(text: &str, bounds: &[Bound]) -> Result<String> {
    let spec = Spec::parse(text)?;
    let mut guessed: Vec<String> =
        spec.guessed_ranges(text).into_iter().map(|it| it.name).collect();
    let mut text = format!("{}\n", text.trim_end());
    for bound in bounds {
        bound.check()?;
        text = with_bound(&text, bound)?;
        guessed.retain(|name| !name.eq_ignore_ascii_case(&bound.name));
    }
    if !spec.is_guessed() {
        return Ok(text);
    }
    let marker = line_that_starts(&text, "guessed").context("the line `guessed` is missing")?;
    if guessed.is_empty() {
        text.replace_range(marker, "");
        text += &Spec::parse(&text)?.missing_totals();
    } else {
        text.replace_range(marker, &format!("guessed {}\n", guessed.join(", ")));
    }
    Ok(text)
}

fn with_bound(old: &str, bound: &Bound) -> Result<String> {
    let Bound { name, range } = bound;
    let spec = Spec::parse(old)?;
    let mut text = old.to_owned();
    if name.contains(['(', '*', '+']) {
        let start = format!("require {name} <= ");
        let line = line_that_starts(old, &start).filter(|line| !old[line.clone()].contains("&&"));
        text.replace_range(line.unwrap_or(old.len()..old.len()), &format!("{start}{range}\n"));
    } else {
        let ranges = spec.variables.iter().filter_map(|it| Some((&*it.name, it.range.clone()?)));
        let (named, others): (Vec<_>, Vec<_>) =
            ranges.partition(|(known, _)| known.eq_ignore_ascii_case(name));
        if named.is_empty() {
            let known: Vec<&str> = others.into_iter().map(|(name, _)| name).collect();
            bail!("no range is named `{name}`; those in the spec are: {}", known.join(", "));
        }
        // A spec may have both `a` and `A`.
        let has_exact = named.iter().any(|(known, _)| known == name);
        for (_, span) in named.into_iter().rev().filter(|(known, _)| !has_exact || known == name) {
            text.replace_range(span.clone(), &bound.replacing(&old[span]));
        }
    }
    Spec::parse(&text).with_context(|| format!("{name}={range}"))?;
    Ok(text)
}

/// The first such line, with its end.
fn line_that_starts(text: &str, start: &str) -> Option<Span> {
    let mut offset = 0;
    text.split_inclusive('\n').find_map(|line| {
        offset += line.len();
        line.trim_start().starts_with(start).then_some(offset - line.len()..offset)
    })
}
