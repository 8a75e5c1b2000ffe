//! `judge listen`.

use std::num::NonZeroUsize;

use anyhow::Result;

use crate::problem::verdict::ExitStatus;
use crate::problem::workspace::Workspace;
use crate::process::interrupt;
use crate::report::actions;
use crate::workflow::listen;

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
    listen::run(&Workspace::find()?, args.port, args.count.map(usize::from), &actions::tell)
}
