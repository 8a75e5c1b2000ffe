//! Gathers what calls for another run, from whichever thread learns of it.

use std::collections::{BTreeSet, HashMap};
use std::mem;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use super::patrol::{Change, Stamp};
use crate::process::interrupt;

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

/// What has come in since the last run began.
#[derive(Default)]
pub struct News {
    pub changed: BTreeSet<PathBuf>,
    pub requests: Vec<Request>,
}

/// Whatever is put in cuts the work in hand short.
#[derive(Clone, Default)]
pub struct Inbox(Arc<Mutex<Contents>>);

#[derive(Default)]
struct Contents {
    news: News,
    /// Changes at or below these paths do not count.
    ignored: Vec<PathBuf>,
    /// Several patrols may come upon the same save.
    reported: HashMap<PathBuf, Option<Stamp>>,
}

impl Inbox {
    pub fn request(&self, request: Request) {
        let mut contents = self.0.lock().unwrap();
        contents.news.requests.push(request);
        interrupt::cut_short();
    }

    pub(super) fn report(&self, (path, stamp): Change) {
        let mut contents = self.0.lock().unwrap();
        let is_known = contents.reported.insert(path.clone(), stamp) == Some(stamp);
        if !is_known && !contents.ignored.iter().any(|ignored| path.starts_with(ignored)) {
            contents.news.changed.insert(path);
            interrupt::cut_short();
        }
    }

    /// Sets the paths to ignore, and returns the earlier ones.
    pub(super) fn ignore(&self, paths: Vec<PathBuf>) -> Vec<PathBuf> {
        mem::replace(&mut self.0.lock().unwrap().ignored, paths)
    }

    /// Empties it, and lets work go on.
    pub(super) fn take(&self) -> News {
        let mut contents = self.0.lock().unwrap();
        interrupt::resume();
        mem::take(&mut contents.news)
    }
}
