//! `judge verify`.

use anyhow::Result;

use super::options::Jobs;
use crate::problem::verdict::ExitStatus;
use crate::problem::workspace::Workspace;
use crate::process::interrupt;
use crate::report::console::{Console, Stream};
use crate::report::verify as report;
use crate::workflow::verify;

/// Test the tests: with the validator, the reference, and solutions with expected verdicts
#[derive(clap::Args)]
#[command(after_help = "Example:\n  judge verify dice_roll")]
pub struct Args {
    /// The problems to verify [default: all]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    #[command(flatten)]
    jobs: Jobs,
}

pub fn run(args: &Args) -> Result<ExitStatus> {
    interrupt::catch();
    let workspace = Workspace::find()?;
    let console = Console::new(Stream::Stdout);
    verify::run(&workspace, &args.problems, args.jobs.count(), &|event| {
        report::tell(&console, event)
    })
}
