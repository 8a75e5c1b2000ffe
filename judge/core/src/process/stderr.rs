//! Keeps an excerpt of stderr, in bounded memory.

use std::io::{self, Write};

/// The most bytes of stderr that a run passes on to be kept whole.
pub(crate) const STDERR_CAP: u64 = 16 << 20;

const HEAD: usize = 4 << 10;
const TAIL: usize = 16 << 10;
const PANIC_START: usize = 512;

/// Keeps an excerpt of any stream that is written to it.
#[derive(Default)]
pub struct HeadAndTail(pub Vec<u8>);

impl Write for HeadAndTail {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        extend_excerpt(&mut self.0, bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Whether an excerpt is long enough to have lost its middle.
pub(crate) fn may_be_cut(excerpt: &[u8]) -> bool {
    excerpt.len() > HEAD + TAIL
}

/// The lines of an excerpt, without the two that may have lost a part with its middle.
pub(crate) fn whole_lines(excerpt: &[u8]) -> impl Iterator<Item = &[u8]> {
    let may_be_cut = may_be_cut(excerpt);
    let mut next = 0;
    excerpt.split(|&byte| byte == b'\n').filter(move |line| {
        let start = next;
        next += line.len() + 1;
        !(may_be_cut && start <= HEAD + 1 && next > HEAD)
    })
}

/// Adds bytes to an excerpt. One that grows too long loses its middle, except for the start of the
/// first panic: a panic's message can be any length, and its start is what matters.
pub fn extend_excerpt(excerpt: &mut Vec<u8>, bytes: &[u8]) {
    excerpt.extend_from_slice(bytes);
    if excerpt.len() <= HEAD + 2 * TAIL {
        return;
    }
    let middle = HEAD..excerpt.len() - TAIL;
    let mut kept = b"\n".to_vec();
    if let Some(at) = memchr::memmem::find(&excerpt[..middle.end], b" panicked at ")
        && at + PANIC_START > HEAD
    {
        kept = [&excerpt[at.max(HEAD)..at + PANIC_START], b"\n"].concat();
    }
    excerpt.splice(middle, kept);
}
