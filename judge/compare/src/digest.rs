//! Tells whether two streams are the same, where they cannot be read side by side.

use std::hash::{DefaultHasher, Hasher};
use std::io::{self, Read};

/// A hash of all that is left to read. It may differ between builds of the harness.
pub fn digest(content: &mut dyn Read) -> io::Result<u64> {
    let mut hasher = DefaultHasher::new();
    let mut buffer = [0; 16 << 10];
    loop {
        match content.read(&mut buffer)? {
            0 => return Ok(hasher.finish()),
            length => hasher.write(&buffer[..length]),
        }
    }
}
