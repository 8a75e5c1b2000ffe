//! Looks for an input on which a solution fails, shrinks it, and saves it as a case.

use std::time::Duration;

use anyhow::{Result, anyhow, ensure};
use judge_core::build::Built;
use judge_core::diagnose::{Diagnosis, Investigation};
use judge_core::evaluate::{Evaluator, Finding, InputPlan, Outcome, Unknown};
use judge_core::problem::Problem;
use judge_core::problem::case::Case;
use judge_core::problem::helpers::Role;
use judge_core::problem::solution::Solution;
use judge_core::problem::spec_file::read_input;
use judge_core::problem::task::Task;
use judge_core::problem::verdict::Verdict;
use judge_core::util::files::{self, IfExists};
use judge_core::util::text::show;
use judge_spec::Spec;

use super::extent::{Aim, Extent};
use super::growth::TimeGrowth;
use super::keep::{self, Kept};
use super::passes::Passes;
use super::reach::Reach;
use super::sources::Origin;
use super::summary::{SearchSummary, Suspect};
use super::trial::{Counterexample, Progress, ReferenceUse, Stress};
use super::{premises, shrink};

/// One search, from checking its premises to the saved case.
#[derive(Clone, Copy)]
pub struct StressTest<'a> {
    pub evaluator: &'a Evaluator,
    pub solution: &'a Solution,
    pub built: &'a Built,
    pub seed: u64,
    pub extent: Extent,
    /// The user asked for this very search, and so will wait for a chart and wants any find kept.
    pub is_asked_for: bool,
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

/// A counterexample that has been written down.
pub struct Find {
    pub case: Case,
    pub outcome: Outcome,
    pub diagnosis: Diagnosis,
    pub kept: Kept,
}

