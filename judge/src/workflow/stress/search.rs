//! Tries generated inputs until one fails, and keeps count of what that has shown.

use std::collections::HashSet;
use std::ops::ControlFlow::{Break, Continue};
use std::time::Duration;

use anyhow::Result;

use super::trial::{Arguments, Counterexample, Gap, LARGEST, Progress, Stress, Trial, TrialResult};
use crate::evaluate::Finding;
use crate::process::{Usage, parallel};
use crate::util::files;

pub struct Search<'a> {
    pub stress: Stress<'a>,
    pub runs: usize,
    /// `None` for sizes that grow.
    pub size: Option<u8>,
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
    /// Runs that a checker accepted with no answer to go by.
    pub unaided: usize,
    pub gaps: Vec<GapCount>,
    inputs: HashSet<u64>,
    reference_time: Duration,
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

    fn continue_search(&self, summary: &mut Summary, asks_reference: bool) -> Result<Option<Stop>> {
        let stress = self.stress;
        let work = |run| {
            let mut arguments = Arguments::growing(stress.seed, run, self.runs, LARGEST);
            arguments.size = self.size.unwrap_or(arguments.size);
            let trial = stress.try_generated(arguments, asks_reference)?;
            anyhow::Ok((arguments, files::digest(&trial.input)?, trial))
        };
        parallel::in_order(stress.evaluator.jobs(), summary.runs..self.runs, work, |tried| {
            let (arguments, digest, trial) = tried?;
            summary.add(arguments.size, digest, &trial);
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

    fn add(&mut self, size: u8, digest: u64, trial: &Trial) {
        self.runs += 1;
        self.inputs.insert(digest);
        self.sizes = Some((self.sizes.map_or(size, |sizes| sizes.0), size));
        self.reference_time += trial.reference_time;
        match &trial.result {
            TrialResult::Passed(outcome) | TrialResult::Failed(outcome) => {
                self.worst = self.worst.max(outcome.usage.unwrap_or_default());
                self.unaided += usize::from(matches!(outcome.finding, Finding::AcceptedUnaided));
            }
            &TrialResult::Unchecked(gap, usage) => {
                self.worst = self.worst.max(usage);
                match self.gaps.iter_mut().find(|count| count.gap == gap) {
                    Some(count) => count.runs += 1,
                    None => self.gaps.push(GapCount { gap, runs: 1, first_size: size }),
                }
            }
        }
    }
}
