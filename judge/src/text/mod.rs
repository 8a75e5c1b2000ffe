//! Text as people save it, as it is safe to show, and as they expect it sorted.

mod clean;
mod escape;
pub mod units;

use std::cmp::Ordering;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result};

pub use clean::Clean;
pub use escape::{escape, escape_lines, quote, show};

/// Reads a small file of settings or source, however it was saved.
pub fn read(path: &Path) -> Result<String> {
    let mut text = String::new();
    Clean::case_file(path)?
        .read_to_string(&mut text)
        .with_context(|| format!("cannot read {}; save it as UTF-8", show(path)))?;
    Ok(text)
}

/// Whether a byte separates tokens, as C's `isspace` has it.
pub fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

/// "; did you mean `x`?" for the known word nearest to a mistyped one, or nothing.
pub fn suggest(word: &str, known: impl IntoIterator<Item: AsRef<str>>) -> String {
    let likeness = |other: &str| strsim::jaro_winkler(&word.to_lowercase(), &other.to_lowercase());
    let scored = known.into_iter().map(|other| (likeness(other.as_ref()), other));
    match scored.max_by(|a, b| a.0.total_cmp(&b.0)) {
        Some((0.6.., nearest)) => format!("; did you mean `{}`?", escape(nearest.as_ref())),
        _ => String::new(),
    }
}

/// "1 case", "2 cases".
pub fn count(number: impl std::fmt::Display, noun: &str) -> String {
    let number = number.to_string();
    format!("{number} {noun}{}", if number == "1" { "" } else { "s" })
}

/// Orders names with their numbers by value: `2` comes before `10`.
pub fn natural_order(a: &[u8], b: &[u8]) -> Ordering {
    fn parts(name: &[u8]) -> impl Iterator<Item = (u8, usize, &[u8])> {
        name.chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit()).map(|part| {
            if !part[0].is_ascii_digit() {
                return (part[0], 0, part);
            }
            let digits = &part[part.iter().take_while(|&&digit| digit == b'0').count()..];
            (b'0', digits.len(), digits)
        })
    }
    parts(a).cmp(parts(b)).then(a.cmp(b))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seed::proptest_config())]

        #[test]
        fn names_sort_by_the_value_of_their_numbers(a: u32, b: u32, c: u8, d: u8, width in 0..12usize) {
            prop_assume!((a, c) != (b, d));
            let (first, second) = (format!("t{a:0width$}-{c}"), format!("t{b}-{d}"));
            prop_assert_eq!(natural_order(first.as_bytes(), second.as_bytes()), (a, c).cmp(&(b, d)));
        }
    }
}
