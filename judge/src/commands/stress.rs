//! `judge stress`.

use std::time::Duration;

use anyhow::Result;
use clap::value_parser;

use super::options::{Jobs, Overrides, Which, flag};
use crate::batch::Batch;
use crate::build::Built;
use crate::evaluate::{Finding, Judge, Outcome};
use crate::problem::Role;
use crate::process::interrupt;
use crate::report::{Format, Reporter, Saved, Stressed, View};
use crate::seed;
use crate::store::Store;
use crate::stress::{Failure, LARGEST, Stress, Summary};
use crate::verdict::Standing;
use crate::workspace::Workspace;

/// Look for a failing input with the generator, shrink it, and save it as a case
#[derive(clap::Args)]
#[command(after_help = "Examples:
  judge stress dice_roll             compare with the reference, from small inputs to large
  judge stress dice_roll --size 100  is it fast enough?")]
pub struct Args {
    #[arg(value_name = "PROBLEM")]
    problem: String,
    #[command(flatten)]
    which: Which,
    /// How many inputs to try [default: 1000; fewer for a large --size or a random problem]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    runs: Option<u32>,
    /// Repeat the search that had this seed [default: a new one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Generate at this size only, from 1 (smallest) to 100 (the limits)
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=i64::from(LARGEST)))]
    size: Option<u8>,
    #[command(flatten)]
    jobs: Jobs,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    overrides: Overrides,
}

pub fn run(args: &Args) -> Result<Standing> {
    interrupt::catch();
    let workspace = Workspace::find()?;
    let mut batch = Batch::load(&workspace, &workspace.resolve(&args.problem)?);
    if let Ok(judge) = &mut batch.judge {
        args.overrides.apply(&mut judge.problem)?;
        judge.jobs = args.jobs.count();
    }
    let judge = batch.judge()?;

    let flags = [args.which.words(), args.overrides.words()].concat();
    let format = if args.json { Format::Json } else { Format::Text };
    let reporter = Reporter::new(format, View { flags: flags.clone(), ..View::default() });
    reporter.status("building");
    let solution = args.which.solution()?.build_for(judge);
    let seed = args.seed.unwrap_or_else(seed::fresh);
    let status = |message| reporter.status(message);
    let stress = Stress { judge, solution: &solution, seed, status: &status };

    let mut summary = Summary::default();
    let (outcome, saved) = match args.search(stress, &solution, &mut summary) {
        Ok(Ok(failure)) => {
            settle(stress, &batch, failure).map(|(outcome, saved)| (outcome, Some(saved)))?
        }
        Ok(Err(outcome)) => (*outcome, None),
        Err(error) => (Outcome::unjudged(&error), None),
    };
    // A search cut short is worth a summary, but a script must not take it for a verdict.
    if saved.is_none() && (summary.runs == 0 || args.json) {
        interrupt::check()?;
    }
    let flags = [flag("--runs", args.runs), flag("--size", args.size), flags].concat();
    let stressed = Stressed { problem: &judge.problem, seed, summary: &summary, flags };
    stressed.report(&reporter, &outcome, saved.as_ref())?;
    Ok(outcome.verdict().standing())
}

impl Args {
    /// A failure, or else the outcome of the search as a whole.
    fn search(
        &self,
        stress: Stress,
        solution: &Built,
        summary: &mut Summary,
    ) -> Result<Result<Failure, Box<Outcome>>> {
        let judge = stress.judge;
        if let Err(failure) = solution {
            return Ok(Err(Outcome::new(failure.into()).into()));
        }
        judge.required(Role::Generator)?;
        // Asked for a number of runs, the user will wait for a slow reference.
        let allowance = self.runs.map_or(3 * judge.problem.helper_limits().cpu, |_| Duration::MAX);
        match stress.search(self.runs(judge), self.size, allowance, summary) {
            Ok(Some(failure)) => Ok(Ok(failure)),
            Err(error) if interrupt::check().is_ok() => Err(error),
            _ => {
                Ok(Err(Outcome { usage: Some(summary.worst), ..Outcome::new(Finding::Accepted) }
                    .into()))
            }
        }
    }

    fn runs(&self, judge: &Judge) -> usize {
        let usual = match self.size {
            // Each is hundreds of runs already.
            _ if judge.is_random() => 10,
            Some(size) => (2000 / u32::from(size)).min(1000),
            None => 1000,
        };
        self.runs.unwrap_or(usual) as usize
    }
}

/// Shrinks a failure and saves it.
fn settle(stress: Stress, batch: &Batch, mut failure: Failure) -> Result<(Outcome, Saved)> {
    let (judge, origin) = (stress.judge, failure.origin);
    let was_stopped = !stress.shrink(&mut failure);
    let sizes = [failure.first_size, failure.trial.size()];
    let (input, answer) = (&failure.trial.input, failure.trial.answer.as_deref());

    let mut store = Store::open(&judge.problem.workspace.testdata(&batch.name))?;
    let known = store.identical(input, answer)?;
    let is_new = known.is_none();
    let case =
        known.map_or_else(|| store.save(&store.free_name("stress"), input, answer, false), Ok)?;

    let has = |role| !matches!(judge.helper(role), Ok(None));
    let needs_answer = !(judge.is_random() || judge.is_interactive() || has(Role::Checker));
    let caveats = [
        (was_stopped, "Shrinking stopped early, so a smaller input may exist."),
        (!has(Role::Validator), "With a validator, it could be shrunk further."),
        (
            needs_answer && case.answer.is_none(),
            "It has no answer yet, since no reference gave one.",
        ),
    ];
    let caveats =
        caveats.into_iter().filter_map(|(applies, text)| applies.then_some(text)).collect();
    let outcome = batch.keep(failure.trial.outcome, &case);
    Ok((outcome, Saved { case, is_new, origin, sizes, caveats }))
}
