//! Tries generated inputs until one fails, or the runs or the time are used up.

use std::ops::ControlFlow::{Break, Continue};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use judge_core::evaluate::InputPlan;
use judge_core::process::parallel;
use judge_core::util::files;
use tempfile::TempPath;

use super::extent::Aim;
use super::generate::{origin, valid_input};
use super::reach::{Question, Reach, Wait, measure};
use super::schedule::{LARGEST, Purpose, Schedule};
use super::stock::Stock;
use super::summary::{SearchSummary, Suspect, Tried};
use super::trial::{Gap, Progress, ReferenceUse, Stress, Trial};

/// How many inputs that are too much for the reference one run passes over.
const REDRAWS: usize = 12;
/// One such input in this many is not passed over, since it may still show a crash.
const KEPT: u64 = 4;
/// On one in this many the reference gets a moment after all, since what was learnt may be wrong.
const SECOND_CHANCE: u64 = 32;

/// What to do about the reference, for one input.
enum Decision {
    /// Wait this long for its answer.
    Ask(Duration),
    /// Try the input without it.
    Skip,
    /// Try another input instead.
    Redraw,
}

/// The runs that a search is to make.
pub struct Search<'a> {
    pub stress: Stress<'a>,
    pub schedule: Schedule,
    pub runs: Option<usize>,
    pub time: Option<SearchTime>,
    /// Where its inputs are kept for the next time, if they are.
    pub stock: Option<Stock<'a>>,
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
    /// The first failure. It is told at once, while other runs may still be under way.
    pub fn run(&self, summary: &mut SearchSummary) -> Result<Option<Suspect>> {
        let stress = self.stress;
        let jobs = stress.evaluator.jobs();
        let clock = Clock { began: Instant::now(), at_the_limits: Mutex::default() };
        let runs =
            (0..self.runs.unwrap_or(usize::MAX)).take_while(|&run| self.has_time_for(run, &clock));
        let work = |run| {
            let began = Instant::now();
            let (plan, purpose) = self.schedule.plan(stress.seed, run);
            let tried = self.try_run(plan, purpose);
            if purpose == Purpose::Speed {
                *clock.at_the_limits.lock().unwrap() += began.elapsed() / jobs as u32;
            }
            tried
        };
        let found = parallel::in_order(jobs, stress.cancel(), runs, work, |tried| {
            let tried = tried?;
            summary.add(&tried);
            let time_left = self.time_left(&clock);
            (stress.progress)(Progress::Searching {
                run: summary.runs,
                runs: self.runs,
                time_left,
            });
            let Some(found) = tried.trial.into_suspect() else { return Ok(Continue(())) };
            let suspect = Suspect { run: summary.runs, plan: tried.plan, found };
            if suspect.found.outcome.unknown.is_none() || stress.aim == Aim::Limits {
                (stress.progress)(Progress::Found(&suspect));
                return Ok(Break(suspect));
            }
            summary.first_undecided.get_or_insert(suspect);
            Ok(Continue(()))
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

    /// Tries the input of a run. Where the reference cannot answer that, another usually takes its
    /// place.
    fn try_run(&self, mut plan: InputPlan, purpose: Purpose) -> Result<Tried> {
        let mut passed_over = 0;
        loop {
            let input = self.generate(&mut plan)?;
            let digest = files::digest(&input)?;
            let may_redraw = passed_over < REDRAWS && is_replaceable(plan);
            let trial = self.try_input(input, plan, purpose, may_redraw);
            let trial =
                trial.with_context(|| format!("on {}", origin(self.stress.evaluator, plan)))?;
            if let Some(trial) = trial {
                return Ok(Tried { plan, digest, trial, passed_over });
            }
            passed_over += 1;
            plan = self.schedule.redraw(plan);
        }
    }

    /// `None` if another input is to take its place.
    fn try_input(
        &self,
        input: TempPath,
        plan: InputPlan,
        purpose: Purpose,
        may_redraw: bool,
    ) -> Result<Option<Trial>> {
        let Some(reach) = self.stress.reach else {
            return self.stress.try_input(input, ReferenceUse::Spare).map(Some);
        };
        let question = match purpose {
            Purpose::Speed => Question::AtTheLimits,
            Purpose::Answer => {
                Question::Measured(measure(self.stress.evaluator.problem(), &input)?)
            }
        };
        let allowed = match decide(reach, &question, plan, may_redraw) {
            Decision::Ask(allowed) => allowed,
            Decision::Skip => return self.stress.try_input(input, ReferenceUse::Spare).map(Some),
            Decision::Redraw => return Ok(None),
        };
        let (basis, took) = self.stress.basis(&input, ReferenceUse::Ask(allowed))?;
        reach.record(
            &question,
            Wait { allowed, took, was_in_vain: basis.is_missing_for(Gap::TooSlow) },
        );
        // An input on which it ran out of time is tried, since it may be hard for the solution too.
        if may_redraw && basis.is_missing_for(Gap::Declined) {
            return Ok(None);
        }
        self.stress.try_against(input, basis, took).map(Some)
    }

    /// A valid input. A shape that cannot meet the spec's conditions is dropped from the plan.
    fn generate(&self, plan: &mut InputPlan) -> Result<TempPath> {
        loop {
            let input = match &self.stock {
                Some(stock) => stock.input(*plan)?,
                None => valid_input(self.stress.evaluator, *plan)?,
            };
            match input {
                Some(input) => return Ok(input),
                None => plan.shape = None,
            }
        }
    }
}

fn decide(reach: &Reach, question: &Question, plan: InputPlan, may_redraw: bool) -> Decision {
    match (reach.wait_for(question), question) {
        (Some(patience), _) => Decision::Ask(patience),
        (None, Question::Measured(_)) if is_one_in(SECOND_CHANCE, plan) => {
            Decision::Ask(reach.briefly())
        }
        (None, _) if may_redraw => Decision::Redraw,
        (None, _) => Decision::Skip,
    }
}

/// A shape and the limits are tried for their own sake, with or without an answer.
fn is_replaceable(plan: InputPlan) -> bool {
    plan.shape.is_none() && plan.size < LARGEST && !is_one_in(KEPT, plan)
}

/// A draw by an input's own seed, so that no clock or thread has a say in it.
fn is_one_in(chances: u64, plan: InputPlan) -> bool {
    plan.seed.is_multiple_of(chances)
}
