//! Reads a file into a struct, and tells which of its keys the struct had no place for.

use serde::{Deserialize, Deserializer};
use serde_ignored::Path;

/// What a file holds.
pub struct Parsed<T> {
    pub value: T,
    /// Such as `limits.speed`. The user is to be told of each.
    pub unknown_keys: Vec<String>,
}

/// `harmless` lists the keys that are known to bear on no verdict, with spaces between.
pub fn read<'de, T: Deserialize<'de>, D: Deserializer<'de>>(
    file: D,
    harmless: &str,
) -> Result<Parsed<T>, D::Error> {
    let mut unknown_keys = Vec::new();
    let value = serde_ignored::deserialize(file, |path| {
        if let Path::Map { key, .. } = &path
            && !harmless.split(' ').any(|known| known == key)
        {
            // A `?` stands for an `Option`.
            unknown_keys.push(path.to_string().replace("?.", ""));
        }
    })?;
    Ok(Parsed { value, unknown_keys })
}
