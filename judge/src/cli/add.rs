//! `judge add`.

use std::path::PathBuf;

use anyhow::Result;

use super::options::{Which, if_exists};
use crate::problem::verdict::ExitStatus;
use crate::problem::workspace::Workspace;
use crate::process::interrupt;
use crate::report::actions;
use crate::report::console::{self, Console, Stream};
use crate::report::terminal::TextReport;
use crate::report::view::{Rerun, View};
use crate::workflow::add::Addition;
use crate::workflow::test_set::{Options, TestSet};

/// Add a case from files, a pipe or a paste, and judge it
#[derive(clap::Args)]
#[command(after_help = "Examples:
  judge add abc300_a                    paste the input, then the answer
  judge add abc300_a -i 1.txt -o 2.txt  from files
  echo 3 4 | judge add abc300_a         the reference gives the answer
  judge add abc300_a custom-1 --accept  the solution gives a case its answer")]
pub struct Args {
    /// The problem to add it to
    problem: String,
    /// The name of the case [default: the next free custom-N]
    name: Option<String>,
    /// Read the input from this file, and not from stdin
    #[arg(long, short, value_name = "FILE")]
    input: Option<PathBuf>,
    /// Read the answer from this file, or from stdin if it is `-`
    #[arg(long, short, value_name = "FILE", conflicts_with = "accept")]
    output: Option<PathBuf>,
    /// Record what the solution prints as the answer
    #[arg(long)]
    accept: bool,
    /// Replace the case of this name
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    which: Which,
}

pub fn run(args: &Args) -> Result<ExitStatus> {
    let workspace = Workspace::find()?;
    let problem = workspace.resolve_exact(&args.problem)?;
    let solution = args.which.solution()?;
    let set = TestSet::load(&workspace, workspace.place(&problem), &Options::default());
    let addition = Addition {
        evaluator: set.evaluator()?,
        name: args.name.as_deref().map(|name| name.strip_suffix(".in").unwrap_or(name)),
        input: args.input.as_deref(),
        output: args.output.as_deref(),
        accept: args.accept.then_some(&solution),
        if_exists: if_exists(args.force),
    };
    let given = addition.gather()?;
    interrupt::catch();
    let added = addition.save(given)?;
    actions::print(&actions::added(&added))?;
    added.trouble.iter().for_each(console::error);

    let view = View::rerun_by(Rerun::test(args.which.words()));
    let status =
        added.judge(set, &solution, &mut TextReport::new(Console::new(Stream::Stdout), view))?;
    // A failure has named its own next step.
    if status == ExitStatus::Passed {
        actions::print(&actions::next("test", &problem))?;
    }
    Ok(if added.trouble.is_some() { ExitStatus::Unjudged } else { status })
}
