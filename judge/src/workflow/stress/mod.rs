//! Looks for an input on which a solution fails, shrinks it, and saves it as a case.

mod edits;
mod growth;
mod search;
mod shrink;
mod trial;

use crate::diagnose::{Diagnosis, Investigation};
use crate::util::files::IfExists;
use std::path::Path;
use std::time::Duration;

use anyhow::{Result, anyhow, ensure};

use crate::evaluate::{Evaluator, InputPlan, Outcome};
use crate::problem::Problem;
use crate::problem::case::Case;
use crate::problem::helpers::Role;
use crate::problem::solution::Solution;
use crate::problem::store::Store;
use crate::problem::task::Task;
use crate::problem::verdict::{ExitStatus, Verdict};
use crate::process::interrupt;
use crate::spec::{Shape, Spec};
use crate::util::files;
use crate::util::text::show;
use search::Search;
use trial::{Counterexample, Stress};

pub use growth::TimeGrowth;
pub use search::{GapCount, SearchSummary};
pub use trial::{Gap, LARGEST, Progress};

/// What `judge stress` was asked to do.
pub struct StressTest<'a> {
    pub evaluator: &'a Evaluator,
    pub solution: &'a Solution,
    pub seed: u64,
    pub runs: Option<usize>,
    /// One size only, which asks about speed.
    pub size: Option<u8>,
    pub progress: &'a (dyn Fn(Progress) + Sync),
}

/// How a stress test ended.
pub enum Conclusion {
    /// No run failed, before the last one or Ctrl-C.
    NoFailure,
    /// No run failed, but the reference answered none of the inputs, so that shows nothing.
    NothingChecked,
    Found(Box<Found>),
    /// The solution does not compile, or we or a helper failed.
    NotSearched(Box<Outcome>),
}

/// A counterexample that has been shrunk and written down.
pub struct Found {
    pub case: Case,
    pub outcome: Outcome,
    pub diagnosis: Diagnosis,
    pub kept: Kept,
    /// That of the first input that failed.
    pub plan: InputPlan,
    pub bytes_found: u64,
    pub bytes_saved: u64,
    /// Shrinking ran out of time, or was interrupted.
    pub was_cut_short: bool,
}

/// Where a counterexample is.
#[derive(Clone, Copy, PartialEq)]
pub enum Kept {
    AsNewCase,
    /// A case had this input already.
    AsOldCase,
    /// Among the outputs, since an input from a guessed spec may not be legal.
    Aside,
}

impl Conclusion {
    pub fn verdict(&self, problem: &Problem) -> Verdict {
        match self {
            Self::NoFailure if guess(problem).is_none() => Verdict::Ac,
            Self::NoFailure | Self::NothingChecked => Verdict::Err,
            Self::Found(found) => found.outcome.verdict(),
            Self::NotSearched(outcome) => outcome.verdict(),
        }
    }

    pub fn exit_status(&self, problem: &Problem) -> ExitStatus {
        match self {
            Self::Found(found) if found.kept == Kept::Aside => ExitStatus::Unjudged,
            _ => self.verdict(problem).exit_status(),
        }
    }
}

/// The spec that the inputs come from, if it is only a guess. A search then proves nothing.
pub fn guess(problem: &Problem) -> Option<&Spec> {
    problem.spec.as_generator().ok()?.filter(|spec| spec.is_guessed())
}

