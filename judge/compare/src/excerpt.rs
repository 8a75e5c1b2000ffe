//! The few lines around a difference, however long the file or its lines.

use std::collections::VecDeque;
use std::io::{self, BufRead, Read};

use crate::is_space;
use crate::stream::Position;

const LINES_BEFORE: usize = 5;
const LINES_AFTER: usize = 30;
/// Bytes kept on each side of the difference, and at the start of other lines.
const REACH: usize = 256;

/// One line of an excerpt, or the part of a long line that matters.
#[derive(Clone, Debug, Default)]
pub struct ExcerptLine {
    /// Counted from 1.
    pub number: u64,
    pub text: Vec<u8>,
    /// Where the difference lies in `text`; 0 in other lines.
    pub mark: usize,
    pub cut_before: bool,
    pub cut_after: bool,
    pub has_newline: bool,
}

/// The lines around one place in a file.
#[derive(Debug)]
pub struct Excerpt {
    pub before: Vec<ExcerptLine>,
    /// From the line of the difference on. Empty if the file has ended by then.
    pub lines: Vec<ExcerptLine>,
    /// How many tokens of that line begin before the difference.
    pub tokens_before: u64,
    /// The file goes on after `lines`.
    pub continues: bool,
}

impl Excerpt {
    /// The lines around the place `at`.
    pub(crate) fn read(mut reader: impl BufRead, at: Position) -> io::Result<Self> {
        let (mut offset, mut before) = (0, VecDeque::new());
        for index in 0..at.line {
            if at.line - index > LINES_BEFORE as u64 {
                offset += reader.skip_until(b'\n')? as u64;
            } else {
                let (line, length) = finish_line(&mut reader, ExcerptLine::numbered(index))?;
                before.push_back(line);
                offset += length;
            }
        }
        let (start, tokens_before) =
            approach(&mut reader, at.offset - offset, ExcerptLine::numbered(at.line))?;
        let (mut lines, mut start) = (Vec::new(), Some(start));
        for index in at.line..at.line + LINES_AFTER as u64 {
            let (line, _) =
                finish_line(&mut reader, start.take().unwrap_or(ExcerptLine::numbered(index)))?;
            if line.text.is_empty() && !line.has_newline {
                break;
            }
            lines.push(line);
        }
        let continues = !reader.fill_buf()?.is_empty();
        Ok(Self { before: before.into(), lines, tokens_before, continues })
    }
}

impl ExcerptLine {
    fn numbered(index: u64) -> Self {
        Self { number: index + 1, ..Self::default() }
    }
}

/// Reads a line up to the difference, keeping the last of it and counting its tokens.
fn approach(
    reader: &mut impl BufRead,
    length: u64,
    mut line: ExcerptLine,
) -> io::Result<(ExcerptLine, u64)> {
    let (mut reader, mut tokens, mut in_space) = (reader.take(length), 0, true);
    while let chunk @ [_, ..] = reader.fill_buf()? {
        for &byte in chunk {
            tokens += u64::from(in_space && !is_space(byte));
            in_space = is_space(byte);
        }
        line.text.extend_from_slice(chunk);
        line.text.drain(..line.text.len().saturating_sub(REACH));
        let length = chunk.len();
        reader.consume(length);
    }
    line.mark = line.text.len();
    line.cut_before = length > REACH as u64;
    Ok((line, tokens))
}

/// Reads the rest of a line, keeping the first of it. Also returns how many bytes that took.
fn finish_line(reader: &mut impl BufRead, mut line: ExcerptLine) -> io::Result<(ExcerptLine, u64)> {
    let mut length = reader.take(REACH as u64).read_until(b'\n', &mut line.text)?;
    line.has_newline = line.text.pop_if(|byte| *byte == b'\n').is_some();
    if !line.has_newline && length == REACH {
        let rest = reader.skip_until(b'\n')?;
        length += rest;
        (line.cut_after, line.has_newline) = (rest > 0, true);
    }
    Ok((line, length as u64))
}
