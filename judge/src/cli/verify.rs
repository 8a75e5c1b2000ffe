//! `judge verify`.

use anyhow::Result;

use super::options::Jobs;
use crate::problem::verdict::ExitStatus;
use crate::problem::workspace::Workspace;
use crate::process::interrupt;
use crate::report::console::{Console, Stream};
use crate::report::settings::lax_defaults;
use crate::report::verify as report;
use crate::util::text::escape;
use crate::workflow::expectation::CheckResult;
use crate::workflow::test_set::{Options, TestSet};
use crate::workflow::verify::{checks, implied_limit};

/// Test the tests: with the validator, the reference, and solutions with expected verdicts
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
    let mut skipped = 0;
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
        let mut slowest = None;
        for check in checks {
            console.status(escape(format!("checking {name}/{}", check.name())));
            let result = check.run(&set, options.jobs);
            interrupt::check()?;
            console.say(&report::check(name, &check, &result))?;
            statuses.extend(result.exit_status());
            skipped += usize::from(matches!(result, CheckResult::Skipped(_)));
            slowest = slowest.max(check.accepted_time(&result));
        }
        if let Some(implied) = slowest.and_then(|slowest| implied_limit(&set, slowest)) {
            console.say(&report::implied_limit(name, &implied))?;
        }
    }
    console.say(&report::total(&statuses, skipped))?;
    if statuses.is_empty() && skipped > 0 {
        return Ok(ExitStatus::Unjudged);
    }
    Ok(statuses.into_iter().max().unwrap_or_default())
}