impl StressTest<'_> {
    pub fn run(&self) -> (Conclusion, SearchSummary) {
        let mut summary = SearchSummary::default();
        let conclusion = self.build_and_search(&mut summary);
        let unjudged = |error| Conclusion::NotSearched(Outcome::unjudged(error).into());
        (conclusion.unwrap_or_else(unjudged), summary)
    }

    fn build_and_search(&self, summary: &mut SearchSummary) -> Result<Conclusion> {
        let Self { evaluator, seed, size, progress, .. } = *self;
        let problem = evaluator.problem();
        progress(Progress::Building);
        let solution = self.solution.build(problem);
        if let Err(error) = &solution {
            return Ok(Conclusion::NotSearched(Outcome::new(error.into()).into()));
        }
        self.prepare_generator(summary)?;
        let stress = Stress { evaluator, solution: &solution, seed, progress };
        match self.search(stress, summary) {
            Ok(Some((plan, found))) => self.shrink_and_keep(stress, plan, found),
            Err(error) if interrupt::check().is_ok() => Err(error),
            _ if size.is_none()
                && problem.helpers.has(Role::Reference)
                && summary.unchecked() == summary.runs =>
            {
                Ok(Conclusion::NothingChecked)
            }
            _ => Ok(Conclusion::NoFailure),
        }
    }

    /// Builds the generator or reads the spec. With neither, it drafts a spec.
    fn prepare_generator(&self, summary: &mut SearchSummary) -> Result<()> {
        let problem = self.evaluator.problem();
        let path = show(&problem.spec.path());
        if !problem.helpers.has(Role::Generator) && !problem.spec.exists()? {
            if let Err(no_draft) = problem.spec.write_draft(IfExists::Refuse) {
                return (self.evaluator.require(Role::Generator))
                    .map_err(|missing| anyhow!("{missing:#}, or write {path}\n{no_draft:#}"));
            }
            summary.has_drafted = true;
        }
        let Some(spec) = problem.spec.as_generator()? else {
            return self.evaluator.require(Role::Generator);
        };
        ensure!(
            !spec.is_guessed() || self.size.is_none(),
            "--size needs the real limits, but those in {path} are guessed"
        );
        Ok(())
    }

    /// Looks for a failure. With `--size`, also times the slowest shape at smaller sizes.
    fn search(
        &self,
        stress: Stress,
        summary: &mut SearchSummary,
    ) -> Result<Option<(InputPlan, Counterexample)>> {
        let problem = self.evaluator.problem();
        let shapes = match problem.spec.as_generator()? {
            Some(spec) if self.size.is_some() => spec.shapes(),
            _ => Vec::new(),
        };
        let runs = self.runs(&shapes);
        summary.untried_shapes = shapes.len().saturating_sub(runs);
        // Asked for a number of runs, the user will wait for a slow reference.
        let allowance = self.runs.map_or(3 * problem.helper_limits().cpu, |_| Duration::MAX);
        let found = Search { stress, runs, size: self.size, shapes, allowance }.run(summary)?;

        let slowest = match &found {
            Some((plan, failure)) if failure.outcome.verdict() == Verdict::Tle => *plan,
            Some(_) => return Ok(found),
            None => summary.slowest.unwrap_or_default().plan,
        };
        if slowest.shape.is_none() {
            return Ok(found);
        }
        let smaller = summary.growth.measure(stress, slowest);
        // Nothing that goes wrong in the timing may lose a failure that is in hand.
        if found.is_some() { Ok(found) } else { smaller }
    }

    /// How many inputs to try: as many as were asked for, or else enough for every shape.
    fn runs(&self, shapes: &[Shape]) -> usize {
        let usual = match (self.evaluator.problem().task, self.size) {
            // Each is hundreds of runs already.
            (Task::Distribution(_), _) => 10,
            (_, Some(size)) => (2000 / usize::from(size)).min(1000),
            (_, None) => 1000,
        };
        self.runs.unwrap_or(usual.max(shapes.len()))
    }

    fn shrink_and_keep(
        &self,
        stress: Stress,
        plan: InputPlan,
        found: Counterexample,
    ) -> Result<Conclusion> {
        let bytes_found = found.bytes();
        let shrunk = shrink::shrink(stress, plan, found);
        let bytes_saved = shrunk.best.bytes();
        let Counterexample { input, answer, outcome } = shrunk.best;

        let problem = self.evaluator.problem();
        let keep = if guess(problem).is_some() { set_aside } else { save };
        let (case, kept) = keep(problem, &input, answer.as_deref())?;
        let outcome = outcome.kept_in(&problem.place.outputs, &case.name)?;
        let investigation = Investigation {
            evaluator: self.evaluator,
            solution: self.solution,
            built: stress.solution,
            case: &case,
            outcome: &outcome,
        };
        let diagnosis = investigation.diagnose();
        Ok(Conclusion::Found(Box::new(Found {
            case,
            outcome,
            diagnosis,
            kept,
            plan,
            bytes_found,
            bytes_saved,
            was_cut_short: !shrunk.is_finished,
        })))
    }
}

fn save(problem: &Problem, input: &Path, answer: Option<&Path>) -> Result<(Case, Kept)> {
    let mut store = Store::open(&problem.workspace, &problem.place.testdata)?;
    Ok(match store.identical(input, answer)? {
        Some(case) => (case, Kept::AsOldCase),
        None => (
            store.save(&store.free_name("stress"), input, answer, IfExists::Refuse)?,
            Kept::AsNewCase,
        ),
    })
}

/// Keeps a counterexample among the outputs, where it is no case.
fn set_aside(problem: &Problem, input: &Path, answer: Option<&Path>) -> Result<(Case, Kept)> {
    let copy = |from: &Path, name: &str| {
        let path = problem.place.outputs.join(name);
        files::replace(&path, files::open(from)?).map(|()| path)
    };
    let answer = answer.map(|answer| copy(answer, "guessed.out")).transpose()?;
    Ok((Case::new("guessed", &copy(input, "guessed.in")?, answer.as_deref()), Kept::Aside))
}
