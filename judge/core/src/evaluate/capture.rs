//! Receives a program's output.

use std::io::{self, BufRead, BufWriter, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use fs_err::File;
use judge_compare::NormalizedReader;
use tempfile::TempPath;

use crate::util::decode;
use crate::util::scratch::Scratch;

/// Streams output to a scratch file, which is made only when it is needed.
///
/// Given an answer, it writes nothing while the output equals that byte for byte, as right output
/// nearly always does. When they diverge, the part that matched is copied from the answer.
pub struct Capture {
    scratch: Arc<Scratch>,
    answer: Option<(PathBuf, NormalizedReader)>,
    matched: u64,
    spool: Option<(BufWriter<File>, TempPath)>,
}

impl Capture {
    pub fn new(scratch: &Arc<Scratch>) -> Self {
        Self { scratch: Arc::clone(scratch), answer: None, matched: 0, spool: None }
    }

    /// A capture that writes nothing for as long as the output equals this answer.
    pub fn expecting(scratch: &Arc<Scratch>, answer: &Path) -> Result<Self> {
        let answer = Some((answer.to_owned(), decode::case_file(answer)?));
        Ok(Self { answer, ..Self::new(scratch) })
    }

    /// Whether all that was written is exactly the answer.
    pub fn is_answer(&mut self) -> bool {
        let has_ended =
            |(_, answer): &mut (_, NormalizedReader)| answer.fill_buf().is_ok_and(<[u8]>::is_empty);
        self.spool.is_none() && self.answer.as_mut().is_some_and(has_ended)
    }

    pub fn into_file(mut self) -> Result<TempPath> {
        self.spool()?.flush()?;
        Ok(self.spool.expect("just made").1)
    }

    /// The file, unless nothing was written.
    pub fn into_file_if_any(self) -> Result<Option<TempPath>> {
        self.spool.is_some().then(|| self.into_file()).transpose()
    }

    /// Compares output with the answer as it arrives, and returns the bytes that do not match.
    fn skip_matching<'b>(&mut self, mut bytes: &'b [u8]) -> &'b [u8] {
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
                io::copy(&mut decode::case_file(&answer)?.take(self.matched), &mut file)?;
            }
            self.spool = Some((file, path));
        }
        Ok(&mut self.spool.as_mut().expect("just made").0)
    }
}

impl Write for Capture {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let rest = self.skip_matching(bytes);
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
