//! `judge watch`: one loop over one channel.
//!
//! Saves, keys, arrivals and the results of jobs each come from a thread of their own, as an
//! [`Event`]. The loop gives them to the [`State`], starts or cancels the job that this calls for,
//! and paints. Only one job runs at a time, and a stale one is ended through the `Cancel` token in
//! its workspace. Builds tell of every file that they read, and a problem's mark lasts until one of
//! those changes. Advice that names a command goes through `shell::advice`, which gives the key
//! instead while `watch` has the terminal.

mod errands;
mod event;
mod jobs;
mod judging;
mod marks;
mod screen;
mod state;
mod stored_marks;
mod terminal;
mod watcher;

use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use anyhow::Result;
use judge_core::problem::verdict::ExitStatus;
use judge_core::problem::workspace::Workspace;
use judge_core::process::interrupt::{self, Interrupted};
use judge_core::util::shell;
use judge_core::view::console;

use crate::flags::Debug;
use crate::import::listen::{self, ListenEvent, Reception};
use event::{Event, Request, Update};
use jobs::Worker;
use screen::Notice;
use state::State;
use terminal::{FullScreen, Input};

/// How often progress is painted, and how soon a signal is noticed.
const FRAME: Duration = Duration::from_millis(50);
/// How long a notice stays on the screen.
const NOTICE_TIME: Duration = Duration::from_secs(60);

/// One screen for a contest: judge whichever solution you save, and say if it can be submitted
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
    let (sender, events) = mpsc::channel();
    let has_screen = terminal::is_interactive();
    if has_screen {
        shell::use_keys();
    }
    if args.listen {
        receive_problems(&args.reception, &workspace, sender.clone())?;
    }
    let watch = Watch {
        state: State::new(&workspace.root, args.debug.debug),
        events,
        has_screen,
        terminal: None,
        worker: Worker::new(workspace, sender.clone(), args.listen, args.reception.open.clone()),
        sender,
    };
    watch.run()
}

fn receive_problems(
    reception: &Reception,
    workspace: &Workspace,
    sender: Sender<Event>,
) -> Result<()> {
    reception.spawn(workspace.clone(), move |event| {
        if let ListenEvent::Ready(_) = event {
            sender.send(Event::Arrived)?;
        }
        let has_failed = matches!(event, ListenEvent::Failed(_) | ListenEvent::Refused(_));
        if let Some(line) = listen::in_brief(event) {
            sender.send(if has_failed { Event::Notice(line) } else { Event::News(line) })?;
        }
        Ok(())
    })
}

/// The fields are dropped in order: the terminal is restored, and then the job is waited for.
struct Watch {
    state: State,
    events: Receiver<Event>,
    /// Without one, each report is printed below the last.
    has_screen: bool,
    /// `None` too while another program has it.
    terminal: Option<FullScreen>,
    worker: Worker,
    sender: Sender<Event>,
}

impl Watch {
    /// Ends with `q` or Ctrl-C, or when nobody is there any more.
    fn run(mut self) -> Result<ExitStatus> {
        self.take_terminal()?;
        let mut next_frame = Instant::now();
        loop {
            interrupt::check()?;
            if self.state.is_job_stale() {
                self.worker.cancel();
            } else if let Some(job) = self.state.next_job() {
                self.worker.start(job);
            }
            if Instant::now() >= next_frame {
                self.paint()?;
                next_frame = Instant::now() + FRAME;
            }
            let patience = next_frame.saturating_duration_since(Instant::now());
            let Ok(event) = self.events.recv_timeout(patience) else { continue };
            if !event.is_progress() {
                next_frame = Instant::now();
            }
            self.handle(event)?;
            if self.state.is_quitting {
                return Ok(ExitStatus::Passed);
            }
        }
    }

    fn handle(&mut self, event: Event) -> Result<()> {
        if !self.has_screen {
            self.print(&event)?;
        }
        match event {
            Event::Saved(changes) => self.state.saved(&changes),
            // `@` has moved, even if the problem brought no new file.
            Event::Arrived => self.state.request(Request::Judge),
            Event::News(line) => self.state.screen.news.push(Notice::new(line)),
            Event::Notice(line) => self.state.screen.notify(line),
            Event::Input(Input::Pasted(text)) => self.state.paste(&text, terminal::size()),
            Event::Input(Input::Key(key)) => self.state.press(key, terminal::size()),
            Event::Input(Input::Disturbed) => self.terminal.iter_mut().for_each(FullScreen::forget),
            Event::Input(Input::Suspend) => {
                self.terminal = None;
                terminal::suspend();
                self.take_terminal()?;
                // The times of a job that was stopped with us mean nothing.
                self.state.request(Request::Judge);
            }
            Event::HandOver { needs_terminal, go_ahead } => {
                if self.state.commit() {
                    self.terminal.take_if(|_| needs_terminal);
                    go_ahead.send(())?;
                }
            }
            Event::Job(update) => {
                if let Update::Finished = update {
                    self.take_terminal()?;
                }
                self.state.update(update);
            }
        }
        Ok(())
    }

    fn take_terminal(&mut self) -> Result<()> {
        if self.has_screen && self.terminal.is_none() {
            let sender = self.sender.clone();
            self.terminal =
                Some(FullScreen::enter(move |input| drop(sender.send(Event::Input(input))))?);
        }
        Ok(())
    }

    fn paint(&mut self) -> Result<()> {
        for notices in [&mut self.state.screen.notices, &mut self.state.screen.news] {
            notices.retain(|notice| notice.since.elapsed() < NOTICE_TIME);
        }
        let Some(terminal) = &mut self.terminal else { return Ok(()) };
        // The terminal may close with no signal to us, as under `setsid`.
        if !terminal::is_interactive() {
            return Err(Interrupted.into());
        }
        Ok(terminal.paint(self.state.screen.draw(terminal::size()))?)
    }

    /// What stands in for the screen.
    fn print(&self, event: &Event) -> Result<()> {
        match event {
            Event::News(line) | Event::Notice(line) => console::print(line)?,
            _ if self.state.is_job_stale() => {}
            Event::Job(Update::Printed(text)) => console::print(text)?,
            Event::Job(Update::Finished) => {
                if let Some(checks) = &self.state.screen.checks {
                    console::print(&(checks.line() + "\n"))?;
                }
                console::note("watching for changes; Ctrl-C to stop")
            }
            _ => {}
        }
        Ok(())
    }
}