/// A search's find, and how it came to be.
pub struct Found {
    pub find: Find,
    /// That of the first input that failed.
    pub origin: Origin,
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
            Self::Found(found) => found.find.outcome.verdict(),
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
        let evaluator = &self.evaluator.with_judges_stack();
        let mut summary = SearchSummary::default();
        let conclusion = StressTest { evaluator, ..*self }.conclude(&mut summary);
        let unjudged = |error| Conclusion::NotSearched(Outcome::unjudged(error).into());
        (conclusion.unwrap_or_else(unjudged), summary)
    }

    /// Judges the undecided find of an earlier search again, and drops it unless it still fails.
    pub fn retry(&self) -> Result<Option<Find>> {
        let problem = self.evaluator.problem();
        let Some(case) = keep::undecided(problem) else { return Ok(None) };
        let input = problem.workspace.scratch.file_of(&read_input(&case.input)?)?;
        let mut found = None;
        if self.evaluator.validate(&input)?.is_none() {
            let reach = self.reach();
            let reference = match case.answer {
                Some(_) => ReferenceUse::Ask(Duration::MAX),
                None => ReferenceUse::Spare,
            };
            found = self.stress(reach.as_ref()).try_input(input, reference)?.into_suspect();
        }
        problem.workspace.cancel.check()?;
        keep::drop_undecided(problem);
        found.map(|found| self.keep(found)).transpose()
    }

    pub fn passes(&self) -> Option<Passes<'_>> {
        Some(Passes { evaluator: self.evaluator, program: self.built.as_ref().ok()? })
    }

    fn conclude(&self, summary: &mut SearchSummary) -> Result<Conclusion> {
        let Self { evaluator, extent, .. } = *self;
        let problem = evaluator.problem();
        if extent.aim != Aim::Limits {
            summary.unused_sources = premises::unused_sources(problem, self.solution)?;
        }
        if let Err(error) = self.built {
            return Ok(Conclusion::NotSearched(
                Outcome::new(Finding::of_build(error, problem)).into(),
            ));
        }
        if extent.aim == Aim::Limits && !problem.knows_its_bounds()? {
            return Ok(Conclusion::Undecided(Unknown::NoBounds));
        }
        self.prepare_generator(summary)?;
        summary.misfits = premises::narrowed_samples(problem)?;
        // Before the clock starts.
        evaluator.build(&[Role::Validator, Role::Interactor])?;
        if extent.aim != Aim::Limits {
            evaluator.build(&[Role::Checker])?;
        }
        if self.has_reference() {
            evaluator.build(&[Role::Reference])?;
            premises::try_reference(evaluator, &summary.misfits)?;
        }
        let reach = self.reach();
        let stress = self.stress(reach.as_ref());
        let found = match self.search(stress, summary) {
            Err(_) if stress.cancel().check().is_err() => None,
            found => found?,
        };
        if let Some(failure) = &summary.reference_failure {
            files::replace(&keep::reference_input(problem), &failure.input[..])?;
        }
        if let Some(suspect) = found {
            return self.shrink_and_keep(stress, suspect);
        }
        if let Some(unknown) = self.doubt(summary) {
            return Ok(Conclusion::Undecided(unknown));
        }
        if stress.cancel().check().is_ok() {
            self.note_pass(summary)?;
        }
        Ok(Conclusion::NoFailure)
    }

    fn has_reference(&self) -> bool {
        let problem = self.evaluator.problem();
        self.extent.aim != Aim::Limits
            && problem.helpers.has(Role::Reference)
            && !matches!(problem.task, Task::Interactive(_))
            && !premises::is_its_own_reference(problem, self.solution)
    }

    fn reach(&self) -> Option<Reach> {
        let patience = self.extent.patience(self.evaluator.problem());
        self.has_reference().then(|| Reach::probe(self.evaluator, patience))
    }

    fn stress<'a>(&'a self, reach: Option<&'a Reach>) -> Stress<'a> {
        let Self { evaluator, built, seed, extent, progress, .. } = *self;
        Stress { evaluator, solution: built, seed, reach, aim: extent.aim, progress }
    }

    /// Why a search that found nothing is no pass.
    fn doubt(&self, summary: &SearchSummary) -> Option<Unknown> {
        let problem = self.evaluator.problem();
        if guess(problem).is_some() {
            return Some(Unknown::Bounds(problem.spec.path()));
        }
        if self.extent.aim == Aim::Limits {
            return summary.misfits.first().map(|it| Unknown::Narrowed(it.case.input.clone()));
        }
        if summary.reference_failures > 0 {
            return Some(Unknown::ReferenceFails(summary.reference_failures));
        }
        if !self.extent.asks_about_answers() || summary.checked() > 0 {
            return None;
        }
        Some(if premises::is_its_own_reference(problem, self.solution) {
            Unknown::SameReference
        } else {
            Unknown::Reference { exists: self.has_reference() }
        })
    }

    fn note_pass(&self, summary: &SearchSummary) -> Result<()> {
        let Some(passes) = self.passes() else { return Ok(()) };
        match self.extent.aim {
            Aim::Limits => passes.note_limits(summary.worst.cpu),
            _ if summary.checked() > 0 => passes.note_answers(summary.checked() as u64),
            _ => Ok(()),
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
            !spec.is_guessed() || self.extent.size.is_none(),
            "--size needs the real limits, but those in {path} are guessed"
        );
        Ok(())
    }

    /// Looks for a failure, and settles for an undecided run.
    fn search(&self, stress: Stress, summary: &mut SearchSummary) -> Result<Option<Suspect>> {
        let found = self.extent.search(stress)?.run(summary)?;
        let smaller = self.time_smaller_sizes(stress, summary, found.as_ref());
        // Nothing that goes wrong in the timing may lose a failure that is in hand.
        if found.is_some() {
            return Ok(found);
        }
        let smaller = smaller?.map(|(plan, found)| Suspect {
            run: summary.runs,
            origin: Origin::Generated(plan),
            found,
        });
        let suspect = smaller.or(summary.first_undecided.take());
        Ok(suspect.inspect(|suspect| (self.progress)(Progress::Found(suspect))))
    }

    /// Times a shape that gets TLE, or the slowest under `--size`. That may meet a failure too.
    fn time_smaller_sizes(
        &self,
        stress: Stress,
        summary: &mut SearchSummary,
        failure: Option<&Suspect>,
    ) -> Result<Option<(InputPlan, Counterexample)>> {
        let slowest = match failure {
            Some(failure) if failure.found.outcome.verdict() == Verdict::Tle => {
                failure.origin.plan()
            }
            None if self.extent.size.is_some() && TimeGrowth::is_measurable(summary.worst.cpu) => {
                summary.slowest.unwrap_or_default().plan
            }
            _ => return Ok(None),
        };
        match slowest {
            Some(plan) if plan.shape.is_some() && self.is_asked_for => {
                summary.growth.measure(stress, plan)
            }
            _ => Ok(None),
        }
    }

    fn shrink_and_keep(&self, stress: Stress, suspect: Suspect) -> Result<Conclusion> {
        self.passes().iter().for_each(Passes::forget);
        let Suspect { origin, found, .. } = suspect;
        let bytes_found = found.bytes();
        let (mut best, was_cut_short) = if found.outcome.unknown.is_some() {
            (found, false)
        } else {
            let shrunk = shrink::shrink(stress, origin, found);
            (shrunk.best, !shrunk.is_finished)
        };
        match stress.cancel().check() {
            Ok(()) => stress.confirm(&mut best)?,
            // Ctrl-C keeps the best so far, and leaves no time to confirm it.
            Err(_) if self.is_asked_for => {}
            Err(interrupted) => return Err(interrupted.into()),
        }
        let bytes_saved = best.bytes();
        let found =
            Found { find: self.keep(best)?, origin, bytes_found, bytes_saved, was_cut_short };
        Ok(Conclusion::Found(found.into()))
    }

    fn keep(&self, found: Counterexample) -> Result<Find> {
        let Self { evaluator, solution, built, .. } = *self;
        let problem = evaluator.problem();
        let (case, kept) = keep::keep(problem, &found)?;
        let mut outcome = found.outcome.kept_in(&problem.place.outputs, &case.name)?;
        let diagnosis =
            Investigation { evaluator, solution, built, case: &case, outcome: &outcome }.diagnose();
        outcome.unknown = outcome.unknown.or(doubt_about_inputs(problem));
        Ok(Find { case, outcome, diagnosis, kept })
    }
}
