//! Prints text, under a line of progress if stderr is a terminal.

use std::io::{IsTerminal, Write};
use std::time::Duration;

use anyhow::{Error, Result};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::error::describe;
use super::style::{BAD, DIM, WARN, paint};
use crate::util::text::escape_lines;

/// Where text for people goes.
#[derive(Clone, Copy, PartialEq)]
pub enum Stream {
    Stdout,
    /// For a command whose stdout is JSON, or a file to submit.
    Stderr,
}

/// One stream for results, and a line of progress that keeps out of their way.
#[derive(Clone)]
pub struct Console {
    stream: Stream,
    progress: ProgressBar,
}

impl Console {
    pub fn new(stream: Stream) -> Self {
        let progress = ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear);
        if !progress.is_hidden() {
            progress
                .set_style(ProgressStyle::with_template("{spinner} {wide_msg}").expect("valid"));
            progress.enable_steady_tick(Duration::from_millis(100));
        }
        Self { stream, progress }
    }

    /// Says what is going on, until something else is.
    pub fn status(&self, message: impl Into<String>) {
        if !self.progress.is_hidden() {
            self.progress.set_message(message.into());
        }
    }

    pub fn end_status(&self) {
        self.progress.finish_and_clear();
    }

    pub fn say(&self, text: &str) -> Result<()> {
        Ok(self.progress.suspend(|| match self.stream {
            Stream::Stdout => anstream::stdout().write_all(text.as_bytes()),
            Stream::Stderr => anstream::stderr().write_all(text.as_bytes()),
        })?)
    }

    /// Prints one line of JSON on stdout.
    pub fn json(&self, object: &impl serde::Serialize) -> Result<()> {
        let line = serde_json::to_string(object)? + "\n";
        Ok(self.progress.suspend(|| std::io::stdout().write_all(line.as_bytes()))?)
    }

    pub fn error(&self, cause: &Error) {
        self.progress.suspend(|| error(cause));
    }

    pub fn warning(&self, text: &str) {
        self.progress.suspend(|| warning(text));
    }
}

pub fn error(error: &Error) {
    let message = escape_lines(describe(error).trim_end());
    let _ = writeln!(anstream::stderr(), "{} {message}", paint(BAD.bold(), "error:"));
}

pub fn warning(text: &str) {
    let _ = writeln!(anstream::stderr(), "{} {text}", paint(WARN.bold(), "warning:"));
}

/// A remark that is no part of the result.
pub fn note(text: &str) {
    let _ = writeln!(anstream::stderr(), "{}", paint(DIM, text));
}

/// Makes room for a new run, if a person is looking.
pub fn clear_screen() {
    let mut stdout = std::io::stdout();
    if stdout.is_terminal() {
        let _ = stdout.write_all(b"\x1b[H\x1b[2J").and_then(|()| stdout.flush());
    }
}
