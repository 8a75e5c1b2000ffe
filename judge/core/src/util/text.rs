//! Text as it is safe to show on a terminal, and as people expect it worded and sorted.

use std::cmp::Ordering;
use std::fmt::Write;
use std::path::Path;
use std::sync::LazyLock;

/// One line in which every control, invisible or invalid byte is drawn.
pub fn escape(bytes: impl AsRef<[u8]>) -> String {
    let mut drawn = String::new();
    for chunk in bytes.as_ref().utf8_chunks() {
        for character in chunk.valid().chars() {
            let _ = match character {
                ' '..='~' => drawn.write_char(character),
                '\t' | '\n' | '\r' | '\u{80}'.. => write!(drawn, "{}", character.escape_debug()),
                _ => write!(drawn, "\\x{:02x}", u32::from(character)),
            };
        }
        for byte in chunk.invalid() {
            let _ = write!(drawn, "\\x{byte:02x}");
        }
    }
    drawn
}

/// Like [`escape`], for a message that keeps its line breaks.
pub fn escape_lines(message: &str) -> String {
    message.lines().map(escape).collect::<Vec<_>>().join("\n")
}

/// A path as a person here would write it: from the current folder, if it lies within.
pub fn show(path: &Path) -> String {
    static HERE: LazyLock<std::path::PathBuf> =
        LazyLock::new(|| std::env::current_dir().unwrap_or_default());
    let near = path.strip_prefix(&*HERE).ok().filter(|near| !near.as_os_str().is_empty());
    escape(near.unwrap_or(path).as_os_str().as_encoded_bytes())
}

pub fn contains(bytes: &[u8], part: impl AsRef<[u8]>) -> bool {
    memchr::memmem::find(bytes, part.as_ref()).is_some()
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

/// Replaces each `{NAME}` that has a value. What is put in is not looked at again.
pub fn substitute<'a>(template: &str, value_of: impl Fn(&str) -> Option<&'a str>) -> String {
    let mut pieces = template.split('{');
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        match piece.split_once('}').and_then(|(name, rest)| Some((value_of(name)?, rest))) {
            Some((value, rest)) => text.extend([value, rest]),
            None => text.extend(["{", piece]),
        }
    }
    text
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

/// The first of `PREFIX1`, `PREFIX2` and so on that is not taken.
pub fn first_numbered(prefix: &str, is_taken: impl Fn(&str) -> bool) -> String {
    first_free(prefix, 1, is_taken)
}

/// `wish` if it is not taken, and otherwise the first of `PREFIX2`, `PREFIX3` and so on.
pub fn wish_or_numbered(wish: &str, prefix: &str, is_taken: impl Fn(&str) -> bool) -> String {
    if is_taken(wish) { first_free(prefix, 2, is_taken) } else { wish.to_owned() }
}

fn first_free(prefix: &str, mut number: usize, is_taken: impl Fn(&str) -> bool) -> String {
    while is_taken(&format!("{prefix}{number}")) {
        number += 1;
    }
    format!("{prefix}{number}")
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig::with_cases(2000))]

        #[test]
        fn names_sort_by_the_value_of_their_numbers(a: u32, b: u32, c: u8, d: u8, width in 0..12usize) {
            prop_assume!((a, c) != (b, d));
            let (first, second) = (format!("t{a:0width$}-{c}"), format!("t{b}-{d}"));
            prop_assert_eq!(natural_order(first.as_bytes(), second.as_bytes()), (a, c).cmp(&(b, d)));
        }
    }
}
