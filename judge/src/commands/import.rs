//! `judge import`.

use std::path::PathBuf;

use anyhow::Result;

use crate::import;
use crate::process::interrupt;
use crate::report::Receipt;
use crate::scaffold::name::Names;
use crate::verdict::Standing;
use crate::workspace::Workspace;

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

pub fn run(args: &Args) -> Result<Standing> {
    interrupt::catch();
    let workspace = Workspace::find()?;
    let name = match workspace.resolve(&args.problem) {
        Ok(name) => name,
        Err(_) => Names::of(&workspace)?.admit(&args.problem).map(|()| args.problem.clone())?,
    };
    let mut receipt = Receipt::default();
    let standing = import::path(&workspace, &name, &args.path, args.force, &mut receipt);
    if standing.is_ok() {
        receipt.next("test", &name);
    }
    receipt.print()?;
    standing
}
