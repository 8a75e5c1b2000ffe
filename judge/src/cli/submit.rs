//! `judge submit`.

use anyhow::Result;

use super::bundle::Source;
use crate::problem::verdict::ExitStatus;
use crate::problem::workspace::Workspace;
use crate::report::console::{Console, Stream};
use crate::report::submit as report;
use crate::workflow::submit::{self, Handed, Submission};

/// Bundle a solution, copy it, and open the judge's submit page
#[derive(clap::Args)]
#[command(after_help = "Examples:
  judge submit    the problem that you are working on
  judge submit c  problem C of its contest

BROWSER chooses the browser. A `submit-command` in judges.toml takes the file instead.")]
pub struct Args {
    #[command(flatten)]
    source: Source,
}

pub fn run(Args { source }: &Args) -> Result<ExitStatus> {
    submit(source, &Workspace::find()?, &Console::new(Stream::Stdout), Submission::hand_over)
}

/// `hand_over` is [`Submission::hand_over`], with whatever the terminal needs around it.
pub fn submit(
    source: &Source,
    workspace: &Workspace,
    console: &Console,
    hand_over: impl FnOnce(Submission, &str) -> Result<Handed>,
) -> Result<ExitStatus> {
    let choice = source.choose(workspace)?;
    submit::withdraw(&workspace.place(&choice.name));
    source.bundle(workspace, &choice, &source.options(), console, |bundling, bundle| {
        let submission = Submission::write(bundling, &bundle.text)?;
        console.say(&report::places(&submission))?;
        let handed = hand_over(submission, &bundle.text)?;
        console.say(&report::handed(&choice.name, &handed, bundle, &bundling.site))
    })
}
