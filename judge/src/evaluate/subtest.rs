//! Which test of a multi-test input failed.

use std::path::PathBuf;

#[derive(Debug)]
pub struct Subtest {
    /// From 1.
    pub number: usize,
    /// How many tests the input has.
    pub count: usize,
    /// An input of this test alone.
    pub input: PathBuf,
    pub answer: Option<PathBuf>,
    /// It fails only after the tests before it.
    pub passes_alone: bool,
}
