//! All that travels to the loop, and the jobs that it hands out.

use std::path::PathBuf;
use std::sync::mpsc::Sender;

use judge_core::problem::verdict::ExitStatus;
use judge_spec::Bound;

use super::screen::{Body, Form};
use super::terminal::Input;

pub enum Event {
    Saved(Vec<Change>),
    Input(Input),
    /// A problem has come from the browser.
    Arrived,
    /// Some lines from the listener, or from a job whose own saves would cut it short.
    Notice(String),
    Job(Update),
    /// The job has a proven bundle to hand over, or an editor to run. It waits to be told to go ahead.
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
#[derive(Clone, Debug, PartialEq)]
pub enum Request {
    Judge,
    ToggleDebug,
    /// Go this many problems to the right.
    Step(isize),
    /// For the problem on the screen.
    Errand(Errand),
    /// For the problem whose form was filled in, wherever `@` has gone since.
    FromForm(String, Errand),
    Quit,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Job {
    /// Judge `@`, after making it mean the problem to `go_to`.
    Judge {
        go_to: Option<String>,
        is_debug: bool,
    },
    Errand {
        problem: String,
        errand: Errand,
    },
}

/// Work on one problem that a key asks for.
#[derive(Clone, Debug, PartialEq)]
pub enum Errand {
    Stress,
    Submit {
        is_confirmed: bool,
    },
    /// Read the statement from the clipboard.
    Paste {
        is_confirmed: bool,
    },
    /// Fetch the draft, for its bounds to be typed.
    OpenForm,
    SetBounds(Vec<Bound>),
    EditSpec,
}

/// An errand that waits for a yes.
pub struct Question {
    pub text: String,
    pub errand: Errand,
}

impl Job {
    pub fn errand(&self) -> Option<&Errand> {
        if let Self::Errand { errand, .. } = self { Some(errand) } else { None }
    }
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
    Question(Question),
    Form(Form),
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
