//! Source text that remembers which file each part came from, and edits to it by byte range.
//!
//! Code is never printed back from a syntax tree. It is cut and pasted, so that comments, layout
//! and literals survive, and so that a place in the bundle leads back to the user's own file.

use std::cmp::Reverse;
use std::fmt;
use std::ops::{Deref, Range};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use judge_core::util::text::show;

/// A string and its source map.
#[derive(Clone, Default)]
pub struct Text {
    string: String,
    /// In order. What lies between two of them was written by the bundler.
    copies: Vec<Copied>,
}

/// A run of bytes that is the same as in a file.
#[derive(Clone)]
struct Copied {
    start: usize,
    len: usize,
    from: Location,
}

/// A position in a source file. It is displayed as `file:line:column`.
#[derive(Clone)]
pub struct Location {
    file: Arc<File>,
    byte: usize,
}

struct File {
    path: PathBuf,
    text: String,
}

impl Text {
    pub fn of_file(path: &Path, string: String) -> Self {
        let file = Arc::new(File { path: path.to_owned(), text: string.clone() });
        let whole = Copied { start: 0, len: string.len(), from: Location { file, byte: 0 } };
        Text { string, copies: vec![whole] }
    }

    pub fn push_str(&mut self, string: &str) {
        self.string += string;
    }

    pub fn push(&mut self, other: &Text) {
        self.push_part(other, 0..other.len());
    }

    /// Appends some bytes of another text, with their source map.
    pub fn push_part(&mut self, other: &Text, bytes: Range<usize>) {
        let first = other.copy_at(bytes.start).unwrap_or(0);
        for copy in other.copies[first..].iter().take_while(|copy| copy.start < bytes.end) {
            let start = copy.start.max(bytes.start);
            self.copies.push(Copied {
                start: self.string.len() + start - bytes.start,
                len: bytes.end.min(copy.start + copy.len).saturating_sub(start),
                from: copy.location(start),
            });
        }
        self.string += &other[bytes];
    }

    /// This text without the white space around it, between two strings.
    pub fn between(&self, before: &str, after: &str) -> Text {
        let end = self.trim_end().len();
        let mut text = Text::from(before);
        text.push_part(self, end - self.trim().len()..end);
        text.push_str(after);
        text
    }

    /// Where a byte came from. What the bundler wrote counts as being where it was inserted.
    pub fn location(&self, byte: usize) -> Option<Location> {
        Some(self.copies[self.copy_at(byte)?].location(byte))
    }

    /// The same for a line and a column, which count from 1 as the compiler's do.
    pub fn location_at(&self, line: usize, column: usize) -> Option<Location> {
        self.location(self.byte_at(line, column)?)
    }

    pub fn byte_at(&self, line: usize, column: usize) -> Option<usize> {
        let mut lines = self.split_inclusive('\n');
        let above: usize = lines.by_ref().take(line.checked_sub(1)?).map(str::len).sum();
        let characters = lines.next()?.trim_end_matches('\n').chars();
        let before: usize = characters.take(column.checked_sub(1)?).map(char::len_utf8).sum();
        Some(above + before)
    }

    /// The file that this is an exact copy of, if any.
    pub fn whole_file(&self) -> Option<&Path> {
        let file = &self.copies.first()?.from.file;
        (file.text == self.string).then_some(&file.path)
    }

    pub fn has_several_files(&self) -> bool {
        self.copies.windows(2).any(|pair| pair[0].from.path() != pair[1].from.path())
    }

    fn copy_at(&self, byte: usize) -> Option<usize> {
        self.copies.partition_point(|copy| copy.start <= byte).checked_sub(1)
    }
}

impl Copied {
    fn location(&self, byte: usize) -> Location {
        let byte = self.from.byte + self.len.min(byte - self.start);
        Location { file: self.from.file.clone(), byte }
    }
}

impl Deref for Text {
    type Target = str;

    fn deref(&self) -> &str {
        &self.string
    }
}

impl From<String> for Text {
    fn from(string: String) -> Self {
        Text { string, copies: Vec::new() }
    }
}

impl From<&str> for Text {
    fn from(string: &str) -> Self {
        string.to_owned().into()
    }
}

impl Location {
    pub fn path(&self) -> &Path {
        &self.file.path
    }

    pub fn line(&self) -> usize {
        self.file.text[..self.byte].matches('\n').count() + 1
    }

