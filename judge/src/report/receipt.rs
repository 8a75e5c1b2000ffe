//! What a command made, and what to run next.

use std::fmt::Display;
use std::io::Write;
use std::path::Path;

use anyhow::Result;

use super::style::{DIM, WARN, paint};
use super::{Preview, View, command};

/// A longer list is cut short, and counted.
const LISTED: usize = 20;

#[derive(Default)]
pub struct Receipt(String);

impl Receipt {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn line(&mut self, label: &str, text: impl Display) {
        self.0 += &format!("{} {text}\n", paint(DIM, format_args!("{label:<8}")));
    }

    /// A line that asks for attention.
    pub fn warn(&mut self, label: &str, text: impl Display) {
        self.0 += &format!("{} {text}\n", paint(WARN, format_args!("{label:<8}")));
    }

    pub fn warn_of_each(&mut self, label: &str, texts: &[String]) {
        texts.iter().take(LISTED).for_each(|text| self.warn(label, text));
        if texts.len() > LISTED {
            self.warn(label, format_args!("… and {} more", texts.len() - LISTED));
        }
    }

    /// Suggests one of our commands on a problem.
    pub fn next(&mut self, name: &str, problem: &str) {
        self.line("next", command(name, [problem]));
    }

    /// The first lines of a file.
    pub fn preview(&mut self, path: &Path) {
        let view = View { verbose: true, ..View::default() };
        view.preview(path, Preview::Start).iter().for_each(|line| self.line("", line));
    }

    /// Prints the lines so far, and forgets them.
    pub fn print(&mut self) -> Result<()> {
        Ok(anstream::stdout().write_all(std::mem::take(&mut self.0).as_bytes())?)
    }
}
