//! `judge generate`: makes one input, by the generator or the spec.

use std::io;

use anyhow::{Context, Result, bail};
use clap::value_parser;
use judge_core::evaluate::{Evaluator, InputPlan};
use judge_core::problem::Problem;
use judge_core::problem::helpers::Role;
use judge_core::problem::verdict::ExitStatus;
use judge_core::util::shell::{advice, command};
use judge_core::util::text::{escape, show};
use judge_core::util::{files, seed};
use judge_core::view::console;
use judge_spec::Shape;
use tempfile::TempPath;

use super::sources::{LARGEST, Origin};
use crate::flags::chosen_problem;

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
    let input = one_input(&evaluator, seed, args.size, args.shape.as_deref())?;
    io::copy(&mut files::open(&input)?, &mut io::stdout())?;
    if args.seed.is_none() {
        console::note(&format!("seed {seed}"));
    }
    Ok(ExitStatus::Passed)
}

/// One valid input. `shape` is the name of one of the spec's shapes.
fn one_input(evaluator: &Evaluator, seed: u64, size: u8, shape: Option<&str>) -> Result<TempPath> {
    let problem = evaluator.problem();
    if !problem.helpers.has(Role::Generator) && !problem.spec.exists()? {
        let draft = command("spec", [&problem.place.name]);
        bail!("there is no generator and no {}; `{draft}` drafts one", show(&problem.spec.path()));
    }
    let shape = shape.map(|name| shape_named(problem, name)).transpose()?;
    valid_input(evaluator, InputPlan { seed, size, shape })?
        .context("no input of that shape meets the spec's conditions; try another")
}

/// Generates an input and has it validated. `None` if its shape cannot meet the spec's conditions.
pub fn valid_input(evaluator: &Evaluator, plan: InputPlan) -> Result<Option<TempPath>> {
    let problem = evaluator.problem();
    let Some(input) = evaluator.generate(plan)? else { return Ok(None) };
    // What a spec generates always fits it.
    if !problem.helpers.has(Role::Generator) && !problem.helpers.has(Role::Validator) {
        return Ok(Some(input));
    }
    let origin = || describe(evaluator, Origin::Generated(plan));
    if let Some(reason) = evaluator.validate(&input).with_context(|| format!("on {}", origin()))? {
        bail!("{} refuses {}: {reason}", problem.validator_name(), origin());
    }
    Ok(Some(input))
}

/// What an error calls an input.
pub fn describe(evaluator: &Evaluator, origin: Origin) -> String {
    let Origin::Generated(plan) = origin else { return "an input that the search made".into() };
    let command = plan.command(evaluator.problem());
    advice(&format!("an input of size {}", plan.size), format!("the input from `{command}`"))
}

fn shape_named(problem: &Problem, name: &str) -> Result<Shape> {
    let spec = problem.spec.as_generator()?;
    let mut shapes = spec.context("a generator program has no shapes; drop --shape")?.shapes();
    shapes.extend(Shape::shortest());
    if let Some(&shape) = shapes.iter().find(|shape| shape.to_string() == name) {
        return Ok(shape);
    }
    let names: String = shapes.iter().map(|shape| format!("\n    {shape}")).collect();
    bail!("there is no shape `{}`; this spec has:{names}", escape(name))
}
