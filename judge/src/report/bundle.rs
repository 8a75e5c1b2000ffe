//! Says where a bundle went.

use std::path::Path;

use super::console::warning;
use super::style::{GOOD, paint};
use crate::bundle::Bundle;
use crate::util::text::show;

/// Prints the warnings, and returns the closing line.
pub fn delivered(
    bundle: &Bundle,
    file: Option<&Path>,
    was_copied: bool,
    was_tested: bool,
) -> String {
    bundle.doubts.iter().for_each(|doubt| warning(doubt));
    if !was_tested {
        warning("the bundle was not tested");
    }
    let place = match (file, was_copied) {
        (Some(file), true) => format!("written to {} and copied", show(file)),
        (Some(file), false) => format!("written to {}", show(file)),
        (None, true) => "copied".to_owned(),
        (None, false) => "bundled".to_owned(),
    };
    format!("{}: {}\n", paint(GOOD.bold(), place), bundle.summary)
}
