//! `judge watch`.

use anyhow::Result;

use super::options::Debug;
use super::test;
use crate::problem::verdict::ExitStatus;

/// Judge whichever solution was saved last, again on every save
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  judge watch  leave it beside your editor for the whole contest"
)]
pub struct Args {
    #[command(flatten)]
    debug: Debug,
}

pub fn run(args: &Args) -> Result<ExitStatus> {
    test::run(&test::Args::following_latest(args.debug))
}
