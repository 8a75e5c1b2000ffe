//! All that travels to the loop, and the jobs that it hands out.

use std::path::PathBuf;
use std::sync::mpsc::Sender;

use judge_core::problem::verdict::ExitStatus;

use super::screen::Body;
use super::terminal::Input;

pub enum Event {
    Saved(Vec<Change>),
    Input(Input),
    /// A problem has come from the browser.
    Arrived,
    /// A line from the listener.
    Notice(String),
    Job(Update),
    /// The job has a proven bundle. It hands that over only if it is told to go ahead.
    HandOver {
        needs_terminal: bool,
        go_ahead: Sender<()>,
    },
}

/// A file that was saved or removed.
#[derive(Debug, PartialEq)]
pub struct Change {
    pub path: PathBuf,
    pub is_new: bool,
}

/// What the user asks for with a key.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Request {
    Judge,
    ToggleDebug,
    /// Go this many problems to the right.
    Step(isize),
    Stress,
    Submit {
        is_confirmed: bool,
    },
    Quit,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Job {
    /// Judge `@`, after making it mean the problem to `go_to`.
    Judge {
        go_to: Option<String>,
        is_debug: bool,
    },
    Stress {
        problem: String,
    },
    Submit {
        problem: String,
        is_confirmed: bool,
    },
}

/// What the running job has to tell. Its last is always `Finished`.
pub enum Update {
    /// What `@` means, and the problems around that. Both are empty if there is no problem yet.
    Contest {
        present: String,
        problems: Vec<String>,
    },
    /// A build read these files.
    Read(Vec<PathBuf>),
    Status(Option<String>),
    /// What the command would have printed.
    Printed(String),
    Body(Body),
    /// This `submit-command` waits for a yes.
    Question(String),
    Finished(ExitStatus),
}

impl Event {
    /// Whether it may come by the thousand, and can wait for the next frame.
    pub fn is_progress(&self) -> bool {
        matches!(
            self,
            Self::Job(Update::Read(_) | Update::Status(_) | Update::Printed(_) | Update::Body(_))
        )
    }
}
