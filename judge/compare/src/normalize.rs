//! Streams a file as its author meant it: UTF-8 with no byte-order mark, and LF line ends.

use std::io::{self, BufRead, BufReader, Read, Write};

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;

const BUFFER: usize = 64 << 10;

type Source = Box<dyn Read + Send>;

/// Reads text with every line end as LF.
pub struct NormalizedReader {
    source: BufReader<Source>,
    /// What a CR with no LF after it stands for.
    lone_cr: &'static [u8],
    at_lone_cr: bool,
    /// How many buffered bytes are known to hold no CR.
    checked: usize,
    /// A comparison asks again for each line that the other side has, which would cost a system call.
    has_ended: bool,
}

impl NormalizedReader {
    /// A text that may have a byte-order mark, UTF-16 after such a mark, and CRLF or CR line ends.
    pub fn text(source: Source) -> Self {
        Self::decode(source, None)
    }

    /// An input or an answer. Stored ones may also be UTF-16 with no mark.
    pub fn case(source: Source) -> io::Result<Self> {
        let mut source = BufReader::new(source);
        let encoding = unmarked_utf16(source.fill_buf()?);
        Ok(Self::decode(Box::new(source), encoding))
    }

    /// What a program printed. Only CRLF is forgiven: a judge would forgive no more.
    pub fn output(source: Source) -> Self {
        Self::new(source, b"\r")
    }

    fn decode(source: Source, encoding: Option<&'static Encoding>) -> Self {
        let mut decoder = DecodeReaderBytesBuilder::new();
        let text = decoder.encoding(encoding).utf8_passthru(true).strip_bom(true).build(source);
        Self::new(Box::new(text), b"\n")
    }

    fn new(source: Source, lone_cr: &'static [u8]) -> Self {
        let source = BufReader::with_capacity(BUFFER, source);
        Self { source, lone_cr, at_lone_cr: false, checked: 0, has_ended: false }
    }

    /// Writes the rest of the text, straight from the buffer.
    pub fn copy_to(mut self, target: &mut dyn Write) -> io::Result<()> {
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

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn cleaned(bytes: Vec<u8>, buffer: usize) -> io::Result<Vec<u8>> {
        let mut text = Vec::new();
        let pieces = bytes.chunks(buffer).map(|piece| io::Cursor::new(piece.to_vec()));
        let source =
            pieces.fold(Box::new(io::empty()) as Source, |all, next| Box::new(all.chain(next)));
        NormalizedReader::case(source)?.read_to_end(&mut text)?;
        Ok(text)
    }

    proptest! {
        #![proptest_config(ProptestConfig::with_cases(2000))]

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
    fn utf16_needs_no_mark_and_its_damage_is_not_dropped() {
        assert_eq!(cleaned(b"1\0\r\0\n\0".to_vec(), 64).unwrap(), b"1\n");
        assert_eq!(cleaned(b"\xFF\xFE1\0\n".to_vec(), 64).unwrap(), "1\u{FFFD}".as_bytes());
        assert_eq!(cleaned(b"\xFF\xFE\x00\xDC".to_vec(), 64).unwrap(), "\u{FFFD}".as_bytes());
    }
}
