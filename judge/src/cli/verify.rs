//! `judge verify`.

use anyhow::Result;

use super::options::Jobs;
use crate::evaluate::verdict::ExitStatus;
use crate::problem::workspace::Workspace;
use crate::process::interrupt;
use crate::report::console::{Console, Stream};
use crate::report::settings::lax_defaults;
use crate::report::verify as report;
use crate::util::text::escape;
use crate::workflow::test_set::{Options, TestSet};
use crate::workflow::verify::checks;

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

pub fn run(args: &Args) -> Result<ExitStatus> {
    interrupt::catch();
    let workspace = Workspace::find()?;
    let names = workspace.resolve_all(&args.problems)?;
    let options = Options { jobs: args.jobs.count(), ..Options::default() };
    let console = Console::new(Stream::Stdout);
    let mut statuses = Vec::new();
    for name in &names {
        let set = TestSet::load(&workspace, workspace.place(name), &options);
        let Ok(checks) = checks(&set).inspect_err(|error| console.error(error)) else {
            statuses.push(ExitStatus::Unjudged);
            continue;
        };
        set.runnable().and_then(lax_defaults).inspect(|note| console.warning(note));
        if checks.is_empty() {
            console.say(&report::nothing_to_verify(name))?;
        }
        for check in checks {
            console.status(escape(format!("checking {name}/{}", check.name())));
            let result = check.run(&set, options.jobs);
            interrupt::check()?;
            console.say(&report::check(name, &check, &result))?;
            statuses.extend(result.exit_status());
        }
    }
    console.say(&report::total(&statuses))?;
    Ok(statuses.into_iter().max().unwrap_or_default())
}
