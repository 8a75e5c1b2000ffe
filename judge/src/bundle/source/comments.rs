//! Removes the comments of a published crate. They are most of its size, and no judge reads them.

use super::file::{SourceError, lex};
use crate::bundle::syntax::Tokens;
use crate::bundle::text::{Edits, Text};

/// Strips the files of one crate, its root first.
#[derive(Default)]
pub struct Stripper {
    /// The comment that opens the root. Other files often repeat it.
    root_header: Option<String>,
}

impl Stripper {
    /// A copyright notice at the top stays, unless the root has the same. Comments among a
    /// macro's arguments stay too, since the macro may insist on a doc comment there.
    pub fn strip(&mut self, text: &Text) -> Result<Text, SourceError> {
        let tokens = lex(text)?.tokens;
        let mut edits = Edits::default();
        let mut gap_start = 0;
        let mut at = 0;
        while at <= tokens.len() {
            let gap = gap_start..tokens.get(at).map_or(text.len(), |token| token.start);
            if at == 0 {
                edits.replace(gap.clone(), self.header(&text[gap]));
            } else if text[gap.clone()].contains('/') {
                edits.replace(gap.clone(), white_space(&text[gap]));
            }
            at = if tokens.opens_macro_call(at) { tokens.after(at) } else { at + 1 };
            gap_start = tokens.get(at - 1).map_or(text.len(), |token| token.end());
        }
        Ok(edits.apply(text))
    }

    /// What to keep of the comments above a file's first token.
    fn header(&mut self, comments: &str) -> String {
        let is_doc = |line: &str| line.starts_with("///") || line.starts_with("//!");
        // A line of a block comment cannot be dropped safely.
        let lines = comments.lines().filter(|line| comments.contains("/*") || !is_doc(line));
        let header = lines.collect::<Vec<_>>().join("\n").trim().to_owned();
        let is_repeated = self.root_header.as_ref() == Some(&header);
        self.root_header.get_or_insert_with(|| header.clone());
        let is_notice = header.to_lowercase().contains("copyright");
        if is_notice && !is_repeated { header + "\n\n" } else { String::new() }
    }
}

/// What stands for a gap between tokens: a space, or the last line's indentation after a line
/// break, and after a blank line if the gap opened with one.
fn white_space(gap: &str) -> String {
    let Some((_, last_line)) = gap.rsplit_once('\n') else { return " ".to_owned() };
    let indentation = &last_line[..last_line.len() - last_line.trim_start().len()];
    let breaks = if gap.starts_with("\n\n") { "\n\n" } else { "\n" };
    format!("{breaks}{indentation}")
}
