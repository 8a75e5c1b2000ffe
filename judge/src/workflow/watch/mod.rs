//! Judges again whenever the files behind a run change.

mod contest;
mod files;
mod inbox;
mod patrol;

use std::path;

use anyhow::{Error, Result};

use super::selection::Selection;
use super::test::{Failures, Observer, TestCommand};
use crate::problem::short_names::{LATEST, is_shifting};
use crate::problem::verdict::ExitStatus;
use crate::process::interrupt::{self, Interrupted};
use files::Interest;

pub use contest::{Contest, Entry};
pub use files::Watch;
pub use inbox::{Inbox, News, Request};

/// Is told what `watch` does between its runs.
pub trait WatchObserver {
    fn starting(&self);
    /// A fresh observer for one run.
    fn run_observer(&self) -> Box<dyn Observer>;
    /// The problems could not be read just now.
    fn cannot_run(&self, error: &Error);
    fn waiting(&self);
}

/// Makes one run after another. Ends only with Ctrl-C, or when nobody reads the output any more.
pub fn run(
    command: &TestCommand,
    mut watch: Watch,
    observer: &dyn WatchObserver,
) -> Result<ExitStatus> {
    let selection = &command.selection;
    // A mistyped name is an error now, while later it may be a file that is being renamed.
    let mut named = Vec::new();
    for word in selection.problems.iter().filter(|word| !is_shifting(word)) {
        named.push(selection.workspace.resolve(word)?);
    }
    let mut failures = Failures::default();
    loop {
        watch.follow(interest(selection, &named));
        observer.starting();
        match selection.test_sets() {
            Ok(sets) => {
                // A save interrupts a run, and the next one starts at once.
                if let Err(error) = command.run(&sets, &mut failures, &mut *observer.run_observer())
                    && !error.is::<Interrupted>()
                {
                    return Err(error);
                }
            }
            Err(error) => observer.cannot_run(&error),
        }
        if interrupt::check().is_ok() {
            observer.waiting();
        }
        watch.wait()?;
    }
}

/// The files that matter to a selection, of whose problems these are `named` outright.
fn interest(selection: &Selection, named: &[String]) -> Interest {
    let workspace = &selection.workspace;
    let mut contest = Contest::new(workspace);
    let mut interest = Interest::default();
    if selection.problems == [LATEST] && contest.update().is_ok() {
        interest = contest.interest();
    } else {
        let is_closed = !named.is_empty() && named.len() == selection.problems.len();
        for name in workspace.problems().unwrap_or_default() {
            if is_closed && !named.contains(&name) {
                interest.ignored.push(workspace.default_source(&name));
            } else if !named.contains(&name) {
                interest.add_problem(workspace, &name);
            }
        }
        for name in named {
            interest.present.extend(workspace.source(name));
            interest.add_problem(workspace, name);
        }
        if !is_closed {
            // Any problem may come, and be one that a glob means.
            interest.problems =
                ["problems", "testdata"].map(|name| workspace.root.join(name)).into();
        }
    }
    interest.present.extend(selection.solution.named_files().iter().flat_map(path::absolute));
    interest.problems.extend(selection.folder.iter().flat_map(path::absolute));
    interest
}
