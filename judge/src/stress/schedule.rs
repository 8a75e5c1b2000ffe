//! Which input each run of a search gets. That follows from the seed, and not from any clock.

use judge_core::evaluate::InputPlan;
use judge_core::util::seed;
use judge_spec::{Shape, SplitMix};

/// The size at which an input is as large as the problem allows.
pub const LARGEST: u8 = 100;

/// A mixed search begins with so many runs, at sizes that grow to this one.
const FIRST_RUNS: usize = 48;
const FIRST_SIZE: u8 = 40;
/// After those, one run in so many is at the limits, until every shape has had its turn.
const LIMITS_STEP: usize = 4;
/// The trial at the limits begins with so many small inputs, at sizes that grow to this one.
const TRIAL_RUNS: usize = 32;
const TRIAL_SIZE: u8 = 15;
/// An input with this many bytes costs about as much again as starting the programs.
const CHEAP_BYTES: f64 = 50e3;
/// For the sizes up to each of these, how many runs in a thousand have one, if its inputs are cheap.
const SIZE_SHARES: [(u8, u64); 8] =
    [(10, 130), (25, 280), (40, 280), (55, 180), (70, 80), (85, 30), (99, 14), (LARGEST, 6)];

/// The order of a search's inputs.
pub enum Schedule {
    /// Sizes of all kinds for as long as there is time, and early on these runs at the limits.
    Mixed { at_limits: Vec<Option<Shape>>, largest: u8, bulk: Bulk },
    /// Sizes that grow from the first run to the last.
    Growing { runs: usize, largest: u8 },
    /// The first runs take the shapes in turn. At the limits, all runs do.
    OneSize { size: u8, shapes: Vec<Shape> },
    /// The trial at the limits: the lower ones, some small inputs, and then the upper ones.
    Trial { shortest: Vec<Shape>, at_limits: Vec<Option<Shape>> },
}

/// How the bytes of an input grow with its size.
#[derive(Clone, Copy)]
pub struct Bulk {
    /// At each of [`Self::SIZES`].
    pub bytes: [u64; 2],
}

/// What a run is for.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    /// It asks about speed, and stays as it is whatever the reference can do.
    Speed,
    /// It asks about the answer, so another input may take its place.
    Answer,
}

impl Schedule {
    pub fn plan(&self, seed: u64, run: usize) -> (InputPlan, Purpose) {
        let sized = |size| InputPlan { seed: input_seed(seed, run), size, shape: None };
        match *self {
            Self::Growing { runs, largest } => (growing(seed, run, runs, largest), Purpose::Answer),
            Self::OneSize { size: LARGEST, ref shapes } => {
                let shape = shapes.get(run % shapes.len().max(1)).copied();
                (InputPlan { shape, ..sized(LARGEST) }, Purpose::Speed)
            }
            Self::OneSize { size, ref shapes } => {
                (InputPlan { shape: shapes.get(run).copied(), ..sized(size) }, Purpose::Answer)
            }
            Self::Trial { ref shortest, ref at_limits } => {
                let plan = match run.checked_sub(TRIAL_RUNS) {
                    Some(turn) => InputPlan { shape: at_limits[turn], ..sized(LARGEST) },
                    None => InputPlan {
                        shape: shortest.get(run).copied(),
                        ..growing(seed, run, TRIAL_RUNS, TRIAL_SIZE)
                    },
                };
                (plan, Purpose::Speed)
            }
            Self::Mixed { .. } if run < FIRST_RUNS => {
                (growing(seed, run, FIRST_RUNS, FIRST_SIZE), Purpose::Answer)
            }
            Self::Mixed { ref at_limits, largest, bulk } => {
                let step = run - FIRST_RUNS;
                match at_limits.get(step / LIMITS_STEP) {
                    Some(&shape) if step.is_multiple_of(LIMITS_STEP) => {
                        (InputPlan { shape, ..sized(LARGEST) }, Purpose::Speed)
                    }
                    _ => (
                        sized(bulk.draw_size(seed::derive(!seed, run as u64)).min(largest)),
                        Purpose::Answer,
                    ),
                }
            }
        }
    }

    /// Another plan in place of one whose input is too much for the reference: at the same size if
    /// the user chose that, and otherwise at up to half less.
    pub fn redraw(&self, plan: InputPlan) -> InputPlan {
        let seed = input_seed(plan.seed, 0);
        let less = match self {
            Self::OneSize { .. } => 0,
            _ => seed % (u64::from(plan.size) / 2 + 1),
        };
        InputPlan { seed, size: plan.size - less as u8, shape: None }
    }

    /// How many runs it takes for every shape to have its turn.
    pub fn runs_for_all_shapes(&self) -> usize {
        match self {
            Self::Mixed { at_limits, .. } => FIRST_RUNS + LIMITS_STEP * at_limits.len(),
            Self::Growing { .. } => 0,
            Self::Trial { at_limits, .. } => TRIAL_RUNS + at_limits.len(),
            Self::OneSize { shapes, .. } => shapes.len(),
        }
    }

    /// How many shapes have no turn within so many runs.
    pub fn untried_shapes(&self, runs: usize) -> usize {
        match self {
            Self::Mixed { at_limits, .. } => {
                at_limits.iter().skip(runs.saturating_sub(FIRST_RUNS).div_ceil(LIMITS_STEP)).count()
            }
            Self::Trial { at_limits, .. } => at_limits.len() - runs.saturating_sub(TRIAL_RUNS),
            _ => self.runs_for_all_shapes().saturating_sub(runs),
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
    use judge_spec::Spec;

    #[test]
    fn a_mixed_search_is_mostly_small_and_has_every_shape_at_the_limits_early() {
        let shapes = Spec::parse("n: 1..=9\n[1..=9; n]").unwrap().shapes();
        let at_limits = shapes.iter().copied().map(Some).collect();
        let schedule =
            Schedule::Mixed { at_limits, largest: LARGEST, bulk: Bulk { bytes: [9, 9] } };
        let plans: Vec<_> = (0..10_000).map(|run| schedule.plan(1, run).0).collect();
        let shaped = |runs: usize| {
            plans[..runs].iter().filter(|plan| plan.size == 100).filter_map(|plan| plan.shape)
        };
        assert!(shaped(100).eq(shapes.iter().copied()));
        for runs in 0..100 {
            assert_eq!(schedule.untried_shapes(runs), shapes.len() - shaped(runs).count());
        }
        assert!(plans.iter().filter(|plan| plan.size <= 55).count() > 8500);
        assert!((1..=100).all(|size| plans.iter().any(|plan| plan.size == size)));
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
