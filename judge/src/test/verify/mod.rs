//! `judge verify` tests the tests: it checks a problem's cases against its helpers and its further
//! solutions.

mod checks;
mod examples;
mod expectation;
pub mod report;

use anyhow::Result;
use judge_core::evaluate::Unknown;
use judge_core::problem::config::Time;
use judge_core::problem::verdict::ExitStatus;
use judge_core::problem::workspace::Workspace;
use judge_core::process::interrupt;
use judge_core::testing::test_set::{Options, TestSet};
use judge_core::util::text::escape;
use judge_core::view::console::{Console, Stream};
use judge_core::view::settings;

use crate::flags::Jobs;

pub use checks::{Checks, VerifyCheck};
pub use expectation::CheckResult;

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
    let jobs = args.jobs.count();
    let mut problems = Vec::new();
    for name in workspace.resolve_all(&args.problems)? {
        let options = Options { jobs, ..Options::default() };
        let set = TestSet::load(&workspace, workspace.place(&name), &options);
        problems.push((Checks::of(&set), set));
    }
    let has_none = |checks: &Result<Checks>| checks.as_ref().is_ok_and(|it| it.list.is_empty());
    let may_pass_over =
        args.problems.is_empty() && !problems.iter().all(|(checks, _)| has_none(checks));

    let console = Console::new(Stream::Stdout);
    let mut summary = VerifySummary::default();
    for (checks, set) in &problems {
        match checks {
            Ok(_) if may_pass_over && has_none(checks) => {
                console.say(&report::nothing_to_verify(&set.place.name))?
            }
            Ok(checks) => summary.run_checks(set, checks, jobs, &console)?,
            Err(error) => {
                console.error(error);
                summary.statuses.push(ExitStatus::Unjudged);
            }
        }
    }
    console.say(&report::total(&summary))?;
    Ok(summary.exit_status())
}

/// How the checks went.
#[derive(Default)]
pub struct VerifySummary {
    /// One for each check that had something to go on.
    pub statuses: Vec<ExitStatus>,
    pub skipped: usize,
    /// Problems of which too little was checked.
    pub undecided: usize,
}

impl VerifySummary {
    fn run_checks(
        &mut self,
        set: &TestSet,
        checks: &Checks,
        jobs: usize,
        console: &Console,
    ) -> Result<()> {
        let name = &set.place.name;
        for warning in set.runnable().map(settings::warnings).unwrap_or_default() {
            console.warning(&warning);
        }
        let checked_before = self.statuses.len();
        for (index, check) in checks.list.iter().enumerate() {
            console.status(escape(format!("checking {name}/{}", check.name())));
            let result = checks.result(set, index, jobs);
            interrupt::check()?;
            console.say(&report::check_report(name, check, result))?;
            self.statuses.extend(result.exit_status());
            if result.exit_status().is_none() {
                self.skipped += 1;
            }
        }
        let stated = set.runnable().and_then(|problem| problem.config.time_limit);
        if let Some(implied) = checks.implied_limit(set, jobs)
            && stated != Some(Time(implied.limit))
        {
            console.say(&report::implied_limit(name, &implied))?;
        }
        let has_checked = self.statuses.len() > checked_before;
        if let Some(unknown) =
            checks.lack_of_validator().or((!has_checked).then_some(Unknown::Checks))
        {
            self.undecided += 1;
            console.say(&report::undecided(name, &unknown))?;
        }
        Ok(())
    }

    fn exit_status(&self) -> ExitStatus {
        let worst = self.statuses.iter().copied().max();
        worst.filter(|_| self.undecided == 0).unwrap_or(ExitStatus::Unjudged)
    }
}
