//! `judge watch`.

mod session;

use std::thread;

use anyhow::Result;

use super::listen::Reception;
use super::options::Debug;
use super::test;
use crate::problem::short_names::LATEST;
use crate::problem::verdict::ExitStatus;
use crate::problem::workspace::Workspace;
use crate::process::{interrupt, terminal};
use crate::report::actions;
use crate::report::screen::Display;
use crate::workflow::listen::{self, Editor, ListenEvent, Listener};
use crate::workflow::watch::{self, Inbox, Request, Watch};
use session::Session;

/// One screen for a contest: judge whichever solution you save
#[derive(clap::Args)]
#[command(after_help = "Examples:
  judge watch --listen              leave it beside your editor for the whole contest
  judge watch --listen --open code  open the first problem in VS Code too",
    mut_arg("port", |arg| arg.requires("listen")),
    mut_arg("open", |arg| arg.requires("listen")))]
pub struct Args {
    /// Also receive problems from the Competitive Companion browser extension
    #[arg(long)]
    listen: bool,
    #[command(flatten)]
    reception: Reception,
    #[command(flatten)]
    debug: Debug,
}

pub fn run(args: &Args) -> Result<ExitStatus> {
    interrupt::catch();
    let workspace = Workspace::find()?;
    let reception = if args.listen { Some(args.reception.start()?) } else { None };
    let watch = Watch::start(&workspace);
    if !terminal::is_interactive() {
        if let Some(reception) = reception {
            receive(&workspace, reception, watch.inbox.clone(), |line| drop(actions::print(&line)));
        }
        let test = test::Args::of(LATEST, args.debug);
        return watch::run(&test.command()?, watch, &test.format());
    }

    let display = Display::open(watch.inbox.clone())?;
    if let Some(reception) = reception {
        let display = display.clone();
        receive(&workspace, reception, watch.inbox.clone(), move |line| display.notify(line));
    }
    let result = Session::new(workspace, watch, &display, args).run();
    display.close();
    result
}

/// Receives problems on a thread of its own, and says a line about each.
fn receive(
    workspace: &Workspace,
    (listener, editor): (Listener, Option<Editor>),
    inbox: Inbox,
    say: impl Fn(String) + Send + 'static,
) {
    let workspace = workspace.clone();
    let tell = move |event: ListenEvent| {
        // `@` has moved, even if the problem brought no new file.
        if matches!(event, ListenEvent::Ready(_)) {
            inbox.request(Request::Judge);
        }
        actions::in_brief(event).into_iter().for_each(&say);
        Ok(())
    };
    thread::spawn(move || {
        // Its own files count as saves.
        interrupt::ignore_cuts();
        listen::run(&workspace, &listener, editor, None, &tell)
    });
}
