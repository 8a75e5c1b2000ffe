//! Streams a file as its author meant it: UTF-8 with no byte-order mark, and LF line ends.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use anyhow::{Context, Result};

use super::show;
use crate::files;

const BUFFER: usize = 64 << 10;

pub struct Clean {
    source: Box<dyn BufRead + Send>,
    /// What a CR with no LF after it stands for.
    lone_cr: &'static [u8],
    at_lone_cr: bool,
    /// How many buffered bytes are known to hold no CR.
    checked: usize,
    changed: bool,
}

impl Clean {
    /// An input or an answer, which may have a byte-order mark, UTF-16, and CRLF or CR line ends.
    pub fn case_file(path: &Path) -> Result<Self> {
        Self::decode(BufReader::with_capacity(BUFFER, files::open(path)?))
            .with_context(|| format!("cannot read {}", show(path)))
    }

    /// What a program printed. Only CRLF is forgiven: a judge would forgive no more.
    pub fn output_file(path: &Path) -> Result<Self> {
        let file: File = files::open(path)?;
        Ok(Self::new(BufReader::with_capacity(BUFFER, file), b"\r", false))
    }

    pub fn decode(mut source: impl BufRead + Send + 'static) -> io::Result<Self> {
        let head = source.fill_buf()?;
        let (mark, unit): (usize, Option<Unit>) = match head {
            [0xEF, 0xBB, 0xBF, ..] => (3, None),
            [0xFF, 0xFE, 0, 0, ..] | [0, 0, 0xFE, 0xFF, ..] => return Err(invalid("it is UTF-32")),
            [0xFF, 0xFE, ..] => (2, Some(u16::from_le_bytes)),
            [0xFE, 0xFF, ..] => (2, Some(u16::from_be_bytes)),
            _ if is_wide_ascii(head, u16::from_le_bytes) => (0, Some(u16::from_le_bytes)),
            _ if is_wide_ascii(head, u16::from_be_bytes) => (0, Some(u16::from_be_bytes)),
            _ => (0, None),
        };
        source.consume(mark);
        Ok(match unit {
            Some(unit) => {
                Self::new(BufReader::new(Utf16 { source, unit, damaged: false }), b"\n", true)
            }
            None => Self::new(source, b"\n", mark > 0),
        })
    }

    fn new(source: impl BufRead + Send + 'static, lone_cr: &'static [u8], changed: bool) -> Self {
        Self { source: Box::new(source), lone_cr, at_lone_cr: false, checked: 0, changed }
    }

    /// Whether the clean text is the file itself, byte for byte. Reads on to find out.
    pub fn is_verbatim(&mut self) -> io::Result<bool> {
        while !self.changed {
            match self.fill_buf()?.len() {
                0 => break,
                length => self.consume(length),
            }
        }
        Ok(!self.changed)
    }
}

impl BufRead for Clean {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        while self.checked == 0 && !self.at_lone_cr {
            let chunk = self.source.fill_buf()?;
            match memchr::memchr(b'\r', chunk) {
                None if chunk.is_empty() => return Ok(&[]),
                None => self.checked = chunk.len(),
                Some(0) => {
                    self.changed = true;
                    self.source.consume(1);
                    self.at_lone_cr = !self.source.fill_buf()?.starts_with(b"\n");
                }
                Some(cr) => self.checked = cr,
            }
        }
        Ok(if self.at_lone_cr { self.lone_cr } else { &self.source.fill_buf()?[..self.checked] })
    }

    fn consume(&mut self, amount: usize) {
        if self.at_lone_cr {
            self.at_lone_cr = amount == 0;
        } else {
            self.checked -= amount;
            self.source.consume(amount);
        }
    }
}

impl Read for Clean {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.fill_buf()?.read(buffer)?;
        self.consume(length);
        Ok(length)
    }
}

type Unit = fn([u8; 2]) -> u16;

/// Recognises UTF-16 with no mark, when it begins with plain text.
fn is_wide_ascii(head: &[u8], unit: Unit) -> bool {
    let (pairs, odd) = head.as_chunks();
    let is_text = |&pair| matches!(unit(pair), 9 | 10 | 13 | 32..127);
    pairs.len() >= 2 && odd.is_empty() && pairs.iter().take(64).all(is_text)
}

struct Utf16<R> {
    source: R,
    unit: Unit,
    /// Once set, every read fails: damage must never pass for the end of the file.
    damaged: bool,
}

impl<R: BufRead> Utf16<R> {
    fn next_unit(&mut self) -> Option<u16> {
        let mut pair = [0; 2];
        self.source.read_exact(&mut pair).ok().map(|()| (self.unit)(pair))
    }

    fn next_char(&mut self) -> Option<char> {
        let first = self.next_unit()?;
        let second = if (0xD800..0xDC00).contains(&first) { self.next_unit()? } else { 0 };
        char::decode_utf16([first, second]).next()?.ok()
    }
}

impl<R: BufRead> Read for Utf16<R> {
    /// Needs room for a whole character, which the `BufReader` around it always gives.
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut length = 0;
        while !self.damaged && length + 4 <= buffer.len() && !self.source.fill_buf()?.is_empty() {
            match self.next_char() {
                Some(character) => length += character.encode_utf8(&mut buffer[length..]).len(),
                None => self.damaged = true,
            }
        }
        if self.damaged { Err(invalid("its UTF-16 is damaged or cut short")) } else { Ok(length) }
    }
}

fn invalid(cause: &str) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, format!("{cause}; save it again as UTF-8"))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn cleaned(bytes: Vec<u8>, buffer: usize) -> io::Result<Vec<u8>> {
        let mut text = Vec::new();
        Clean::decode(BufReader::with_capacity(buffer, io::Cursor::new(bytes)))?
            .read_to_end(&mut text)?;
        Ok(text)
    }

    proptest! {
        #![proptest_config(crate::seed::proptest_config())]

        #[test]
        fn every_way_of_saving_a_text_reads_the_same(
            text in "[a1 \té주😀\n]{0,40}",
            line_end in prop::sample::select(vec!["\n", "\r\n", "\r"]),
            encoding in 0..4,
            buffer in 4..20usize,
        ) {
            let saved = text.replace('\n', line_end);
            let marked = format!("\u{feff}{saved}");
            let bytes = match encoding {
                0 => saved.into_bytes(),
                1 => marked.into_bytes(),
                2 => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
                _ => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            };
            let verbatim = Clean::decode(io::Cursor::new(bytes.clone()))?.is_verbatim()?;
            prop_assert_eq!(verbatim, bytes == text.as_bytes());
            prop_assert_eq!(cleaned(bytes, buffer)?, text.into_bytes());
        }
    }

    #[test]
    fn utf16_needs_no_mark_but_must_be_whole() {
        assert_eq!(cleaned(b"1\0\r\0\n\0".to_vec(), 64).unwrap(), b"1\n");
        assert!(cleaned(b"\xFF\xFE1\0\n".to_vec(), 64).is_err());
        assert!(cleaned(b"\xFF\xFE\x00\xDC".to_vec(), 64).is_err());
    }
}
