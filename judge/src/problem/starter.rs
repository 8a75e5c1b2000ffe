//! Tells a helper that `new` wrote, and that nobody has edited since.

use std::path::Path;

use crate::util::normalize::read_text;
use crate::util::seed::stable_hash;

/// The [`code_hash`] of each starter from the releases that wrote no stamp.
const UNSTAMPED: [u32; 4] = [0x1DC2_5CE5, 0x4620_5426, 0x7E93_FB43, 0xB398_9241];

/// A starter, with a last line that holds the hash of its code.
pub fn stamped(source: &str) -> String {
    format!("{}\n\n{}\n", source.trim_end(), stamp(code_hash(source)))
}

/// Whether a file has the code of one of our starters, or of the user's own `template`.
pub fn is_unedited(source: &Path, template: Option<&Path>) -> bool {
    let Ok(text) = read_text(source) else { return false };
    let hash = code_hash(&text);
    let is_template =
        |template| read_text(template).is_ok_and(|template| code_hash(&template) == hash);
    text.contains(&stamp(hash)) || UNSTAMPED.contains(&hash) || template.is_some_and(is_template)
}

fn stamp(hash: u32) -> String {
    format!("// `judge` takes this for an unedited starter while its code has the hash {hash:08x}.")
}

/// A hash of a source without its comment lines and spacing, which a formatter may have changed.
fn code_hash(source: &str) -> u32 {
    let code = source.lines().filter(|line| !line.trim_start().starts_with("//"));
    stable_hash(code.flat_map(str::split_whitespace).flat_map(str::bytes))
}
