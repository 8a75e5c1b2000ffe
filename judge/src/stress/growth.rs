//! Measures how a solution's time grows with the size of its input.

use std::time::Duration;

use anyhow::Result;
use judge_core::evaluate::InputPlan;
use judge_core::util::files;

use super::generate::valid_input;
use super::trial::{Counterexample, Progress, ReferenceUse, Stress};

/// With a limit of 2e5, this step in size doubles a length.
const STEP: usize = 6;
/// A time must pass the start-up time by this much to stand out from noise and from the caches.
const NOISE: Duration = Duration::from_millis(25);
/// Only the largest inputs go into the exponent, since lower terms weigh least there.
const FITTED: usize = 3;

/// Runs that finished, on ever larger inputs of one shape.
#[derive(Default)]
pub struct TimeGrowth {
    pub points: Vec<Point>,
}

/// The size of one input, and the CPU time that it took.
#[derive(Clone, Copy)]
pub struct Point {
    pub bytes: u64,
    pub cpu: Duration,
}

impl TimeGrowth {
    /// Whether smaller inputs than one that takes this long could tell anything.
    pub fn is_measurable(slowest: Duration) -> bool {
        slowest >= 4 * NOISE
    }

    /// Runs at sizes up to that of `largest`. It ends at the first failure, which it returns.
    pub fn measure(
        &mut self,
        stress: Stress,
        largest: InputPlan,
    ) -> Result<Option<(InputPlan, Counterexample)>> {
        for size in (1..=largest.size).rev().step_by(STEP).rev() {
            (stress.progress)(Progress::Timing { size });
            let plan = InputPlan { size, ..largest };
            let Some(input) = valid_input(stress.evaluator, plan)? else { continue };
            let bytes = files::size(&input);
            // Inputs of nearly one size would add only noise.
            if self.points.last().is_some_and(|last| 4 * bytes < 5 * last.bytes) {
                continue;
            }
            let trial = stress.try_input(input, ReferenceUse::Spare)?;
            let cpu = trial.usage().cpu;
            match trial.into_counterexample() {
                Some(failure) => return Ok(Some((plan, failure))),
                None => self.points.push(Point { bytes, cpu }),
            }
        }
        Ok(None)
    }

    /// The `k` for which time grows as bytes^k, by least squares on the logarithms. `None` if the
    /// runs were too quick to tell.
    pub fn exponent(&self) -> Option<f64> {
        let start_up = self.points.iter().map(|point| point.cpu).min()?;
        let mut xs = Vec::new();
        let mut ys = Vec::new();
        for point in self.points.iter().rev().take(FITTED) {
            if point.cpu >= start_up + NOISE {
                xs.push((point.bytes as f64).ln());
                ys.push((point.cpu - start_up).as_secs_f64().ln());
            }
        }
        if xs.len() < 2 {
            return None;
        }
        let mean = xs.iter().sum::<f64>() / xs.len() as f64;
        let covariance: f64 = xs.iter().zip(&ys).map(|(x, y)| (x - mean) * y).sum();
        let variance: f64 = xs.iter().map(|x| (x - mean).powi(2)).sum();
        Some(covariance / variance)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A program that starts in 5 ms, and works for `seconds` on the largest input.
    fn exponent(power: i32, seconds: f64) -> Option<f64> {
        let point = |step: i32| Point {
            bytes: 1 << step,
            cpu: Duration::from_secs_f64(0.005 + seconds * 2_f64.powi(power * (step - 20))),
        };
        TimeGrowth { points: (1..=20).map(point).collect() }.exponent()
    }

    #[test]
    fn the_exponent_is_that_of_the_work_without_the_start_up() {
        for power in 1..=3 {
            assert!((exponent(power, 0.8).unwrap() - f64::from(power)).abs() < 0.01);
        }
        assert_eq!(exponent(1, 0.03), None);
    }
}
