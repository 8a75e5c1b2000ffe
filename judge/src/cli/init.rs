//! `judge init`.

use std::path::PathBuf;

use anyhow::Result;

use crate::problem::site::profile::Sites;
use crate::problem::verdict::ExitStatus;
use crate::report::actions;
use crate::report::console::{Console, Stream};
use crate::workflow::actions::ActionLog;
use crate::workflow::scaffold;

/// Make a workspace for your solutions, or add what an existing Cargo package lacks
#[derive(clap::Args)]
#[command(after_help = "Examples:
  judge init contests                a new folder
  judge init contests --for atcoder  with its edition, and proconio ready built
  judge init                         the current folder")]
pub struct Args {
    /// The folder [default: the current one]
    dir: Option<PathBuf>,
    /// Use this judge's edition and crates, and make it the default for `bundle`
    #[arg(long = "for", value_name = "JUDGE")]
    judge: Option<String>,
}

pub fn run(args: &Args) -> Result<ExitStatus> {
    let root = std::path::absolute(args.dir.as_deref().unwrap_or(".".as_ref()))?;
    let site = args.judge.as_ref().map(|name| Sites::load(&root)?.get(Some(&name.to_lowercase())));
    let site = site.transpose()?;
    let mut log = ActionLog::new();
    let console = Console::new(Stream::Stdout);
    if site.is_some() {
        console.status("building the judge's crates");
    }
    let result = scaffold::init(&root, site.as_ref(), &mut log);
    console.end_status();
    actions::print(&actions::log(&log))?;
    result?;
    actions::print(&actions::initialised(&log, &root, args.dir.as_deref()))?;
    Ok(ExitStatus::Passed)
}
