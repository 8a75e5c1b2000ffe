//! Inputs and outputs that test a problem's validators and its checker.

use std::fmt;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::workspace::has_extension;
use crate::util::files;

/// A folder of them. It displays as its name, which is the same in a Kattis package.
#[derive(Clone, Copy, PartialEq)]
pub enum Examples {
    /// Some validator must refuse each `NAME.in`.
    InvalidInput,
    /// Each `NAME.out` must be wrong for `NAME.in` and `NAME.ans`.
    InvalidOutput,
    /// Each must be right.
    ValidOutput,
}

impl Examples {
    pub const ALL: [Self; 3] = [Self::InvalidInput, Self::InvalidOutput, Self::ValidOutput];

    /// The input of each, given the problem's folder.
    pub fn inputs(self, home: &Path) -> Result<Vec<PathBuf>> {
        let mut paths = files::at(&home.join(self.to_string()))?;
        paths.retain(|path| has_extension(path, "in"));
        Ok(paths)
    }
}

impl fmt::Display for Examples {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::InvalidInput => "invalid_input",
            Self::InvalidOutput => "invalid_output",
            Self::ValidOutput => "valid_output",
        })
    }
}
