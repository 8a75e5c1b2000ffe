//! Turns `--limits`, `--runs`, `--size` and `--time` into a search.

use std::time::Duration;

use anyhow::Result;
use judge_core::evaluate::{Evaluator, InputPlan};
use judge_core::problem::Problem;
use judge_core::problem::task::Task;
use judge_core::util::files;
use judge_spec::{Shape, Spec};

use super::reach::Patience;
use super::run::guess;
use super::schedule::{Bulk, LARGEST, Schedule};
use super::search::{Search, SearchTime};
use super::stock::Stock;
use super::trial::Stress;

const USUAL_TIME: Duration = Duration::from_secs(10);
/// Asked for a number of runs, the user will wait for the reference as in a search this long.
const UNTIMED: Duration = Duration::from_secs(30);
/// In a random problem, each run is hundreds already.
const RANDOM_RUNS: usize = 10;
/// A generator program has no shapes, and gets this many runs at the limits instead.
const GENERATOR_LIMITS: usize = 3;
/// What `watch` spends on answers, after a save.
const BRIEF_TIME: Duration = Duration::from_secs(3);
/// Larger inputs than this would use that up.
const BRIEF_SIZE: u8 = 70;

/// How far a search is to go.
#[derive(Clone, Copy, Default)]
pub struct Extent {
    pub aim: Aim,
    pub runs: Option<usize>,
    pub time: Option<Duration>,
    /// One size only, which asks about speed.
    pub size: Option<u8>,
}

/// What a search looks for.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Aim {
    #[default]
    Anything,
    /// A crash or a broken limit, on the smallest and the largest inputs.
    Limits,
    /// A wrong answer, once the limits have been tried.
    Answers,
}

impl Extent {
    pub const LIMITS: Self = Self { aim: Aim::Limits, runs: None, time: None, size: None };
    pub const ANSWERS: Self = Self { aim: Aim::Answers, time: Some(BRIEF_TIME), ..Self::LIMITS };

    /// Whether it would show nothing with no answers to go by.
    pub fn asks_about_answers(self) -> bool {
        self.aim != Aim::Limits && self.size != Some(LARGEST)
    }

    pub(super) fn search(self, stress: Stress<'_>) -> Result<Search<'_>> {
        let problem = stress.evaluator.problem();
        let shapes = problem.spec.as_generator()?.map(Spec::shapes);
        let at_limits = match &shapes {
            Some(shapes) => shapes.iter().copied().map(Some).collect(),
            None => vec![None; GENERATOR_LIMITS],
        };
        if self.aim == Aim::Limits {
            let shortest = shapes.map_or(Vec::new(), |_| Shape::shortest().into());
            let schedule = Schedule::Trial { shortest, at_limits };
            let runs = Some(schedule.runs_for_all_shapes());
            let stock = Some(Stock::open(stress.evaluator, stress.seed)?);
            return Ok(Search { stress, schedule, runs, time: None, stock });
        }
        let runs = self.runs(problem, shapes.as_ref().map_or(0, Vec::len));
        let largest = match self.aim {
            Aim::Answers => BRIEF_SIZE,
            // The limits of a guess are not the problem's.
            _ if guess(problem).is_some() => LARGEST - 1,
            _ => LARGEST,
        };
        let schedule = match (self.size, runs) {
            (Some(size), _) => Schedule::OneSize { size, shapes: shapes.unwrap_or_default() },
            (None, Some(runs)) => Schedule::Growing { runs, largest },
            (None, None) => {
                let bulk = bulk(stress.evaluator, at_limits[0]);
                let at_limits = if largest < LARGEST { Vec::new() } else { at_limits };
                Schedule::Mixed { at_limits, largest, bulk }
            }
        };
        let time = match (self.time, runs) {
            (Some(time), _) => Some(SearchTime::Exactly(time)),
            (None, Some(_)) => None,
            (None, None) => Some(SearchTime::About(USUAL_TIME)),
        };
        Ok(Search { stress, schedule, runs, time, stock: None })
    }

    /// How many inputs to try, unless the time alone decides.
    fn runs(self, problem: &Problem, shapes: usize) -> Option<usize> {
        if self.runs.is_some() || self.time.is_some() {
            return self.runs;
        }
        match (problem.task, self.size) {
            (Task::Distribution(_), None) => Some(RANDOM_RUNS),
            (Task::Distribution(_), Some(_)) => Some(RANDOM_RUNS.max(shapes)),
            (_, Some(size)) => Some((2000 / usize::from(size)).min(1000).max(shapes)),
            (_, None) => None,
        }
    }

    /// A longer search can wait longer on one input.
    pub(super) fn patience(self, problem: &Problem) -> Patience {
        let is_untimed = self.time.is_none() && self.runs(problem, 0).is_some();
        let time = if is_untimed { UNTIMED } else { self.time.unwrap_or(USUAL_TIME) };
        let for_an_answer = time / 20;
        let usual = Patience {
            at_first: for_an_answer,
            for_an_answer,
            at_the_limits: problem.limits(0).cpu.min(time / 5),
            allowance: if is_untimed { time / 3 } else { Duration::ZERO },
        };
        match self.size {
            // There is no smaller input to turn to.
            Some(_) if is_untimed => Patience {
                at_first: problem.helper_limits().cpu,
                allowance: Duration::MAX,
                ..usual
            },
            Some(_) => Patience { allowance: Duration::MAX, ..usual },
            None => usual,
        }
    }
}

/// Weighs two inputs. An error is left for a run of the search to meet, and to explain.
fn bulk(evaluator: &Evaluator, shape: Option<Shape>) -> Bulk {
    let weigh = |size| match evaluator.generate(InputPlan { seed: 0, size, shape }) {
        Ok(Some(input)) => files::size(&input),
        _ => 0,
    };
    Bulk { bytes: Bulk::SIZES.map(weigh) }
}
