//! Generates inputs by a plan for each turn. That follows from the seed, and not from any clock.

use anyhow::Result;
use judge_core::evaluate::InputPlan;
use judge_core::util::seed;
use judge_spec::{Shape, SplitMix};

use super::{LARGEST, Source};
use crate::stress::bench::{Bench, Demand};

/// A mixed schedule begins with so many runs, at sizes that grow to this one.
pub const FIRST_RUNS: usize = 48;
const FIRST_SIZE: u8 = 40;
/// The trial at the limits begins with so many small inputs, at sizes that grow to this one.
const TRIAL_RUNS: usize = 32;
const TRIAL_SIZE: u8 = 15;
/// An input with this many bytes costs about as much again as starting the programs.
const CHEAP_BYTES: f64 = 50e3;
/// For the sizes up to each of these, how many runs in a thousand have one, if its inputs are cheap.
const SIZE_SHARES: [(u8, u64); 7] =
    [(10, 130), (25, 280), (40, 280), (55, 180), (70, 80), (85, 30), (LARGEST - 1, 20)];
/// How many inputs that are too much for the reference one turn passes over.
const REDRAWS: usize = 12;
/// One such input in this many is not passed over, since it may still show a crash.
const KEPT: u64 = 4;

/// The order of generated inputs.
pub enum Schedule {
    /// Sizes of all kinds up to `largest`, and mostly small ones.
    Mixed { largest: u8, bulk: Bulk },
    /// Sizes that grow from the first run to the last.
    Growing { runs: usize, largest: u8 },
    /// The shapes in turn, and then a pattern of its own for each field.
    OneSize { size: u8, shapes: Vec<Option<Shape>> },
    /// The trial at the limits: the lower ones, some small inputs, and then the upper ones.
    Trial { shortest: Vec<Shape>, at_limits: Vec<Option<Shape>> },
}

/// How the bytes of an input grow with its size.
#[derive(Clone, Copy)]
pub struct Bulk {
    /// At each of [`Self::SIZES`].
    pub bytes: [u64; 2],
}

impl Source for Schedule {
    /// Where the reference cannot answer an input, another usually takes its place.
    fn take_turn(&self, turn: usize, bench: &mut Bench) -> Result<()> {
        let mut plan = self.plan(bench.stress().seed, turn);
        for passed_over in 0.. {
            // A shape and the limits are tried for their own sake, with or without an answer.
            let is_replaceable = plan.shape.is_none() && !plan.seed.is_multiple_of(KEPT);
            let demand = match plan.size {
                LARGEST => Demand::AtTheLimits,
                _ if is_replaceable && passed_over < REDRAWS => Demand::Optional,
                _ => Demand::Required,
            };
            if bench.try_plan(plan, demand)? {
                break;
            }
            plan = self.redraw(plan);
        }
        Ok(())
    }
}

impl Schedule {
    fn plan(&self, seed: u64, turn: usize) -> InputPlan {
        let sized = |size| InputPlan { seed: input_seed(seed, turn), size, shape: None };
        match *self {
            Self::Growing { runs, largest } => growing(seed, turn, runs, largest),
            Self::OneSize { size, ref shapes } => {
                InputPlan { shape: shapes.get(turn).copied().flatten(), ..sized(size) }
            }
            Self::Trial { ref shortest, ref at_limits } => match turn.checked_sub(TRIAL_RUNS) {
                Some(shape) => InputPlan { shape: at_limits[shape], ..sized(LARGEST) },
                None => InputPlan {
                    shape: shortest.get(turn).copied(),
                    ..growing(seed, turn, TRIAL_RUNS, TRIAL_SIZE)
                },
            },
            Self::Mixed { .. } if turn < FIRST_RUNS => growing(seed, turn, FIRST_RUNS, FIRST_SIZE),
            Self::Mixed { largest, bulk } => {
                sized(bulk.draw_size(seed::derive(!seed, turn as u64)).min(largest))
            }
        }
    }

