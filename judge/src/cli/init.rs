//! `judge init`.

use std::path::PathBuf;

use anyhow::Result;

use crate::evaluate::verdict::ExitStatus;
use crate::report::actions;
use crate::workflow::actions::ActionLog;
use crate::workflow::scaffold;

/// Make a workspace for your solutions, or add what an existing Cargo package lacks
#[derive(clap::Args)]
#[command(after_help = "Examples:
  judge init contests  a new folder
  judge init           the current one")]
pub struct Args {
    /// The folder [default: the current one]
    dir: Option<PathBuf>,
}

pub fn run(args: &Args) -> Result<ExitStatus> {
    let root = std::path::absolute(args.dir.as_deref().unwrap_or(".".as_ref()))?;
    let mut log = ActionLog::new();
    scaffold::init(&root, &mut log)?;
    actions::print(&actions::initialised(&log, &root, args.dir.as_deref()))?;
    Ok(ExitStatus::Passed)
}