    /// The line that this is on: the part before it, and the rest.
    pub fn split_line(&self) -> (&str, &str) {
        let (above, below) = self.file.text.split_at(self.byte);
        (above.rsplit('\n').next().unwrap_or(above), below.split('\n').next().unwrap_or(below))
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let column = self.split_line().0.chars().count() + 1;
        write!(f, "{}:{}:{column}", show(self.path()), self.line())
    }
}

/// Replacements to make in a text. One that lies within another is dropped.
#[derive(Default)]
pub struct Edits(Vec<(Range<usize>, Text)>);

impl Edits {
    pub fn replace(&mut self, bytes: Range<usize>, text: impl Into<Text>) {
        self.0.push((bytes, text.into()));
    }

    pub fn remove(&mut self, bytes: Range<usize>) {
        self.replace(bytes, "");
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The text with all the replacements made.
    pub fn apply(&self, text: &Text) -> Text {
        self.apply_with(text, |_, _| String::new())
    }

    /// The same, with blanks that keep all the rest on its line and in its column.
    pub fn apply_in_place(&self, text: &Text) -> Text {
        self.apply_with(text, |old, new| match old.rsplit_once('\n') {
            Some((_, last)) => "\n".repeat(old.matches('\n').count()) + &blanks(last, 0),
            None => blanks(old, new.chars().count()),
        })
    }

    /// `padding` gives what is to follow the new text, from the old and the new.
    fn apply_with(&self, text: &Text, padding: impl Fn(&str, &str) -> String) -> Text {
        let mut edits = Vec::from_iter(&self.0);
        edits.sort_by_key(|(bytes, _)| (bytes.start, Reverse(bytes.end)));
        let mut result = Text::default();
        let mut done = 0;
        for (bytes, replacement) in edits {
            let mut new = "";
            if bytes.start >= done {
                result.push_part(text, done..bytes.start);
                result.push(replacement);
                new = replacement;
            }
            let old = done.max(bytes.start)..done.max(bytes.end);
            done = old.end;
            result.push_str(&padding(&text[old], new));
        }
        result.push_part(text, done..text.len());
        result
    }
}

/// White space as wide as a line is from the character `from` on.
fn blanks(line: &str, from: usize) -> String {
    line.chars().skip(from).map(|c| if c == '\t' { c } else { ' ' }).collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig::with_cases(2000))]

        #[test]
        fn removals_in_place_move_no_other_character(
            text in "[a\n\t]{40}",
            removals in prop::collection::vec((0..30usize, 0..10usize), 0..6),
        ) {
            let mut edits = Edits::default();
            removals.iter().for_each(|&(start, len)| edits.remove(start..start + len));
            let is_removed = |byte| removals.iter().any(|&(start, len)| (start..start + len).contains(&byte));
            let places = |text: &str| Vec::from_iter(text.match_indices('a').map(|(byte, _)| {
                (text[..byte].matches('\n').count(), text[..byte].rsplit('\n').next().unwrap().len())
            }));
            let kept = String::from_iter(text.char_indices().map(|(byte, c)| if c == 'a' && is_removed(byte) { ' ' } else { c }));
            prop_assert_eq!(places(&edits.apply_in_place(&text.into())), places(&kept));
        }

        /// Each letter occurs once in the file, so a search for it is the oracle.
        #[test]
        fn a_byte_that_survives_any_edits_leads_back_to_its_line(
            rounds in prop::collection::vec(prop::collection::vec((0..40usize, 0..4usize, "-{0,3}"), 0..5), 0..5),
        ) {
            let file = "abc\ndefgh\n\nijklmnop\nq\nrstuvwxyz\n";
            let mut text = Text::of_file(Path::new("f"), file.to_owned());
            for round in rounds {
                let mut edits = Edits::default();
                for (start, len, new) in round {
                    edits.replace(start.min(text.len())..(start + len).min(text.len()), new);
                }
                text = edits.apply(&text).between("{\n", "}");
            }
            for (byte, letter) in text.char_indices().filter(|(_, c)| c.is_alphabetic()) {
                let line = file.lines().position(|line| line.contains(letter)).unwrap();
                let column = file.lines().nth(line).unwrap().find(letter).unwrap();
                let expected = format!("f:{}:{}", line + 1, column + 1);
                prop_assert_eq!(text.location(byte).unwrap().to_string(), expected);
            }
        }
    }
}
