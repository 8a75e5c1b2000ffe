//! `judge import`.

use std::path::PathBuf;

use anyhow::Result;

use crate::evaluate::verdict::ExitStatus;
use crate::problem::name::Names;
use crate::problem::workspace::Workspace;
use crate::process::interrupt;
use crate::report::actions;
use crate::workflow::actions::ActionLog;
use crate::workflow::import::Import;

/// Import cases from a folder, a zip, or a Competitive Companion or CPH file
#[derive(clap::Args)]
#[command(after_help = "Examples:
  judge import cses1068 tests.zip      the layout is recognised
  judge import hello packages/hello/   a Kattis or Polygon package")]
pub struct Args {
    /// The problem; a new one is started if need be
    problem: String,
    /// A folder, a zip, or a JSON file
    path: PathBuf,
    /// Replace a different case that has the same name or the same input
    #[arg(long)]
    force: bool,
}

pub fn run(args: &Args) -> Result<ExitStatus> {
    interrupt::catch();
    let workspace = Workspace::find()?;
    let name = match workspace.resolve_exact(&args.problem) {
        Ok(name) => name,
        Err(_) => Names::of(&workspace)?.check(&args.problem).map(|()| args.problem.clone())?,
    };
    let mut log = ActionLog::new();
    let status = Import { workspace: &workspace, problem: &name, force: args.force, log: &mut log }
        .path(&args.path);
    actions::print(&actions::log(&log))?;
    if status.is_ok() {
        actions::print(&actions::next("test", &name))?;
    }
    status
}
