//! Makes a problem of each message that arrives.

use std::collections::HashMap;
use std::net::SocketAddr;

use anyhow::{Error, Result};
use judge_core::problem::latest::Latest;
use judge_core::problem::name::Names;
use judge_core::problem::short_names::precedes;
use judge_core::problem::site::page::Namer;
use judge_core::problem::verdict::ExitStatus;
use judge_core::problem::workspace::Workspace;
use judge_core::util::files::IfExists;
use judge_core::view::log::Log;

use super::editor::Editor;
use super::listener::Listener;
use crate::import::formats::companion::Message;
use crate::import::receive::receive;

/// What happens while we listen.
pub enum ListenEvent<'a> {
    Listening(&'a [SocketAddr]),
    /// A request was no problem from the extension, for this reason.
    Refused(&'a str),
    Received {
        name: &'a str,
        title: &'a str,
        log: &'a Log,
    },
    /// The problem that was just received can be judged.
    Ready(&'a str),
    Failed(&'a Error),
}

type Tell<'a> = &'a dyn Fn(ListenEvent) -> Result<()>;

/// Receives `count` problems, or else as many as come before Ctrl-C.
pub fn run(
    workspace: &Workspace,
    listener: &Listener,
    editor: Option<Editor>,
    count: Option<usize>,
    tell: Tell,
) -> Result<ExitStatus> {
    tell(ListenEvent::Listening(&listener.addresses))?;
    let mut arrivals = Arrivals { editor, ..Arrivals::default() };
    let mut worst = ExitStatus::Passed;
    // One problem's trouble must not cost the rest of the contest.
    let mut settle = |result: Result<ExitStatus>| {
        worst = worst.max(*result.as_ref().unwrap_or(&ExitStatus::Unjudged));
        result.map_or_else(|error| tell(ListenEvent::Failed(&error)), |_| Ok(()))
    };
    let mut received = 0;
    while count.is_none_or(|count| received < count) {
        match listener.next()? {
            Some(Ok(message)) => {
                received += 1;
                settle(arrivals.take(workspace, &message, tell))?;
            }
            Some(Err(refusal)) => tell(ListenEvent::Refused(&refusal.cause))?,
            None if arrivals.editor.as_ref().is_some_and(Editor::is_due) => {
                settle(arrivals.open(workspace))?
            }
            None => {}
        }
    }
    settle(arrivals.open(workspace))?;
    Ok(worst)
}

/// What is remembered from one message to the next.
#[derive(Default)]
struct Arrivals {
    namer: Namer,
    editor: Option<Editor>,
    /// The first problem of each contest, by the id of its batch.
    firsts: HashMap<String, String>,
}

impl Arrivals {
    /// Names one problem, and makes its files.
    fn take(&mut self, workspace: &Workspace, message: &Message, tell: Tell) -> Result<ExitStatus> {
        // Another listener may get the same message, and must see all of the problem or none.
        let latest = Latest::lock(workspace);
        let name =
            self.namer.name(workspace, &Names::of(workspace)?, message.url(), message.title());
        let name = name.unwrap_or_else(|| message.fingerprinted_name());
        let mut log = Log::default();
        let status = receive(workspace, &name, message, IfExists::Refuse, &mut log);
        let first = self.first_of_contest(message, &name);
        latest.choose(&first);
        drop(latest);

        tell(ListenEvent::Received { name: &name, title: message.title(), log: &log })?;
        let status = status?;
        tell(ListenEvent::Ready(&name))?;
        if let Some(editor) = &mut self.editor {
            editor.offer(workspace, message.batch(), first)?;
        }
        Ok(status)
    }

    /// Opens the problem that is waiting for the editor, if one is.
    fn open(&mut self, workspace: &Workspace) -> Result<ExitStatus> {
        if let Some(editor) = &mut self.editor {
            editor.open(workspace)?;
        }
        Ok(ExitStatus::Passed)
    }

    /// The problem with the earliest letter so far, or where there are none, the first to come.
    fn first_of_contest(&mut self, message: &Message, name: &str) -> String {
        let Some(batch) = message.batch() else { return name.to_owned() };
        let first = self.firsts.entry(batch.to_owned()).or_insert_with(|| name.to_owned());
        if precedes(name, first) {
            *first = name.to_owned();
        }
        first.clone()
    }
}
