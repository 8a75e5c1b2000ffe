//! Receives a program's output.

use std::fs::File;
use std::io::{self, BufRead, BufWriter, Read, Write};
use std::path::Path;

use anyhow::Result;
use tempfile::TempPath;

use crate::scratch::Scratch;
use crate::text::Clean;

/// Writes nothing while the output is the answer byte for byte, as right output nearly always is.
/// Once it strays, what came before is copied from the answer, and the rest follows it to a file.
pub struct Capture<'a> {
    scratch: &'a Scratch,
    answer: Option<(&'a Path, Clean)>,
    matched: u64,
    spool: Option<(BufWriter<File>, TempPath)>,
}

impl<'a> Capture<'a> {
    pub fn new(scratch: &'a Scratch, answer: Option<&'a Path>) -> Result<Self> {
        let answer =
            answer.map(|path| Clean::case_file(path).map(|text| (path, text))).transpose()?;
        Ok(Self { scratch, answer, matched: 0, spool: None })
    }

    pub fn is_answer(&mut self) -> bool {
        let has_ended =
            |(_, answer): &mut (_, Clean)| answer.fill_buf().is_ok_and(<[u8]>::is_empty);
        self.spool.is_none() && self.answer.as_mut().is_some_and(has_ended)
    }

    pub fn into_file(mut self) -> Result<TempPath> {
        self.spool()?.flush()?;
        Ok(self.spool.expect("just made").1)
    }

    /// Follows the answer as far as `bytes` do, and returns the rest of them.
    fn follow<'b>(&mut self, mut bytes: &'b [u8]) -> &'b [u8] {
        let Some((_, answer)) = &mut self.answer else { return bytes };
        // An answer that cannot be read is reported later, by the comparison.
        while let Ok(expected) = answer.fill_buf() {
            let length = expected.len().min(bytes.len());
            if length == 0 || expected[..length] != bytes[..length] {
                break;
            }
            answer.consume(length);
            self.matched += length as u64;
            bytes = &bytes[length..];
        }
        bytes
    }

    fn spool(&mut self) -> Result<&mut BufWriter<File>> {
        if self.spool.is_none() {
            let path = self.scratch.file()?;
            let mut file = BufWriter::with_capacity(64 << 10, File::create(&path)?);
            if let Some((answer, _)) = self.answer.take() {
                io::copy(&mut Clean::case_file(answer)?.take(self.matched), &mut file)?;
            }
            self.spool = Some((file, path));
        }
        Ok(&mut self.spool.as_mut().expect("just made").0)
    }
}

impl Write for Capture<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let rest = self.follow(bytes);
        if !rest.is_empty() {
            self.spool().map_err(io::Error::other)?.write_all(rest)?;
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Keeps the start of what is written, and drops the rest.
#[derive(Default)]
pub struct Head(pub Vec<u8>);

impl Write for Head {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.extend_from_slice(&bytes[..bytes.len().min(4096 - self.0.len())]);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
