//! Says which problem a command took, when the choice was left to it.

use anyhow::{Error, anyhow};

use super::console;
use super::error::describe;
use crate::problem::short_names::Choice;
use crate::util::text::escape;

/// A line such as "`@` is abc300_a". `None` if the user named the problem.
pub fn chosen(choice: &Choice) -> Option<String> {
    let word = escape(choice.shorthand.as_ref()?);
    Some(format!("`{word}` is {}", escape(&choice.name)))
}

/// Prints that line on stderr.
pub fn note(choice: &Choice) {
    if let Some(line) = chosen(choice) {
        console::note(&line);
    }
}

/// The same error, with that line as its last.
pub fn ending(error: Error, choice: &Choice) -> Error {
    match chosen(choice) {
        Some(line) => anyhow!("{}\n{line}", describe(&error).trim_end()),
        None => error,
    }
}
