//! `judge listen`: receives problems from the Competitive Companion browser extension.

mod arrivals;
mod editor;
mod http;
mod listener;
mod report;

use std::num::NonZeroUsize;
use std::thread;

use anyhow::Result;
use judge_core::problem::verdict::ExitStatus;
use judge_core::problem::workspace::Workspace;
use judge_core::process::interrupt;

use editor::Editor;
use listener::Listener;

pub use arrivals::ListenEvent;
pub use report::in_brief;

/// Receive problems and contests from the Competitive Companion browser extension
#[derive(clap::Args)]
#[command(after_help = "Examples:
  judge listen              until Ctrl-C
  judge listen --count 1    one problem
  judge listen --open code  open each contest's first problem in VS Code")]
pub struct Args {
    #[command(flatten)]
    reception: Reception,
    /// Stop after this many problems
    #[arg(long, value_name = "N")]
    count: Option<NonZeroUsize>,
}

// The flags that `watch --listen` shares.
#[derive(clap::Args)]
pub struct Reception {
    /// The port, or 0 for any [default: the first of the extension's that is free]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Run COMMAND FILE on the solution of each batch's first problem
    #[arg(long, value_name = "COMMAND")]
    pub open: Option<String>,
}

impl Reception {
    /// Receives problems on a thread of its own, until Ctrl-C.
    pub fn spawn(
        &self,
        workspace: Workspace,
        tell: impl Fn(ListenEvent) -> Result<()> + Send + 'static,
    ) -> Result<()> {
        let (listener, editor) = self.start()?;
        thread::spawn(move || arrivals::run(&workspace, &listener, editor, None, &tell));
        Ok(())
    }

    fn start(&self) -> Result<(Listener, Option<Editor>)> {
        let editor = self.open.as_deref().map(Editor::new).transpose()?;
        Ok((Listener::start(self.port)?, editor))
    }
}

pub fn run(args: &Args) -> Result<ExitStatus> {
    interrupt::catch();
    let workspace = Workspace::find()?;
    let (listener, editor) = args.reception.start()?;
    arrivals::run(&workspace, &listener, editor, args.count.map(usize::from), &report::tell)
}
