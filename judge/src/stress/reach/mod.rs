//! Learns which inputs the reference can afford, and decides how long to wait for it on each.
//!
//! An input is quick, slow or out of reach. Slow ones are the largest that can be checked, so they
//! get a share of the time, and the rest goes to many quick ones.

mod frontier;
mod measures;

use std::sync::Mutex;
use std::time::{Duration, Instant};

use judge_core::evaluate::{Evaluator, ReferenceRun, Reply};

use super::sources::schedule::growing;
use frontier::{Frontier, Measures};

pub use measures::measure;

/// A quick run takes no more than this, besides starting.
const QUICK: Duration = Duration::from_millis(40);
/// Slow runs get one part in so many of the search's time.
const SLOW_SHARE: u32 = 3;

/// How long a search waits for the reference, besides the time that it takes to start.
#[derive(Clone, Copy)]
pub struct Patience {
    /// On one input, until it has once been too slow.
    pub at_first: Duration,
    pub for_an_answer: Duration,
    pub at_the_limits: Duration,
    /// What slow runs may take in all, on top of their share.
    pub allowance: Duration,
}

/// What is known of an input before the reference is asked about it.
pub enum Question {
    /// It is at the limits, which a reference that has once been too slow is spared.
    AtTheLimits,
    Measured(Vec<u16>),
}

/// What a search has learnt about its reference. The workers share it.
pub struct Reach {
    patience: Patience,
    /// Twice what the reference takes on a tiny input.
    start_up: Duration,
    began: Instant,
    jobs: u32,
    lessons: Mutex<Lessons>,
}

#[derive(Default)]
struct Lessons {
    quick: Frontier,
    affordable: Frontier,
    slow_time: Duration,
    has_given_up: bool,
}

impl Reach {
    /// Times the reference on the smallest input, so that a slow start is not held against inputs.
    pub fn probe(evaluator: &Evaluator, patience: Patience) -> Self {
        // An error is left for a run of the search to meet, and to explain.
        let first_run = || {
            let input = evaluator.generate(growing(0, 0, 1, 1)).ok()??;
            let ReferenceRun { reply, time } = evaluator.answer(&input, Duration::MAX).ok()?;
            (!matches!(reply, Reply::Exhausted)).then_some(time)
        };
        Self::new(patience, first_run().unwrap_or_default(), evaluator.jobs())
    }

    fn new(patience: Patience, first_run: Duration, jobs: usize) -> Self {
        Self {
            patience,
            start_up: 2 * first_run,
            began: Instant::now(),
            jobs: jobs as u32,
            lessons: Mutex::default(),
        }
    }

    /// How long to wait on an input. `None` if it would probably not be enough.
    pub fn wait_for(&self, question: &Question) -> Option<Duration> {
        let lessons = self.lessons.lock().unwrap();
        let Question::Measured(measures) = question else {
            return (!lessons.has_given_up).then_some(self.start_up + self.patience.at_the_limits);
        };
        let share = self.began.elapsed() * self.jobs / SLOW_SHARE;
        if lessons.slow_time.saturating_sub(share) > self.patience.allowance {
            return (!lessons.quick.excludes(measures)).then_some(self.briefly());
        }
        let Patience { at_first, for_an_answer, .. } = self.patience;
        let patience = if lessons.has_given_up { for_an_answer } else { at_first };
        (!lessons.affordable.excludes(measures)).then_some(self.start_up + patience)
    }

    /// Long enough to tell whether an input is quick.
    pub fn briefly(&self) -> Duration {
        self.start_up + 2 * QUICK
    }

    pub fn is_slow_on(&self, measures: &Measures) -> bool {
        self.lessons.lock().unwrap().quick.excludes(measures)
    }

    /// Learns from one run.
    pub fn record(&self, question: &Question, wait: Wait) {
        let lessons = &mut *self.lessons.lock().unwrap();
        let Question::Measured(measures) = question else {
            lessons.has_given_up |= wait.was_in_vain;
            return;
        };
        let has_given_up = wait.was_in_vain && wait.allowed > self.briefly();
        lessons.has_given_up |= has_given_up;
        if has_given_up {
            lessons.affordable.add_beyond(measures);
        } else if !wait.was_in_vain {
            lessons.affordable.add_within(measures);
        }
        if wait.took <= self.start_up + QUICK {
            lessons.quick.add_within(measures);
        } else {
            lessons.quick.add_beyond(measures);
            lessons.slow_time += wait.took;
        }
    }
}

/// One wait for the reference.
#[derive(Clone, Copy)]
pub struct Wait {
    pub allowed: Duration,
    pub took: Duration,
    /// It ran out of time or memory.
    pub was_in_vain: bool,
}

#[cfg(test)]
mod tests {
    use super::*;

    const SECOND: Duration = Duration::from_secs(1);
    const HOUR: Duration = Duration::from_secs(3600);

    fn sized(level: u16) -> Question {
        Question::Measured(vec![level])
    }

    fn reach(allowance: Duration) -> Reach {
        let patience = Patience {
            at_first: 9 * SECOND,
            for_an_answer: SECOND,
            at_the_limits: 2 * SECOND,
            allowance,
        };
        let reach = Reach::new(patience, 5 * SECOND, 1);
        reach.record(&sized(10), Wait { allowed: HOUR, took: 6 * SECOND, was_in_vain: false });
        reach
    }

    #[test]
    fn one_slow_input_rules_out_only_those_as_large_and_the_limits() {
        let reach = reach(HOUR);
        assert_eq!(
            [reach.wait_for(&sized(50)), reach.wait_for(&Question::AtTheLimits)],
            [Some(19 * SECOND), Some(12 * SECOND)]
        );
        reach.record(
            &sized(50),
            Wait { allowed: 19 * SECOND, took: 19 * SECOND, was_in_vain: true },
        );
        assert_eq!(
            [reach.wait_for(&sized(50)), reach.wait_for(&Question::AtTheLimits)],
            [None, None]
        );
        assert_eq!(reach.wait_for(&sized(49)), Some(11 * SECOND));
    }

    #[test]
    fn once_slow_inputs_have_had_their_share_only_quick_ones_are_tried() {
        let reach = reach(Duration::ZERO);
        reach.record(&sized(30), Wait { allowed: 2 * HOUR, took: HOUR, was_in_vain: false });
        assert_eq!(
            [reach.wait_for(&sized(30)), reach.wait_for(&sized(29))],
            [None, Some(reach.briefly())]
        );
    }
}
