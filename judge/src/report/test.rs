//! Chooses the report of a run of `test`, and says what happens between the runs of `watch`.

use std::path::Path;

use anyhow::Error;

use super::console::{self, Console, Stream};
use super::json::JsonReport;
use super::terminal::TextReport;
use super::view::View;
use crate::util::shell::command;
use crate::util::text::show;
use crate::workflow::test::Observer;
use crate::workflow::watch::WatchObserver;

/// Who reads the results.
pub enum Format {
    Text(View),
    Json(View),
}

impl WatchObserver for Format {
    fn starting(&self) {
        if let Self::Text(_) = self {
            console::clear_screen();
        }
    }

    fn run_observer(&self) -> Box<dyn Observer> {
        match self {
            Self::Text(view) => {
                Box::new(TextReport::new(Console::new(Stream::Stdout), view.clone()))
            }
            Self::Json(view) => {
                Box::new(JsonReport { console: Console::new(Stream::Stderr), view: view.clone() })
            }
        }
    }

    fn cannot_run(&self, error: &Error) {
        console::error(error);
    }

    fn waiting(&self) {
        console::note("watching for changes; Ctrl-C to stop");
    }
}

/// The warning for a problem's own solution that is to be judged on all the others too.
pub fn misplaced_solution(file: &Path, problem: &str) -> String {
    let command = command("test", [problem]);
    format!("judging {} on every problem; for its own, run `{command}`", show(file))
}
