//! Turns `--limits`, `--runs`, `--size` and `--time` into a search, and chooses its sources.

use std::time::Duration;

use anyhow::Result;
use judge_core::evaluate::{Evaluator, InputPlan};
use judge_core::problem::Problem;
use judge_core::problem::task::Task;
use judge_core::util::files;
use judge_spec::{Shape, Spec};

use super::reach::Patience;
use super::run::guess;
use super::search::{Search, SearchTime, Share};
use super::sources::LARGEST;
use super::sources::cases::{ChangedCases, small_cases};
use super::sources::schedule::{Bulk, FIRST_RUNS, Schedule};
use super::sources::steps::Steps;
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
        let spec = problem.spec.as_generator()?;
        let shapes = Vec::from_iter(spec.into_iter().flat_map(Spec::shapes).map(Some));
        let runs = self.runs(problem, shapes.len());
        let at_limits = if spec.is_some() { shapes.clone() } else { vec![None; GENERATOR_LIMITS] };
        let largest = match self.aim {
            Aim::Answers => BRIEF_SIZE,
            // The limits of a guess are not the problem's.
            _ if guess(problem).is_some() => LARGEST - 1,
            _ => LARGEST,
        };
        let time = match (self.time, runs) {
            (Some(time), _) => Some(SearchTime::Exactly(time)),
            (None, Some(_)) => None,
            (None, None) => Some(SearchTime::About(USUAL_TIME)),
        };
        let search = |shares| Search { stress, shares, opening: 0, turns: runs, time, stock: None };
        let alone = |schedule| search(vec![scheduled(schedule, 1)]);
        Ok(match (self.aim, self.size, runs) {
            (Aim::Limits, ..) => {
                let shortest = spec.map_or(Vec::new(), |_| Shape::shortest().into());
                let trial = Schedule::Trial { shortest, at_limits };
                let turns = Some(trial.turns_for_all_shapes());
                let stock = Some(Stock::open(stress.evaluator, stress.seed)?);
                Search { turns, time: None, stock, ..alone(trial) }
            }
            (_, Some(size), _) => alone(Schedule::OneSize { size, shapes }),
            (_, None, Some(runs)) => alone(Schedule::Growing { runs, largest }),
            (_, None, None) => {
                Search { opening: FIRST_RUNS, ..search(all_sources(stress, largest, at_limits)?) }
            }
        })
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

/// Every source that suits the problem, with its share of the time.
fn all_sources(
    stress: Stress<'_>,
    largest: u8,
    shapes: Vec<Option<Shape>>,
) -> Result<Vec<Share<'_>>> {
    let problem = stress.evaluator.problem();
    let bulk = bulk(stress.evaluator, shapes[0]);
    let mut shares = vec![scheduled(Schedule::Mixed { largest, bulk }, 4)];
    if largest == LARGEST {
        shares.push(scheduled(Schedule::OneSize { size: LARGEST, shapes }, 3));
    }
    if let Some(spec) = problem.spec.as_generator()? {
        let cases = small_cases(problem, spec)?;
        let changed = ChangedCases::new(spec, cases.clone());
        shares.push(Share { source: Box::new(changed), weight: 2, owed: 0 });
        if stress.reach.is_some() {
            shares.push(Share { source: Box::new(Steps { spec, cases }), weight: 1, owed: 0 });
        }
    }
    Ok(shares)
}

fn scheduled<'a>(schedule: Schedule, weight: u32) -> Share<'a> {
    Share { owed: schedule.turns_for_all_shapes(), source: Box::new(schedule), weight }
}

/// Weighs two inputs. An error is left for a run of the search to meet, and to explain.
fn bulk(evaluator: &Evaluator, shape: Option<Shape>) -> Bulk {
    let weigh = |size| match evaluator.generate(InputPlan { seed: 0, size, shape }) {
        Ok(Some(input)) => files::size(&input),
        _ => 0,
    };
    Bulk { bytes: Bulk::SIZES.map(weigh) }
}
