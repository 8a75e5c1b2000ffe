//! Makes one input, by the generator or the spec.

use anyhow::{Context, Result, bail};
use tempfile::TempPath;

use crate::evaluate::{Evaluator, InputPlan};
use crate::problem::Problem;
use crate::problem::helpers::Role;
use crate::spec::Shape;
use crate::util::shell::command;
use crate::util::text::{escape, show};

/// One valid input. `shape` is the name of one of the spec's shapes.
pub fn run(evaluator: &Evaluator, seed: u64, size: u8, shape: Option<&str>) -> Result<TempPath> {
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
    let origin = || format!("the input from `{}`", plan.command(problem));
    if let Some(reason) = evaluator.validate(&input).with_context(|| format!("on {}", origin()))? {
        bail!("{} refuses {}: {reason}", problem.validator_name(), origin());
    }
    Ok(Some(input))
}

fn shape_named(problem: &Problem, name: &str) -> Result<Shape> {
    let spec = problem.spec.as_generator()?;
    let shapes = spec.context("a generator program has no shapes; drop --shape")?.shapes();
    if let Some(&shape) = shapes.iter().find(|shape| shape.to_string() == name) {
        return Ok(shape);
    }
    let names: String = shapes.iter().map(|shape| format!("\n    {shape}")).collect();
    bail!("there is no shape `{}`; this spec has:{names}", escape(name))
}
