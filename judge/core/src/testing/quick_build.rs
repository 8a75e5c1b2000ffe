//! Judges with an incremental build, for as long as speed does not matter.
//!
//! That build takes half the time, but some programs then run at half the speed. So it answers only
//! for cases that take no time to speak of. The first heavy case is run again with a full build,
//! which also serves the cases after it, and the next run of that problem.

use std::fs;
use std::path::PathBuf;
use std::sync::OnceLock;
use std::time::{Duration, SystemTime};

use crate::build::Built;
use crate::evaluate::{Evaluator, Finding, Outcome};
use crate::problem::Problem;
use crate::problem::case::Case;
use crate::problem::solution::Solution;
use crate::process::Limit;
use crate::util::files;

/// The CPU time from which a case is heavy.
const HEAVY: Duration = Duration::from_millis(50);

/// A problem's solution, in the builds that it has needed so far.
pub struct QuickBuild {
    solution: Solution,
    first: Built,
    /// When the first build began, if it is incremental.
    incremental_since: Option<SystemTime>,
    /// The full build that took over. `None` inside if the source had changed by then.
    full: OnceLock<Option<Built>>,
}

impl QuickBuild {
    pub fn new(solution: &Solution, problem: &Problem) -> Self {
        let was_heavy = fs::remove_file(heavy_mark(problem)).is_ok();
        // A heuristic gets a better score from a faster build.
        let may_be_light = !was_heavy && !problem.task.is_scored();
        let began = SystemTime::now();
        if may_be_light && let Some(built) = solution.build_incrementally(problem) {
            return Self { incremental_since: Some(began), ..Self::of_full(solution, built) };
        }
        Self::of_full(solution, solution.build(problem))
    }

    pub fn of_full(solution: &Solution, built: Built) -> Self {
        Self {
            solution: solution.clone(),
            first: built,
            incremental_since: None,
            full: OnceLock::new(),
        }
    }

    /// The program that is in use now.
    pub fn program(&self) -> &Built {
        self.full.get().and_then(Option::as_ref).unwrap_or(&self.first)
    }

    pub fn evaluate(&self, evaluator: &Evaluator, case: &Case) -> Outcome {
        let is_final = self.incremental_since.is_none() || self.full.get().is_some();
        let outcome = evaluator.evaluate(self.program(), case);
        if !self.solution.is_own() || !is_heavy(&outcome) {
            return outcome;
        }
        // The mark only saves time, so it may fail to be written.
        let _ = files::replace(&heavy_mark(evaluator.problem()), &b""[..]);
        if !is_final
            && let Some(full) = self.full.get_or_init(|| self.build_full(evaluator.problem()))
        {
            return evaluator.evaluate(full, case);
        }
        outcome
    }

    /// A full build of the same source, since one run must never judge two programs.
    fn build_full(&self, problem: &Problem) -> Option<Built> {
        let full = self.solution.build(problem).ok()?;
        let has_changed =
            problem.workspace.builder().has_source_changed_since(self.incremental_since?);
        if has_changed { None } else { Some(Ok(full)) }
    }
}

fn is_heavy(outcome: &Outcome) -> bool {
    matches!(outcome.finding, Finding::LimitExceeded(Limit::Cpu(_)))
        || outcome.usage.is_some_and(|usage| usage.cpu >= HEAVY)
}

/// A file that says that the problem's last run had a heavy case.
fn heavy_mark(problem: &Problem) -> PathBuf {
    problem.workspace.builds().join("heavy").join(&problem.place.name)
}
