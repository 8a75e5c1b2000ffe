//! `judge init`.

use std::path::PathBuf;

use anyhow::Result;

use crate::report::Receipt;
use crate::scaffold::package;
use crate::text::{quote, show};
use crate::verdict::Standing;

/// Make a workspace for your solutions, or add what an existing Cargo package lacks
#[derive(clap::Args)]
#[command(after_help = "Examples:
  judge init contests  a new folder
  judge init           the current one")]
pub struct Args {
    /// The folder [default: the current one]
    dir: Option<PathBuf>,
}

pub fn run(args: &Args) -> Result<Standing> {
    let root = std::path::absolute(args.dir.as_deref().unwrap_or(".".as_ref()))?;
    let mut receipt = Receipt::default();
    package::init(&root, &mut receipt)?;
    if receipt.is_empty() {
        receipt.line("kept", format_args!("{}: nothing is missing", show(&root)));
    }
    if let Some(dir) = &args.dir {
        receipt.line("next", format_args!("cd {}", quote(&dir.to_string_lossy())));
    }
    receipt.line("next", "judge new PROBLEM, or judge listen");
    receipt.print()?;
    Ok(Standing::Passed)
}
