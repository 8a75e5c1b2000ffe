//! Tries generated inputs until one fails, and keeps count of what that has shown.

use std::collections::HashSet;
use std::ops::ControlFlow::{Break, Continue};
use std::time::Duration;

use anyhow::Result;

use super::growth::TimeGrowth;
use super::trial::{
    Counterexample, Gap, LARGEST, Progress, ReferenceUse, Stress, Trial, TrialResult, growing,
};
use crate::evaluate::{Finding, InputPlan};
use crate::process::{Usage, parallel};
use crate::spec::Shape;
use crate::util::files;

/// The runs that a search is to make.
pub struct Search<'a> {
    pub stress: Stress<'a>,
    pub runs: usize,
    /// `None` for sizes that grow.
    pub size: Option<u8>,
    /// What the first runs take in turn. At the limits, all runs do.
    pub shapes: Vec<Shape>,
    /// The CPU time after which the reference is no longer asked.
    pub allowance: Duration,
}

/// What the runs so far add up to.
#[derive(Default)]
pub struct SearchSummary {
    pub runs: usize,
    /// The first size and the last.
    pub sizes: Option<(u8, u8)>,
    pub worst: Usage,
    pub slowest: Option<Slowest>,
    /// The bytes in the largest input.
    pub largest: u64,
    /// The shapes that were run, and how many there were too few runs for.
    pub shapes: Vec<Shape>,
    pub untried_shapes: usize,
    pub growth: TimeGrowth,
    /// The search began by writing a spec.
    pub has_drafted: bool,
    /// Runs that a checker accepted with no answer to go by.
    pub unaided: usize,
    pub gaps: Vec<GapCount>,
    /// The digest of each distinct input.
    pub inputs: HashSet<u64>,
    pub reference_time: Duration,
}

/// The run that took the most CPU time.
#[derive(Clone, Copy, Default)]
pub struct Slowest {
    pub plan: InputPlan,
    pub bytes: u64,
}

/// The runs that went unchecked for one reason.
pub struct GapCount {
    pub gap: Gap,
    pub runs: usize,
    pub first_size: u8,
}

/// Why a stretch of the search ended early.
enum Stop {
    Found(InputPlan, Counterexample),
    ReferenceSpent,
}

impl Search<'_> {
    /// The first failure, and the plan that gave its input.
    pub fn run(&self, summary: &mut SearchSummary) -> Result<Option<(InputPlan, Counterexample)>> {
        let mut stop = self.continue_search(summary, ReferenceUse::Ask)?;
        // Runs that were under way are done again without the reference, so that the result does
        // not depend on the number of jobs.
        if matches!(stop, Some(Stop::ReferenceSpent)) {
            stop = self.continue_search(summary, ReferenceUse::Spare)?;
        }
        Ok(match stop {
            Some(Stop::Found(plan, counterexample)) => Some((plan, counterexample)),
            _ => None,
        })
    }

    fn plan(&self, run: usize) -> InputPlan {
        let grown = growing(self.stress.seed, run, self.runs, LARGEST);
        let size = self.size.unwrap_or(grown.size);
        let turn = if size == LARGEST { run % self.shapes.len().max(1) } else { run };
        InputPlan { seed: grown.seed, size, shape: self.shapes.get(turn).copied() }
    }

    fn continue_search(
        &self,
        summary: &mut SearchSummary,
        reference: ReferenceUse,
    ) -> Result<Option<Stop>> {
        let stress = self.stress;
        let work = |run| {
            let mut plan = self.plan(run);
            let trial = stress.try_generated(&mut plan, reference)?;
            anyhow::Ok((plan, files::digest(&trial.input)?, trial))
        };
        parallel::in_order(stress.evaluator.jobs(), summary.runs..self.runs, work, |tried| {
            let (plan, digest, trial) = tried?;
            summary.add(plan, digest, &trial);
            let size = plan.size;
            (stress.progress)(Progress::Searching { run: summary.runs, runs: self.runs, size });
            let is_spent = matches!(trial.result, TrialResult::Unchecked(Gap::TooSlow, _))
                || summary.reference_time > self.allowance;
            Ok(match trial.into_counterexample() {
                Some(counterexample) => Break(Stop::Found(plan, counterexample)),
                None if reference == ReferenceUse::Ask && is_spent => Break(Stop::ReferenceSpent),
                None => Continue(()),
            })
        })
    }
}

impl SearchSummary {
    /// How many runs had their output left unchecked.
    pub fn unchecked(&self) -> usize {
        self.gaps.iter().map(|count| count.runs).sum()
    }

    fn add_cost(&mut self, plan: InputPlan, trial: &Trial) {
        let bytes = files::size(&trial.input);
        if trial.usage().cpu >= self.worst.cpu {
            self.slowest = Some(Slowest { plan, bytes });
        }
        self.worst = self.worst.max(trial.usage());
        self.largest = self.largest.max(bytes);
    }

    fn add(&mut self, plan: InputPlan, digest: u64, trial: &Trial) {
        let size = plan.size;
        self.add_cost(plan, trial);
        self.runs += 1;
        self.inputs.insert(digest);
        if let Some(shape) = plan.shape
            && !self.shapes.contains(&shape)
        {
            self.shapes.push(shape);
        }
        self.sizes = Some((self.sizes.map_or(size, |sizes| sizes.0), size));
        self.reference_time += trial.reference_time;
        match &trial.result {
            TrialResult::Passed(outcome) | TrialResult::Failed(outcome) => {
                self.unaided += usize::from(matches!(outcome.finding, Finding::AcceptedUnaided));
            }
            &TrialResult::Unchecked(gap, _) => {
                match self.gaps.iter_mut().find(|count| count.gap == gap) {
                    Some(count) => count.runs += 1,
                    None => self.gaps.push(GapCount { gap, runs: 1, first_size: size }),
                }
            }
        }
    }
}
