//! `judge verify`.

use anyhow::Result;

use super::options::Jobs;
use crate::batch::Batch;
use crate::process::interrupt;
use crate::report::{self, Format, Reporter, View};
use crate::text::{count, escape};
use crate::verdict::Standing;
use crate::verify::{self, Evidence};
use crate::workspace::Workspace;

/// Test the tests: with the validator, the reference, accepted/ and rejected/
#[derive(clap::Args)]
#[command(after_help = "Example:\n  judge verify dice_roll")]
pub struct Args {
    /// The problems to verify [default: all]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    #[command(flatten)]
    jobs: Jobs,
}

pub fn run(args: &Args) -> Result<Standing> {
    interrupt::catch();
    let workspace = Workspace::find()?;
    let names = workspace.resolve_all(&args.problems)?;
    let mut reporter = Reporter::new(Format::Text, View::default());
    let mut standings = Vec::new();
    for name in &names {
        let mut batch = Batch::load(&workspace, name);
        batch.judge.iter_mut().for_each(|judge| judge.jobs = args.jobs.count());
        match verify::claims(&batch) {
            Err(error) => {
                reporter.error(&error);
                standings.push(Standing::Unjudged);
            }
            Ok(claims) if claims.is_empty() => {
                let lacks = "has no validator, reference, accepted/ or rejected/";
                reporter.say(&format!("-    {} {lacks}: nothing to verify\n", escape(name)))?;
            }
            Ok(claims) => {
                for claim in claims {
                    reporter.status(escape(format!("checking {name}/{}", claim.name())));
                    let evidence = claim.check(&batch, args.jobs.count());
                    interrupt::check()?;
                    reporter.say(&report::claim(
                        name,
                        &claim,
                        claim.source(&batch).as_deref(),
                        &evidence,
                    ))?;
                    let is_empty = matches!(evidence, Evidence::Holds { cases: 0, .. });
                    standings.extend((!is_empty).then(|| evidence.standing()));
                }
            }
        }
    }
    let held = standings.iter().filter(|&&standing| standing == Standing::Passed).count();
    reporter.say(&format!("\n{held} of {} passed\n", count(standings.len(), "check")))?;
    Ok(standings.into_iter().max().unwrap_or_default())
}
