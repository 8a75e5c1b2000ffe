//! `judge listen`.

use std::num::NonZeroUsize;

use anyhow::Result;

use crate::problem::verdict::ExitStatus;
use crate::problem::workspace::Workspace;
use crate::process::interrupt;
use crate::report::actions;
use crate::workflow::listen::{self, Editor, Listener};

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
    open: Option<String>,
}

impl Reception {
    pub fn start(&self) -> Result<(Listener, Option<Editor>)> {
        let editor = self.open.as_deref().map(Editor::new).transpose()?;
        Ok((Listener::start(self.port)?, editor))
    }
}

pub fn run(args: &Args) -> Result<ExitStatus> {
    interrupt::catch();
    let workspace = Workspace::find()?;
    let (listener, editor) = args.reception.start()?;
    listen::run(&workspace, &listener, editor, args.count.map(usize::from), &actions::tell)
}
