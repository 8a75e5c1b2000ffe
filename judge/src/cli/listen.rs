//! `judge listen`.

use std::num::NonZeroUsize;

use anyhow::Result;

use crate::import::companion::Message;
use crate::problem::verdict::ExitStatus;
use crate::problem::workspace::Workspace;
use crate::process::interrupt;
use crate::report::{actions, console};
use crate::workflow::actions::ActionLog;
use crate::workflow::listen::{Listener, Namer};
use crate::workflow::receive;

/// Receive problems and contests from the Competitive Companion browser extension
#[derive(clap::Args)]
#[command(after_help = "Examples:
  judge listen            until Ctrl-C
  judge listen --count 1  one problem")]
pub struct Args {
    /// The port, or 0 for any [default: the first of the extension's that is free]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Stop after this many problems
    #[arg(long, value_name = "N")]
    count: Option<NonZeroUsize>,
}

pub fn run(args: &Args) -> Result<ExitStatus> {
    interrupt::catch();
    let workspace = Workspace::find()?;
    let listener = Listener::start(args.port)?;
    actions::print(&actions::listening(&listener.addresses))?;

    let mut namer = Namer::default();
    let mut status = ExitStatus::Passed;
    let mut received = 0;
    while args.count.is_none_or(|count| received < count.get()) {
        match listener.next()? {
            Ok(message) => {
                received += 1;
                // One problem's trouble must not cost the rest of the contest.
                let result = receive(&workspace, &mut namer, &message).inspect_err(console::error);
                status = status.max(result.unwrap_or(ExitStatus::Unjudged));
            }
            Err(refusal) => actions::print(&actions::refused(&refusal.cause))?,
        }
    }
    Ok(status)
}

fn receive(workspace: &Workspace, namer: &mut Namer, message: &Message) -> Result<ExitStatus> {
    let name = namer.name(workspace, message)?;
    let mut log = ActionLog::new();
    let status = receive::receive(workspace, &name, message, false, &mut log);
    let next = if status.is_ok() { actions::next("test", &name) } else { String::new() };
    actions::print(&(actions::received(&name, message.title()) + &actions::log(&log) + &next))?;
    status
}
