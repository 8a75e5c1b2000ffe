//! `judge generate`.

use std::io;

use anyhow::Result;
use clap::value_parser;

use super::options::chosen_problem;
use crate::evaluate::Evaluator;
use crate::problem::verdict::ExitStatus;
use crate::report::console;
use crate::util::{files, seed};
use crate::workflow::generate;
use crate::workflow::stress::LARGEST;

/// Print one input, from input.spec or the generator
#[derive(clap::Args)]
#[command(after_help = "Examples:
  judge generate nimble_game --seed 7
  judge generate nimble_game --size 100 --shape 'highest values' > largest.in")]
pub struct Args {
    /// The problem; `@` is the one whose solution was saved last
    #[arg(value_name = "PROBLEM", default_value = "@")]
    problem: String,
    /// The same seed and size give the same input [default: a new one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// From 1 (smallest) to 100 (the limits)
    #[arg(long, value_name = "N", default_value_t = 20)]
    #[arg(value_parser = value_parser!(u8).range(1..=i64::from(LARGEST)))]
    size: u8,
    /// One of the spec's shapes, as `stress --size` names them [default: chosen by the seed]
    #[arg(long, value_name = "NAME")]
    shape: Option<String>,
}

pub fn run(args: &Args) -> Result<ExitStatus> {
    let problem = chosen_problem(&args.problem)?;
    let evaluator = Evaluator::new(problem, 0, 1);
    let seed = args.seed.unwrap_or_else(seed::fresh);
    let input = generate::run(&evaluator, seed, args.size, args.shape.as_deref())?;
    io::copy(&mut files::open(&input)?, &mut io::stdout())?;
    if args.seed.is_none() {
        console::note(&format!("seed {seed}"));
    }
    Ok(ExitStatus::Passed)
}
