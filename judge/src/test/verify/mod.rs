//! `judge verify` tests the tests: it checks a problem's cases against its helpers and its further
//! solutions.

mod checks;
mod expectation;
pub mod report;

use anyhow::{Error, Result};
use judge_core::evaluate::Unknown;
use judge_core::problem::config::Time;
use judge_core::problem::verdict::ExitStatus;
use judge_core::problem::workspace::Workspace;
use judge_core::process::interrupt;
use judge_core::testing::test_set::{Options, TestSet};
use judge_core::view::console::{Console, Stream};

use crate::flags::Jobs;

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
    let console = Console::new(Stream::Stdout);
    verify(&workspace, &args.problems, args.jobs.count(), &|event| report::tell(&console, event))
}

pub use checks::{Checks, ImpliedLimit, VerifyCheck};
pub use expectation::CheckResult;

/// What `verify` does, as it goes.
pub enum VerifyEvent<'a> {
    /// A problem's checks could not be listed.
    Unreadable(&'a Error),
    /// It has no checks, and was not named.
    PassedOver(&'a TestSet),
    Starting(&'a TestSet),
    Checking(&'a TestSet, &'a VerifyCheck),
    Checked(&'a TestSet, &'a VerifyCheck, &'a CheckResult),
    Implied(&'a TestSet, &'a ImpliedLimit),
    Undecided(&'a TestSet, &'a Unknown),
    Finished(&'a VerifySummary),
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

/// Runs every check of the problems that these words name, or of all that have any.
fn verify(
    workspace: &Workspace,
    words: &[String],
    jobs: usize,
    tell: &dyn Fn(VerifyEvent) -> Result<()>,
) -> Result<ExitStatus> {
    let mut problems = Vec::new();
    for name in workspace.resolve_all(words)? {
        let options = Options { jobs, ..Options::default() };
        let set = TestSet::load(workspace, workspace.place(&name), &options);
        problems.push((Checks::of(&set), set));
    }
    let has_none = |checks: &Result<Checks>| checks.as_ref().is_ok_and(|it| it.list.is_empty());
    let may_pass_over = words.is_empty() && !problems.iter().all(|(checks, _)| has_none(checks));

    let mut summary = VerifySummary::default();
    for (checks, set) in &problems {
        match checks {
            Ok(_) if may_pass_over && has_none(checks) => tell(VerifyEvent::PassedOver(set))?,
            Ok(checks) => summary.run_checks(set, checks, jobs, tell)?,
            Err(error) => {
                tell(VerifyEvent::Unreadable(error))?;
                summary.statuses.push(ExitStatus::Unjudged);
            }
        }
    }
    tell(VerifyEvent::Finished(&summary))?;
    Ok(summary.exit_status())
}

impl VerifySummary {
    fn run_checks(
        &mut self,
        set: &TestSet,
        checks: &Checks,
        jobs: usize,
        tell: &dyn Fn(VerifyEvent) -> Result<()>,
    ) -> Result<()> {
        tell(VerifyEvent::Starting(set))?;
        let checked_before = self.statuses.len();
        for (index, check) in checks.list.iter().enumerate() {
            tell(VerifyEvent::Checking(set, check))?;
            let result = checks.result(set, index, jobs);
            interrupt::check()?;
            tell(VerifyEvent::Checked(set, check, result))?;
            self.statuses.extend(result.exit_status());
            if result.exit_status().is_none() {
                self.skipped += 1;
            }
        }
        let stated = set.runnable().and_then(|problem| problem.config.time_limit);
        if let Some(implied) = checks.implied_limit(set, jobs)
            && stated != Some(Time(implied.limit))
        {
            tell(VerifyEvent::Implied(set, &implied))?;
        }
        let has_checked = self.statuses.len() > checked_before;
        if let Some(unknown) =
            checks.lack_of_validator().or((!has_checked).then_some(Unknown::Checks))
        {
            self.undecided += 1;
            tell(VerifyEvent::Undecided(set, &unknown))?;
        }
        Ok(())
    }

    fn exit_status(&self) -> ExitStatus {
        let worst = self.statuses.iter().copied().max();
        worst.filter(|_| self.undecided == 0).unwrap_or(ExitStatus::Unjudged)
    }
}
