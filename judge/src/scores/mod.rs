//! `judge scores`: the recorded runs of a scored problem.

mod compare;
mod history;
mod json;
mod table;

use anyhow::Result;
use judge_core::problem::verdict::ExitStatus;
use judge_core::view::console::{Console, Stream};

use crate::flags::chosen_problem;
use history::History;

/// List the recorded runs of a scored problem, and compare the last two
#[derive(clap::Args)]
#[command(after_help = "Examples:
  judge scores ahc001_a
  judge scores ahc001_a --compare greedy 7")]
pub struct Args {
    /// A problem with `objective` set
    problem: String,
    /// Compare these two runs instead, each named by its number or its label
    #[arg(long, num_args = 2, value_names = ["OLD", "NEW"], action = clap::ArgAction::Set)]
    compare: Vec<String>,
    /// Print one JSON object, with the score of every case in every run
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result<ExitStatus> {
    let history = History::load(&chosen_problem(&args.problem)?)?;
    let comparison = history.compare(&args.compare)?;
    let console = Console::new(Stream::Stdout);
    if args.json {
        console.json(&json::history(&history, comparison.as_ref()))?;
    } else {
        let text = comparison.as_ref().map(|it| table::comparison(&history.problem, it));
        console.say(&(table::runs(&history) + &text.unwrap_or_default()))?;
    }
    let is_undecided = comparison.is_some_and(|comparison| comparison.unknown.is_some());
    Ok(if is_undecided { ExitStatus::Unjudged } else { ExitStatus::Passed })
}
