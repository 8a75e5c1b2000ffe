//! Keeps an excerpt of stderr, in bounded memory.

/// The most bytes of stderr that a run passes on to be kept whole.
pub const STDERR_CAP: u64 = 16 << 20;

const HEAD: usize = 4 << 10;
const TAIL: usize = 16 << 10;
const PANIC_START: usize = 512;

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
