//! Makes a bundle, judges it on the problem's cases, and delivers it.

use std::fs;
use std::path::Path;

use anyhow::{Result, ensure};

use super::test::{self, CaseResult, Failures, Observer, Summary};
use super::test_set::TestSet;
use crate::build::Program;
use crate::bundle::{Bundle, Warning};
use crate::evaluate::{Crash, Evaluator, Finding, Outcome};
use crate::problem::Problem;
use crate::problem::case::Case;
use crate::problem::site::profile::SiteProfile;
use crate::problem::solution::{Solution, Source};
use crate::problem::verdict::ExitStatus;
use crate::process::{CommandLine, parallel};
use crate::util::files;
use crate::util::text::show;

/// Judges the very executable that was compiled from the bundle. If it passes only thanks to more
/// stack than the judge gives, the bundle gains a warning.
pub fn prove(
    bundle: &mut Bundle,
    site: &SiteProfile,
    set: TestSet,
    observer: &mut dyn Observer,
) -> Result<ExitStatus> {
    let mut program = Program::in_place(CommandLine::new(&bundle.executable));
    program.env = site.env.clone();
    let solution = Solution::from(Source::Program(program.clone()));
    let sets = [set];
    let mut relay = Relay { bundle, observer, peaks: Vec::new() };
    let summary =
        test::run(&sets, &solution, parallel::jobs(None), &mut Failures::default(), &mut relay)?;
    let peaks = relay.peaks;
    if summary.exit_status() == ExitStatus::Passed {
        bundle.warnings.extend(stack_warning(sets[0].evaluator()?.problem(), site, program, peaks));
    }
    Ok(summary.exit_status())
}

/// Runs again, with the judge's stack, the cases that used enough memory to have exceeded it.
fn stack_warning(
    problem: &Problem,
    site: &SiteProfile,
    program: Program,
    peaks: Vec<Peak>,
) -> Option<Warning> {
    let stack = site.stack.filter(|stack| stack.0 < problem.limits(0).stack)?;
    let mut problem = problem.clone();
    problem.config.stack_limit = Some(stack);
    let evaluator = Evaluator::new(problem, 0, parallel::jobs(None));
    let program = Ok(program);
    let overflows = |case: &Case| {
        let finding = evaluator.evaluate(&program, case).finding;
        matches!(finding, Finding::Crashed(Crash::StackOverflow { in_main_thread: true }))
    };
    // Half leaves room for the kernel's rough count of resident pages.
    let mut suspects = peaks.into_iter().filter(|peak| peak.memory > stack.0 / 2);
    let peak = suspects.find(|peak| overflows(&peak.case))?;
    Some(Warning::Stack { case: peak.case.name, stack: stack.0 })
}

/// The most memory that the bundle used on a case.
struct Peak {
    case: Case,
    memory: u64,
}

/// Passes a run on to `observer`, with its panics moved to the user's own files.
struct Relay<'a> {
    bundle: &'a Bundle,
    observer: &'a mut dyn Observer,
    peaks: Vec<Peak>,
}

impl Observer for Relay<'_> {
    fn building(&mut self) {
        self.observer.building();
    }

    fn problem(&mut self, set: &TestSet) {
        self.observer.problem(set);
    }

    fn amend(&self, outcome: &mut Outcome) {
        if let Finding::Crashed(Crash::Panic { place, .. }) = &mut outcome.finding {
            *place = self.bundle.relocate(place);
        }
        if let Ok(stderr) = str::from_utf8(&outcome.stderr) {
            outcome.stderr = self.bundle.relocate(stderr).into();
        }
    }

    fn wants_details(&self, outcome: &Outcome) -> bool {
        self.observer.wants_details(outcome)
    }

    fn case(&mut self, result: &CaseResult) -> Result<()> {
        let memory = result.outcome.usage.map_or(0, |usage| usage.memory);
        self.peaks.push(Peak { case: result.case.clone(), memory });
        self.observer.case(result)
    }

    fn finish(&mut self, summary: &Summary) -> Result<()> {
        self.observer.finish(summary)
    }
}

/// Saves a bundle without ever losing a file of the user's.
///
/// Without `force`, replaces only what an earlier call wrote to `file` and nobody has edited since.
/// `records` is a folder in which to keep a copy of each, to tell.
pub fn save(text: &str, file: &Path, force: bool, records: &Path) -> Result<()> {
    ensure!(file.is_file() || !file.exists(), "{} is not a regular file; name one", show(file));
    let record = records.join(files::cache_key(&std::path::absolute(file)?));
    let present = file.is_file().then(|| fs::read(file).ok()).flatten();
    // No record is made: a file that merely equals the bundle is still not ours.
    if present.as_deref() == Some(text.as_bytes()) {
        return Ok(());
    }
    let is_ours = present.is_some() && present == fs::read(&record).ok();
    files::write(file, text.as_bytes(), force || is_ours)?;
    files::write(&record, text.as_bytes(), true)
}
