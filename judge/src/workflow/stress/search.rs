//! Tries generated inputs until one fails, or the runs or the time are used up.

use std::ops::ControlFlow::{Break, Continue};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use tempfile::TempPath;

use super::reach::{Reach, Wait, measure};
use super::schedule::{LARGEST, Purpose, Schedule};
use super::summary::SearchSummary;
use super::trial::{Counterexample, Progress, ReferenceUse, Stress, Trial};
use crate::evaluate::InputPlan;
use crate::process::parallel;
use crate::util::files;
use crate::workflow::generate::valid_input;

/// How many inputs that are too much for the reference one run passes over.
const REDRAWS: usize = 16;
/// One such input in this many is tried after all, since what was learnt may be wrong.
const SECOND_CHANCE: u64 = 32;

/// The runs that a search is to make.
pub struct Search<'a> {
    pub stress: Stress<'a>,
    pub schedule: Schedule,
    pub runs: Option<usize>,
    pub time: Option<SearchTime>,
}

/// How long a search goes on. The runs that are under way then are finished.
#[derive(Clone, Copy)]
pub enum SearchTime {
    /// The user asked for this.
    Exactly(Duration),
    /// It goes on until every shape has had its turn, and small inputs two thirds of this time.
    About(Duration),
}

/// The time that a search has used.
struct Clock {
    began: Instant,
    /// The part of it that went on runs at the limits.
    at_the_limits: Mutex<Duration>,
}

impl Search<'_> {
    /// The first failure, and the plan that gave its input.
    pub fn run(&self, summary: &mut SearchSummary) -> Result<Option<(InputPlan, Counterexample)>> {
        let stress = self.stress;
        let jobs = stress.evaluator.jobs();
        let clock = Clock { began: Instant::now(), at_the_limits: Mutex::default() };
        let runs =
            (0..self.runs.unwrap_or(usize::MAX)).take_while(|&run| self.has_time_for(run, &clock));
        let work = |run| {
            let began = Instant::now();
            let (mut plan, purpose) = self.schedule.plan(stress.seed, run);
            let trial = self.trial(&mut plan, purpose)?;
            if purpose == Purpose::Speed {
                *clock.at_the_limits.lock().unwrap() += began.elapsed() / jobs as u32;
            }
            anyhow::Ok((plan, files::digest(&trial.input)?, trial))
        };
        let found = parallel::in_order(jobs, runs, work, |tried| {
            let (plan, digest, trial) = tried?;
            summary.add(plan, digest, &trial);
            let time_left = self.time_left(&clock);
            (stress.progress)(Progress::Searching {
                run: summary.runs,
                runs: self.runs,
                time_left,
            });
            Ok(trial.into_counterexample().map_or(Continue(()), |found| Break((plan, found))))
        });
        summary.untried_shapes = self.schedule.untried_shapes(summary.runs);
        found
    }

    fn has_time_for(&self, run: usize, clock: &Clock) -> bool {
        let least_runs = match self.time {
            Some(SearchTime::About(_)) => self.schedule.runs_for_all_shapes(),
            _ => 1,
        };
        run < least_runs || self.time_left(clock) != Some(Duration::ZERO)
    }

    fn time_left(&self, clock: &Clock) -> Option<Duration> {
        let time = match self.time? {
            SearchTime::Exactly(time) => time,
            SearchTime::About(time) => {
                time.max(time * 2 / 3 + *clock.at_the_limits.lock().unwrap())
            }
        };
        Some(time.saturating_sub(clock.began.elapsed()))
    }

    fn trial(&self, plan: &mut InputPlan, purpose: Purpose) -> Result<Trial> {
        let input = self.generate(plan)?;
        match (self.stress.reach, purpose) {
            (None, _) => self.try_input(*plan, input, ReferenceUse::Spare),
            (Some(reach), Purpose::Answer) => self.answerable_trial(reach, plan, input),
            (Some(reach), Purpose::Speed) => {
                let reference =
                    reach.at_the_limits().map_or(ReferenceUse::Spare, ReferenceUse::Ask);
                let trial = self.try_input(*plan, input, reference)?;
                if trial.was_too_slow {
                    reach.give_up_at_the_limits();
                }
                Ok(trial)
            }
        }
    }

    /// Tries the input of a plan. Where the reference could not answer that, the plan becomes one
    /// whose input it can.
    fn answerable_trial(
        &self,
        reach: &Reach,
        plan: &mut InputPlan,
        mut input: TempPath,
    ) -> Result<Trial> {
        for _ in 0..REDRAWS {
            let measures = measure(self.stress.evaluator.problem(), &input)?;
            let second_chance = plan.seed.is_multiple_of(SECOND_CHANCE).then_some(reach.briefly());
            if let Some(allowed) = reach.wait_for(&measures).or(second_chance) {
                let trial = self.try_input(*plan, input, ReferenceUse::Ask(allowed))?;
                reach.record(
                    &measures,
                    Wait { allowed, took: trial.reference_time, was_in_vain: trial.was_too_slow },
                );
                return Ok(trial);
            }
            // A shape or an input at the limits may still show a crash or a TLE.
            if plan.shape.is_some() || plan.size == LARGEST {
                break;
            }
            *plan = self.schedule.redraw(*plan);
            input = self.generate(plan)?;
        }
        self.try_input(*plan, input, ReferenceUse::Spare)
    }

    /// A valid input. A shape that cannot meet the spec's conditions is dropped from the plan.
    fn generate(&self, plan: &mut InputPlan) -> Result<TempPath> {
        loop {
            match valid_input(self.stress.evaluator, *plan)? {
                Some(input) => return Ok(input),
                None => plan.shape = None,
            }
        }
    }

    fn try_input(
        &self,
        plan: InputPlan,
        input: TempPath,
        reference: ReferenceUse,
    ) -> Result<Trial> {
        let origin =
            || format!("on the input from `{}`", plan.command(self.stress.evaluator.problem()));
        self.stress.try_input(input, reference).with_context(origin)
    }
}
