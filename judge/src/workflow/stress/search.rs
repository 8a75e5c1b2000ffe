//! Tries generated inputs until one fails, and keeps count of what that has shown.

use std::collections::HashSet;
use std::ops::ControlFlow::{Break, Continue};
use std::time::Duration;

use anyhow::Result;

use super::growth::Growth;
use super::trial::{Counterexample, Gap, LARGEST, Progress, Stress, Trial, TrialResult, growing};
use crate::evaluate::{Arguments, Finding};
use crate::process::{Usage, parallel};
use crate::spec::Shape;
use crate::util::files;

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
pub struct Summary {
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
    pub growth: Growth,
    /// The search began by writing a spec.
    pub has_drafted: bool,
    /// Runs that a checker accepted with no answer to go by.
    pub unaided: usize,
    pub gaps: Vec<GapCount>,
    inputs: HashSet<u64>,
    reference_time: Duration,
}

/// The run that took the most CPU time.
#[derive(Clone, Copy, Default)]
pub struct Slowest {
    pub arguments: Arguments,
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
    Found(Arguments, Counterexample),
    ReferenceSpent,
}

impl Search<'_> {
    /// The first failure, and the arguments that gave its input.
    pub fn run(&self, summary: &mut Summary) -> Result<Option<(Arguments, Counterexample)>> {
        let mut stop = self.continue_search(summary, true)?;
        // Runs that were under way are done again without the reference, so that the result does
        // not depend on the number of jobs.
        if matches!(stop, Some(Stop::ReferenceSpent)) {
            stop = self.continue_search(summary, false)?;
        }
        Ok(match stop {
            Some(Stop::Found(arguments, counterexample)) => Some((arguments, counterexample)),
            _ => None,
        })
    }

    fn arguments(&self, run: usize) -> Arguments {
        let grown = growing(self.stress.seed, run, self.runs, LARGEST);
        let size = self.size.unwrap_or(grown.size);
        let turn = if size == LARGEST { run % self.shapes.len().max(1) } else { run };
        Arguments { seed: grown.seed, size, shape: self.shapes.get(turn).copied() }
    }

    fn continue_search(&self, summary: &mut Summary, asks_reference: bool) -> Result<Option<Stop>> {
        let stress = self.stress;
        let work = |run| {
            let mut arguments = self.arguments(run);
            let trial = stress.try_generated(&mut arguments, asks_reference)?;
            anyhow::Ok((arguments, files::digest(&trial.input)?, trial))
        };
        parallel::in_order(stress.evaluator.jobs(), summary.runs..self.runs, work, |tried| {
            let (arguments, digest, trial) = tried?;
            summary.add(arguments, digest, &trial);
            let size = arguments.size;
            (stress.progress)(Progress::Searching { run: summary.runs, runs: self.runs, size });
            let is_spent = matches!(trial.result, TrialResult::Unchecked(Gap::TooSlow, _))
                || summary.reference_time > self.allowance;
            Ok(match trial.into_counterexample() {
                Some(counterexample) => Break(Stop::Found(arguments, counterexample)),
                None if asks_reference && is_spent => Break(Stop::ReferenceSpent),
                None => Continue(()),
            })
        })
    }
}

impl Summary {
    /// How many runs had their output left unchecked.
    pub fn unchecked(&self) -> usize {
        self.gaps.iter().map(|count| count.runs).sum()
    }

    pub fn distinct_inputs(&self) -> usize {
        self.inputs.len()
    }

    fn add_cost(&mut self, arguments: Arguments, trial: &Trial) {
        let bytes = files::size(&trial.input);
        if trial.usage().cpu >= self.worst.cpu {
            self.slowest = Some(Slowest { arguments, bytes });
        }
        self.worst = self.worst.max(trial.usage());
        self.largest = self.largest.max(bytes);
    }

    fn add(&mut self, arguments: Arguments, digest: u64, trial: &Trial) {
        let size = arguments.size;
        self.add_cost(arguments, trial);
        self.runs += 1;
        self.inputs.insert(digest);
        self.shapes.extend(arguments.shape.filter(|shape| !self.shapes.contains(shape)));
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
