//! Turns `--runs`, `--size` and `--time` into a search.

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
use super::trial::Stress;

const USUAL_TIME: Duration = Duration::from_secs(10);
/// Asked for a number of runs, the user will wait for the reference as in a search this long.
const UNTIMED: Duration = Duration::from_secs(30);
/// In a random problem, each run is hundreds already.
const RANDOM_RUNS: usize = 10;
/// A generator program has no shapes, and gets this many runs at the limits instead.
const GENERATOR_LIMITS: usize = 3;

/// How far the user asks a search to go.
#[derive(Clone, Copy)]
pub struct Extent {
    pub runs: Option<usize>,
    pub time: Option<Duration>,
    /// One size only, which asks about speed.
    pub size: Option<u8>,
}

impl Extent {
    pub(super) fn search(self, stress: Stress<'_>) -> Result<Search<'_>> {
        let problem = stress.evaluator.problem();
        let shapes = problem.spec.as_generator()?.map(Spec::shapes);
        let runs = self.runs(problem, shapes.as_ref().map_or(0, Vec::len));
        // The limits of a guess are not the problem's.
        let largest = if guess(problem).is_some() { LARGEST - 1 } else { LARGEST };
        let schedule = match (self.size, runs, shapes) {
            (Some(size), _, shapes) => {
                Schedule::OneSize { size, shapes: shapes.unwrap_or_default() }
            }
            (None, Some(runs), _) => Schedule::Growing { runs, largest },
            (None, None, shapes) => {
                let bulk = bulk(stress.evaluator, shapes.as_ref().map(|shapes| shapes[0]));
                let at_limits = match shapes {
                    _ if largest < LARGEST => Vec::new(),
                    Some(shapes) => shapes.into_iter().map(Some).collect(),
                    None => vec![None; GENERATOR_LIMITS],
                };
                Schedule::Mixed { at_limits, largest, bulk }
            }
        };
        let time = match (self.time, runs) {
            (Some(time), _) => Some(SearchTime::Exactly(time)),
            (None, Some(_)) => None,
            (None, None) => Some(SearchTime::About(USUAL_TIME)),
        };
        Ok(Search { stress, schedule, runs, time })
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
