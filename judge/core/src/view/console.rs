//! Prints text, under a line of progress if stderr is a terminal.

use std::io::Write;
use std::sync::Arc;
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

/// A part of a screen, which takes all that a command would have printed.
pub trait Pane: Send + Sync {
    fn append(&self, text: &str);
    fn status(&self, message: Option<String>);
}

/// One stream for results, and a line of progress that keeps out of their way.
#[derive(Clone)]
pub struct Console {
    stream: Stream,
    progress: ProgressBar,
    pane: Option<Arc<dyn Pane>>,
}

impl Console {
    pub fn new(stream: Stream) -> Self {
        let progress = ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear);
        if !progress.is_hidden() {
            progress
                .set_style(ProgressStyle::with_template("{spinner} {wide_msg}").expect("valid"));
            progress.enable_steady_tick(Duration::from_millis(100));
        }
        Self { stream, progress, pane: None }
    }

    /// One that prints nothing itself.
    pub fn in_pane(pane: impl Pane + 'static) -> Self {
        Self { stream: Stream::Stdout, progress: ProgressBar::hidden(), pane: Some(Arc::new(pane)) }
    }

    /// Says what is going on, until something else is.
    pub fn status(&self, message: impl Into<String>) {
        if let Some(pane) = &self.pane {
            pane.status(Some(message.into()));
        } else if !self.progress.is_hidden() {
            self.progress.set_message(message.into());
        }
    }

    pub fn end_status(&self) {
        match &self.pane {
            Some(pane) => pane.status(None),
            None => self.progress.finish_and_clear(),
        }
    }

    pub fn say(&self, text: &str) -> Result<()> {
        if let Some(pane) = &self.pane {
            pane.append(text);
            return Ok(());
        }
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
        self.remark(&error_text(cause));
    }

    pub fn warning(&self, text: &str) {
        self.remark(&warning_text(text));
    }

    pub(crate) fn note(&self, text: &str) {
        self.remark(&(paint(DIM, text) + "\n"));
    }

    fn remark(&self, text: &str) {
        match &self.pane {
            Some(pane) => pane.append(text),
            None => self.progress.suspend(|| remark(text)),
        }
    }
}

/// Writes to stdout, with no line of progress to mind.
pub fn print(text: &str) -> Result<()> {
    Ok(anstream::stdout().write_all(text.as_bytes())?)
}

pub fn error(error: &Error) {
    remark(&error_text(error));
}

pub fn warning(text: &str) {
    remark(&warning_text(text));
}

pub fn error_text(error: &Error) -> String {
    format!("{} {}\n", paint(BAD.bold(), "error:"), escape_lines(describe(error).trim_end()))
}

pub fn warning_text(text: &str) -> String {
    format!("{} {text}\n", paint(WARN.bold(), "warning:"))
}

fn remark(text: &str) {
    let _ = anstream::stderr().write_all(text.as_bytes());
}

/// A remark that is no part of the result.
pub fn note(text: &str) {
    remark(&(paint(DIM, text) + "\n"));
}
