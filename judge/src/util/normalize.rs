//! Streams a file as its author meant it: UTF-8 with no byte-order mark, and LF line ends.

use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use anyhow::{Context, Result};
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::files;
use super::text::{self, show};

const BUFFER: usize = 64 << 10;

/// Reads a small file of settings or source, however it was saved.
pub fn read_text(path: &Path) -> Result<String> {
    let mut text = String::new();
    NormalizedReader::case_file(path)?
        .read_to_string(&mut text)
        .with_context(|| format!("cannot read {}; save it as UTF-8", show(path)))?;
    Ok(text)
}

/// Reads text with every line end as LF.
pub struct NormalizedReader {
    source: Box<dyn BufRead + Send>,
    /// What a CR with no LF after it stands for.
    lone_cr: &'static [u8],
    at_lone_cr: bool,
    /// How many buffered bytes are known to hold no CR.
    checked: usize,
    /// A comparison asks again for each line that the other side has, which would cost a system call.
    has_ended: bool,
}

impl NormalizedReader {
    /// An input or an answer, which may have a byte-order mark, UTF-16, and CRLF or CR line ends.
    pub fn case_file(path: &Path) -> Result<Self> {
        Self::decode(BufReader::with_capacity(BUFFER, files::open(path)?))
            .with_context(|| format!("cannot read {}", show(path)))
    }

    /// What a program printed. Only CRLF is forgiven: a judge would forgive no more.
    pub fn output_file(path: &Path) -> Result<Self> {
        Ok(Self::new(BufReader::with_capacity(BUFFER, files::open(path)?), b"\r"))
    }

    /// Text from any source, by the rules of [`Self::case_file`].
    pub fn decode(mut source: impl BufRead + Send + 'static) -> io::Result<Self> {
        let head = source.fill_buf()?;
        if matches!(head, [0xFF, 0xFE, 0, 0, ..] | [0, 0, 0xFE, 0xFF, ..]) {
            return Err(invalid("it is UTF-32"));
        }
        let Some(encoding) = Encoding::for_bom(head).map(|mark| mark.0).or(unmarked_utf16(head))
        else {
            return Ok(Self::new(source, b"\n"));
        };
        let mut decoder = DecodeReaderBytesBuilder::new();
        if encoding == encoding_rs::UTF_8 {
            let bytes = decoder.utf8_passthru(true).strip_bom(true).build(source);
            return Ok(Self::new(BufReader::with_capacity(BUFFER, bytes), b"\n"));
        }
        let text = decoder.encoding(Some(encoding)).build(source);
        Ok(Self::new(BufReader::new(Undamaged { text, is_damaged: false }), b"\n"))
    }

    fn new(source: impl BufRead + Send + 'static, lone_cr: &'static [u8]) -> Self {
        Self { source: Box::new(source), lone_cr, at_lone_cr: false, checked: 0, has_ended: false }
    }

    /// Writes the rest of the text, straight from the buffer.
    pub fn copy_to(mut self, target: &mut impl io::Write) -> io::Result<()> {
        while let chunk @ [_, ..] = self.fill_buf()? {
            target.write_all(chunk)?;
            let length = chunk.len();
            self.consume(length);
        }
        Ok(())
    }
}

impl BufRead for NormalizedReader {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.has_ended {
            return Ok(&[]);
        }
        while self.checked == 0 && !self.at_lone_cr {
            let chunk = self.source.fill_buf()?;
            match memchr::memchr(b'\r', chunk) {
                None if chunk.is_empty() => {
                    self.has_ended = true;
                    return Ok(&[]);
                }
                None => self.checked = chunk.len(),
                Some(0) => {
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

impl Read for NormalizedReader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.fill_buf()?.read(buffer)?;
        self.consume(length);
        Ok(length)
    }
}

/// Recognises UTF-16 with no mark, when it begins with plain text.
fn unmarked_utf16(head: &[u8]) -> Option<&'static Encoding> {
    let (pairs, odd) = head.as_chunks::<2>();
    let is_text = |unit: fn([u8; 2]) -> u16| {
        let is_plain = |&pair| matches!(unit(pair), 9 | 10 | 13 | 32..127);
        pairs.len() >= 2 && odd.is_empty() && pairs.iter().take(64).all(is_plain)
    };
    if is_text(u16::from_le_bytes) {
        Some(UTF_16LE)
    } else if is_text(u16::from_be_bytes) {
        Some(UTF_16BE)
    } else {
        None
    }
}

/// Fails where a decoder has put U+FFFD for what it could not read.
struct Undamaged<R> {
    text: R,
    /// Once set, every read fails: damage must never pass for the end of the file.
    is_damaged: bool,
}

impl<R: Read> Read for Undamaged<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.text.read(buffer)?;
        self.is_damaged |= text::contains(&buffer[..length], "\u{FFFD}");
        if self.is_damaged {
            Err(invalid("its UTF-16 is damaged or cut short"))
        } else {
            Ok(length)
        }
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
        NormalizedReader::decode(BufReader::with_capacity(buffer, io::Cursor::new(bytes)))?
            .read_to_end(&mut text)?;
        Ok(text)
    }

    proptest! {
        #![proptest_config(crate::util::seed::proptest_config())]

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
