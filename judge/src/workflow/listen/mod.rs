//! Receives problems from the Competitive Companion browser extension.

mod http;
mod listener;
mod naming;

use std::net::SocketAddr;

use anyhow::{Error, Result};

use super::actions::ActionLog;
use super::receive::receive;
use crate::import::companion::Message;
use crate::problem::verdict::ExitStatus;
use crate::problem::workspace::Workspace;
use crate::util::files::IfExists;
use listener::Listener;
use naming::Namer;

/// What happens while we listen.
pub enum ListenEvent<'a> {
    Listening(&'a [SocketAddr]),
    /// A request was no problem from the extension, for this reason.
    Refused(&'a str),
    Received {
        name: &'a str,
        title: &'a str,
        log: &'a ActionLog,
    },
    /// The problem that was just received can be judged.
    Ready(&'a str),
    Failed(&'a Error),
}

type Tell<'a> = &'a dyn Fn(ListenEvent) -> Result<()>;

/// Receives `count` problems, or else as many as come before Ctrl-C.
pub fn run(
    workspace: &Workspace,
    port: Option<u16>,
    count: Option<usize>,
    tell: Tell,
) -> Result<ExitStatus> {
    let listener = Listener::start(port)?;
    tell(ListenEvent::Listening(&listener.addresses))?;
    let mut namer = Namer::default();
    let mut worst = ExitStatus::Passed;
    let mut received = 0;
    while count.is_none_or(|count| received < count) {
        let message = match listener.next()? {
            Ok(message) => message,
            Err(refusal) => {
                tell(ListenEvent::Refused(&refusal.cause))?;
                continue;
            }
        };
        received += 1;
        match take(workspace, &mut namer, &message, tell) {
            Ok(status) => worst = worst.max(status),
            // One problem's trouble must not cost the rest of the contest.
            Err(error) => {
                worst = ExitStatus::Unjudged;
                tell(ListenEvent::Failed(&error))?;
            }
        }
    }
    Ok(worst)
}

/// Names one problem, and makes its files.
fn take(
    workspace: &Workspace,
    namer: &mut Namer,
    message: &Message,
    tell: Tell,
) -> Result<ExitStatus> {
    let name = namer.name(workspace, message)?;
    let mut log = ActionLog::new();
    let status = receive(workspace, &name, message, IfExists::Refuse, &mut log);
    tell(ListenEvent::Received { name: &name, title: message.title(), log: &log })?;
    let status = status?;
    tell(ListenEvent::Ready(&name))?;
    Ok(status)
}
