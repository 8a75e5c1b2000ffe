//! Takes a text from a file, a pipe or a prompt, and holds it in a scratch file.

use std::fs::{self, File};
use std::io::{self, IsTerminal, Read, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use judge_core::process::os::END_OF_INPUT;
use judge_core::util::scratch::Scratch;
use judge_core::util::text::show;
use tempfile::TempPath;

/// Linux terminals drop the rest of a line this long, and say nothing.
const LONGEST_LINE: usize = 4095;

pub fn is_at_terminal() -> bool {
    io::stdin().is_terminal()
}

/// A file that the user named. It may be a pipe, as in `<(./gen)`, or `-` for stdin.
pub fn named(path: &Path, what: &str, scratch: &Scratch) -> Result<TempPath> {
    if path.as_os_str() == "-" {
        return stdin(what, scratch);
    }
    let copy = || spool(File::open(path)?, scratch);
    copy().with_context(|| format!("cannot read {}", show(path)))
}

/// Everything on stdin. A person is asked for `what`.
pub fn stdin(what: &str, scratch: &Scratch) -> Result<TempPath> {
    if is_at_terminal() {
        writeln!(io::stderr(), "Paste {what}, then press {END_OF_INPUT} on an empty line:")?;
    }
    let text = spool(io::stdin(), scratch).context("cannot copy stdin")?;
    if is_at_terminal() {
        ensure!(
            fs::read(&text)?.split(|&byte| byte == b'\n').all(|line| line.len() != LONGEST_LINE),
            "the terminal cut a line at {LONGEST_LINE} bytes; use a pipe, --input or --output"
        );
    }
    Ok(text)
}

/// `None` for a text of no bytes.
pub fn unless_empty(text: TempPath) -> Option<TempPath> {
    text.metadata().is_ok_and(|file| file.len() > 0).then_some(text)
}

fn spool(mut content: impl Read, scratch: &Scratch) -> Result<TempPath> {
    let path = scratch.file()?;
    io::copy(&mut content, &mut fs_err::File::create(&path)?)?;
    Ok(path)
}
