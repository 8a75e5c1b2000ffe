//! Looks for an input on which a solution fails, shrinks it, and saves it as a case.

mod edits;
mod search;
mod shrink;
mod trial;

use std::time::Duration;

use anyhow::Result;

use super::diagnose::diagnose;
use super::solution::Solution;
use crate::evaluate::verdict::Verdict;
use crate::evaluate::{Evaluator, Outcome};
use crate::problem::case::Case;
use crate::problem::helpers::Role;
use crate::problem::store::Store;
use crate::problem::task::Task;
use crate::process::interrupt;
use search::Search;
use trial::{Counterexample, Stress};

pub use search::Summary;
pub use trial::{Arguments, Gap, LARGEST, Progress};

pub struct Request<'a> {
    pub evaluator: &'a Evaluator,
    pub solution: &'a Solution,
    pub seed: u64,
    pub runs: Option<usize>,
    /// One size only, which asks about speed.
    pub size: Option<u8>,
    pub progress: &'a (dyn Fn(Progress) + Sync),
}

pub enum Conclusion {
    /// No run failed, before the last one or Ctrl-C.
    NoFailure,
    /// No run failed, but the reference answered none of the inputs, so that shows nothing.
    NothingChecked,
    Found(Box<Found>),
    /// The solution does not compile, or we or a helper failed.
    NotSearched(Box<Outcome>),
}

/// A counterexample that has been saved.
pub struct Found {
    pub case: Case,
    pub outcome: Outcome,
    /// No case had this input before.
    pub is_new: bool,
    pub arguments: Arguments,
    pub bytes_found: u64,
    pub bytes_saved: u64,
    /// Shrinking ran out of time, or was interrupted.
    pub was_cut_short: bool,
}

impl Conclusion {
    pub fn verdict(&self) -> Verdict {
        match self {
            Self::NoFailure => Verdict::Ac,
            Self::NothingChecked => Verdict::Err,
            Self::Found(found) => found.outcome.verdict(),
            Self::NotSearched(outcome) => outcome.verdict(),
        }
    }
}

impl Request<'_> {
    pub fn run(&self) -> (Conclusion, Summary) {
        let mut summary = Summary::default();
        let conclusion = self.search(&mut summary);
        let unjudged = |error| Conclusion::NotSearched(Outcome::unjudged(error).into());
        (conclusion.unwrap_or_else(unjudged), summary)
    }

    fn search(&self, summary: &mut Summary) -> Result<Conclusion> {
        let Self { evaluator, seed, size, progress, .. } = *self;
        let problem = evaluator.problem();
        progress(Progress::Building);
        let solution = self.solution.build(problem);
        if let Err(error) = &solution {
            return Ok(Conclusion::NotSearched(Outcome::new(error.into()).into()));
        }
        evaluator.require(Role::Generator)?;
        let stress = Stress { evaluator, solution: &solution, seed, progress };
        // Asked for a number of runs, the user will wait for a slow reference.
        let allowance = self.runs.map_or(3 * problem.helper_limits().cpu, |_| Duration::MAX);
        match (Search { stress, runs: self.runs(), size, allowance }).run(summary) {
            Ok(Some((arguments, found))) => self.shrink_and_save(stress, arguments, found),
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

    fn runs(&self) -> usize {
        self.runs.unwrap_or(match (self.evaluator.problem().task, self.size) {
            // Each is hundreds of runs already.
            (Task::Distribution(_), _) => 10,
            (_, Some(size)) => (2000 / usize::from(size)).min(1000),
            (_, None) => 1000,
        })
    }

    fn shrink_and_save(
        &self,
        stress: Stress,
        arguments: Arguments,
        found: Counterexample,
    ) -> Result<Conclusion> {
        let bytes_found = found.bytes();
        let shrunk = shrink::shrink(stress, arguments, found);
        let bytes_saved = shrunk.best.bytes();
        let Counterexample { input, answer, mut outcome } = shrunk.best;

        let problem = self.evaluator.problem();
        let mut store = Store::open(&problem.workspace, &problem.place.testdata)?;
        let known = store.identical(&input, answer.as_deref())?;
        let is_new = known.is_none();
        let case = match known {
            Some(case) => case,
            None => store.save(&store.free_name("stress"), &input, answer.as_deref(), false)?,
        };
        drop(store);
        outcome.keep_files(&problem.place.outputs, &case.name)?;
        diagnose(self.evaluator, self.solution, stress.solution, &case, &mut outcome);
        Ok(Conclusion::Found(Box::new(Found {
            case,
            outcome: *outcome,
            is_new,
            arguments: shrunk.arguments,
            bytes_found,
            bytes_saved,
            was_cut_short: !shrunk.is_finished,
        })))
    }
}
