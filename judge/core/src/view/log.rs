//! Says what a command made, a line for each thing, with a label in the margin.

use std::fmt::Display;
use std::path::Path;

use super::settings::settings_line;
use super::style::{DIM, WARN, paint};
use crate::problem::config::Config;
use crate::util::shell::command;
use crate::util::text::show;

/// A longer list is cut short, and counted.
const LISTED: usize = 20;

/// What a command has done so far. It is passed down, so that it survives an error.
#[derive(Default)]
pub struct Log {
    pub text: String,
    /// A few words for each thing in it that the user has to see to.
    pub concerns: Vec<&'static str>,
}

impl Log {
    pub fn line(&mut self, label: &str, text: impl Display) {
        self.text += &line(label, text);
    }

    /// A note on something that the user has to see to.
    pub fn concern(&mut self, in_brief: &'static str, text: impl Display) {
        self.concerns.push(in_brief);
        self.text += &warn("note", text);
    }

    /// These settings were written into this file.
    pub fn saved(&mut self, settings: &Config, path: &Path) {
        self.line("saved", format_args!("{} in {}", settings_line(settings), show(path)));
    }
}

pub fn line(label: &str, text: impl Display) -> String {
    format!("{} {text}\n", paint(DIM, format_args!("{label:<8}")))
}

/// Suggests one of our commands on a problem.
pub fn next(name: &str, problem: &str) -> String {
    line("next", command(name, [problem]))
}

/// A line that asks for attention.
pub fn warn(label: &str, text: impl Display) -> String {
    format!("{} {text}\n", paint(WARN, format_args!("{label:<8}")))
}

/// A line for each of the first few texts, and a count of the rest.
pub fn warn_of_each(label: &str, texts: &[String]) -> String {
    let mut text: String = texts.iter().take(LISTED).map(|text| warn(label, text)).collect();
    if texts.len() > LISTED {
        text += &warn(label, format_args!("… and {} more", texts.len() - LISTED));
    }
    text
}