    /// Another plan in place of one whose input is too much for the reference: at the same size if
    /// the user chose that, and otherwise at up to half less.
    fn redraw(&self, plan: InputPlan) -> InputPlan {
        let seed = input_seed(plan.seed, 0);
        let less = match self {
            Self::OneSize { .. } => 0,
            _ => seed % (u64::from(plan.size) / 2 + 1),
        };
        InputPlan { seed, size: plan.size - less as u8, shape: None }
    }

    /// How many turns it takes for every shape to have had one.
    pub fn turns_for_all_shapes(&self) -> usize {
        match self {
            Self::Mixed { .. } | Self::Growing { .. } => 0,
            Self::Trial { at_limits, .. } => TRIAL_RUNS + at_limits.len(),
            Self::OneSize { shapes, .. } => shapes.len(),
        }
    }
}

/// The plan for one of `runs` runs, whose sizes grow from 1 to `largest` by a constant factor: most
/// bugs show at small ones.
pub fn growing(seed: u64, run: usize, runs: usize, largest: u8) -> InputPlan {
    let size = f64::from(largest).powf(run as f64 / (runs - 1).max(1) as f64).round() as u8;
    InputPlan { seed: input_seed(seed, run), size, shape: None }
}

/// It fits a C `int`, whatever language the generator is in.
fn input_seed(seed: u64, run: usize) -> u64 {
    seed::derive(seed, run as u64) >> 33
}

impl Bulk {
    pub const SIZES: [u8; 2] = [40, 60];

    /// A size by its share. One whose inputs are twice as large as cheap ones comes half as often,
    /// and so on, which leaves most of the time to small inputs.
    fn draw_size(self, seed: u64) -> u8 {
        let mut random = SplitMix(seed);
        let size = size_by_share(&mut random);
        let chance = random.draw() as f64 / u64::MAX as f64;
        if chance * self.bytes_at(size) <= CHEAP_BYTES { size } else { size / 3 + 1 }
    }

    fn bytes_at(self, size: u8) -> f64 {
        let [small, large] = Self::SIZES.map(f64::from);
        let [fewer, more] = self.bytes.map(|bytes| bytes.max(1) as f64);
        more * (more / fewer).max(1.0).powf((f64::from(size) - large) / (large - small))
    }
}

fn size_by_share(random: &mut SplitMix) -> u8 {
    let mut ticket = random.draw() % 1000;
    let mut below = 0;
    for (last, share) in SIZE_SHARES {
        if ticket < share {
            return last - (random.draw() % u64::from(last - below)) as u8;
        }
        ticket -= share;
        below = last;
    }
    LARGEST
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mixed_schedule_is_mostly_small_but_has_every_size() {
        let schedule = Schedule::Mixed { largest: LARGEST, bulk: Bulk { bytes: [9, 9] } };
        let sizes = Vec::from_iter((0..10_000).map(|turn| schedule.plan(1, turn).size));
        assert!(sizes.iter().filter(|&&size| size <= 55).count() > 8500);
        assert!((1..LARGEST).all(|size| sizes.contains(&size)));
    }

    #[test]
    fn large_inputs_are_rare_enough_to_cost_less_than_the_small_ones() {
        // A million numbers of ten bytes at the limits.
        let bytes = |size: u8| 10.0 * 1e6_f64.powf(f64::from(size) / 100.0);
        let bulk = Bulk { bytes: Bulk::SIZES.map(|size| bytes(size) as u64) };
        let sizes: Vec<u8> = (0..100_000).map(|seed| bulk.draw_size(seed)).collect();
        let mean = sizes.iter().map(|&size| bytes(size)).sum::<f64>() / 1e5;
        assert!(mean < CHEAP_BYTES / 2.0 && sizes.iter().any(|&size| size > 90), "{mean}");
    }
}
