//! What to run.

use std::ffi::OsString;
use std::path::Path;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

/// An executable and its arguments, run without a shell.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CommandLine {
    pub words: Vec<OsString>,
}

impl CommandLine {
    pub fn new(executable: impl Into<OsString>) -> Self {
        Self { words: vec![executable.into()] }
    }

    /// Splits a command into words as a shell would.
    pub fn parse(command: &str) -> Result<Self> {
        // Where a backslash separates folders, it escapes nothing.
        let words = shell_words::split(&command.replace(std::path::MAIN_SEPARATOR, "/"))?;
        let (executable, args) = words.split_first().context("it is empty; name a program")?;
        Ok(Self::new(executable).with(args))
    }

    /// The same command with more arguments.
    pub fn with(mut self, args: impl IntoIterator<Item: Into<OsString>>) -> Self {
        self.words.extend(args.into_iter().map(Into::into));
        self
    }

    /// The same program for another working folder: words that name files become absolute.
    pub(crate) fn anchored(mut self) -> Self {
        for (index, word) in self.words.iter_mut().enumerate() {
            let path = Path::new(word);
            let found_on_path = index == 0 && path.components().count() == 1;
            if !found_on_path && path.is_file() {
                *word = std::path::absolute(path).map_or(word.clone(), Into::into);
            }
        }
        self
    }
}
