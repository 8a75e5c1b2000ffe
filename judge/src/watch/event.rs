//! All that travels to the loop, and the jobs that it hands out.

use std::path::PathBuf;
use std::sync::mpsc::Sender;

use judge_core::problem::case::Case;
use judge_core::problem::verdict::Verdict;
use judge_core::view::remedy::Remedy;
use judge_spec::Bound;

use super::marks::Earned;
use super::screen::{Body, BoundsForm};
use super::terminal::Input;
use crate::stress::checks::Checks;

pub enum Event {
    Saved(Vec<Change>),
    Input(Input),
    /// A problem has come from the browser.
    Arrived,
    /// A line on what the listener does. It is shown only where there is room to spare.
    News(String),
    /// Some lines that outlast their job, whose own saves may cut it short.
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
        skips_tests: bool,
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
    Apply(Offer),
    /// Drop the find that is saved under this name, or else the undecided one.
    Drop(Option<String>),
    KeepAsReference {
        is_confirmed: bool,
    },
    AddCase {
        input: String,
        answer: String,
    },
}

/// A remedy on the screen, and the result that it is for.
#[derive(Clone, Debug, PartialEq)]
pub struct Offer {
    pub remedy: Remedy,
    pub case: Case,
    /// What that is if the doubt is settled against the solution.
    pub verdict: Verdict,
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
        problems: Vec<Listed>,
    },
    /// How the present problem has done so far.
    Checks(Checks),
    /// A build read these files.
    Read(Vec<PathBuf>),
    Status(Option<String>),
    /// What the command would have printed.
    Printed(String),
    Body(Box<Body>),
    Question(Question),
    Form(BoundsForm),
    Finished,
}

/// One problem of the contest.
#[derive(Default)]
pub struct Listed {
    pub name: String,
    pub is_submitted: bool,
    /// The mark that it had before `watch` was started, if that still holds.
    pub earlier: Option<Earned>,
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
