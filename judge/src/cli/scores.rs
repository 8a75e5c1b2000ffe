//! `judge scores`.

use anyhow::Result;

use super::options::chosen_problem;
use crate::problem::verdict::ExitStatus;
use crate::report::console::{Console, Stream};
use crate::report::scores::{history, json};
use crate::workflow::scores::History;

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
        let text = comparison.as_ref().map(|it| history::comparison(&history.problem, it));
        console.say(&(history::runs(&history) + &text.unwrap_or_default()))?;
    }
    let is_undecided = comparison.is_some_and(|comparison| comparison.unknown.is_some());
    Ok(if is_undecided { ExitStatus::Unjudged } else { ExitStatus::Passed })
}
