//! Looks for an input on which a solution fails, shrinks it, and saves it as a case.

use anyhow::{Result, anyhow, ensure};
use judge_core::diagnose::{Diagnosis, Investigation};
use judge_core::evaluate::{Evaluator, InputPlan, Outcome, Unknown};
use judge_core::problem::Problem;
use judge_core::problem::case::Case;
use judge_core::problem::helpers::Role;
use judge_core::problem::solution::Solution;
use judge_core::problem::task::Task;
use judge_core::problem::verdict::Verdict;
use judge_core::util::files::IfExists;
use judge_core::util::text::show;
use judge_spec::Spec;

use super::extent::Extent;
use super::keep::{self, Kept};
use super::reach::Reach;
use super::schedule::LARGEST;
use super::summary::{SearchSummary, Suspect};
use super::trial::{Counterexample, Progress, Stress};
use super::{premises, shrink};

/// What `judge stress` was asked to do.
pub struct StressTest<'a> {
    pub evaluator: &'a Evaluator,
    pub solution: &'a Solution,
    pub seed: u64,
    pub extent: Extent,
    pub progress: &'a (dyn Fn(Progress) + Sync),
}

/// How a stress test ended.
pub enum Conclusion {
    /// No run failed, before the last one or Ctrl-C.
    NoFailure,
    /// No run failed, but that shows nothing for want of this.
    Undecided(Unknown),
    /// A run failed, or else one was undecided.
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
    /// The run that found it, from 1.
    pub run: usize,
    /// That of the first input that failed.
    pub plan: InputPlan,
    pub bytes_found: u64,
    pub bytes_saved: u64,
    /// Shrinking ran out of time, or was interrupted.
    pub was_cut_short: bool,
}

impl Conclusion {
    pub fn verdict(&self) -> Verdict {
        match self {
            Self::NoFailure => Verdict::Ac,
            Self::Undecided(_) => Verdict::Err,
            Self::Found(found) => found.outcome.verdict(),
            Self::NotSearched(outcome) => outcome.verdict(),
        }
    }
}

/// The spec that the inputs come from, if it is only a guess. A search then proves nothing.
pub fn guess(problem: &Problem) -> Option<&Spec> {
    problem.spec.as_generator().ok()?.filter(|spec| spec.is_guessed())
}

/// Why an input that was found may not be a legal one.
pub fn doubt_about_inputs(problem: &Problem) -> Option<Unknown> {
    let spec = problem.spec.as_generator().ok()??;
    if spec.is_guessed() {
        return Some(Unknown::Bounds(problem.spec.path()));
    }
    let is_checked = spec.unread().is_empty() || problem.helpers.has(Role::Validator);
    (!is_checked).then(|| Unknown::Unread(spec.unread().into()))
}

impl StressTest<'_> {
    pub fn run(&self) -> (Conclusion, SearchSummary) {
        let mut summary = SearchSummary::default();
        let conclusion = self.build_and_search(&mut summary);
        let unjudged = |error| Conclusion::NotSearched(Outcome::unjudged(error).into());
        (conclusion.unwrap_or_else(unjudged), summary)
    }

    fn build_and_search(&self, summary: &mut SearchSummary) -> Result<Conclusion> {
        let Self { evaluator, seed, extent, progress, .. } = *self;
        let problem = evaluator.problem();
        // A search at the limits alone asks whether the solution is fast enough.
        let asks_about_answers = extent.size != Some(LARGEST);
        summary.unused_sources = premises::unused_sources(problem, self.solution)?;

        progress(Progress::Building);
        let solution = self.solution.build(problem);
        if let Err(error) = &solution {
            return Ok(Conclusion::NotSearched(Outcome::new(error.into()).into()));
        }
        self.prepare_generator(summary)?;
        summary.misfits = premises::narrowed_samples(problem)?;
        let has_reference =
            problem.helpers.has(Role::Reference) && !matches!(problem.task, Task::Interactive(_));
        if has_reference {
            premises::try_reference(evaluator, &summary.misfits)?;
        }
        let reach = has_reference.then(|| Reach::probe(evaluator, extent.patience(problem)));

        let stress =
            Stress { evaluator, solution: &solution, seed, reach: reach.as_ref(), progress };
        let found = match self.search(stress, summary) {
            Err(_) if stress.cancel().check().is_err() => None,
            found => found?,
        };
        let failure = found.map(|(plan, found)| Suspect { run: summary.runs, plan, found });
        if let Some(suspect) = failure.or(summary.first_undecided.take()) {
            return self.shrink_and_keep(stress, suspect);
        }
        Ok(if guess(problem).is_some() {
            Conclusion::Undecided(Unknown::Bounds(problem.spec.path()))
        } else if asks_about_answers && summary.checked() == 0 {
            Conclusion::Undecided(Unknown::Reference { exists: has_reference })
        } else {
            Conclusion::NoFailure
        })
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
            !spec.is_guessed() || self.extent.size.is_none(),
            "--size needs the real limits, but those in {path} are guessed"
        );
        Ok(())
    }

    /// Looks for a failure. A shape that gets TLE is then timed at smaller sizes, and so is the
    /// slowest under `--size`.
    fn search(
        &self,
        stress: Stress,
        summary: &mut SearchSummary,
    ) -> Result<Option<(InputPlan, Counterexample)>> {
        let found = self.extent.search(stress)?.run(summary)?;
        let slowest = match &found {
            Some((plan, failure)) if failure.outcome.verdict() == Verdict::Tle => *plan,
            None if self.extent.size.is_some() => summary.slowest.unwrap_or_default().plan,
            _ => return Ok(found),
        };
        if slowest.shape.is_none() {
            return Ok(found);
        }
        let smaller = summary.growth.measure(stress, slowest);
        // Nothing that goes wrong in the timing may lose a failure that is in hand.
        if found.is_some() { Ok(found) } else { smaller }
    }

    fn shrink_and_keep(&self, stress: Stress, suspect: Suspect) -> Result<Conclusion> {
        let Suspect { run, plan, found } = suspect;
        let bytes_found = found.bytes();
        let (best, was_cut_short) = if found.outcome.unknown.is_some() {
            (found, false)
        } else {
            let mut shrunk = shrink::shrink(stress, plan, found);
            // Ctrl-C leaves no time for that.
            if stress.cancel().check().is_ok() {
                stress.confirm(&mut shrunk.best)?;
            }
            (shrunk.best, !shrunk.is_finished)
        };
        let bytes_saved = best.bytes();

        let problem = self.evaluator.problem();
        let (case, kept) = keep::keep(problem, &best)?;
        let mut outcome = best.outcome.kept_in(&problem.place.outputs, &case.name)?;
        let investigation = Investigation {
            evaluator: self.evaluator,
            solution: self.solution,
            built: stress.solution,
            case: &case,
            outcome: &outcome,
        };
        let diagnosis = investigation.diagnose();
        outcome.unknown = outcome.unknown.or(doubt_about_inputs(problem));
        Ok(Conclusion::Found(Box::new(Found {
            case,
            outcome,
            diagnosis,
            kept,
            run,
            plan,
            bytes_found,
            bytes_saved,
            was_cut_short,
        })))
    }
}
