//! Tests whether a solution's runs and a reference's come from one distribution.
//!
//! If they do, then given the pooled runs, every way of dealing them to the two sides is equally
//! likely. Which features are kept, where each is split and how many tests there are all depend on
//! the pool alone. So each of Fisher's p-values is exact, and Bonferroni's bound holds with no
//! assumption about how the features relate.

use std::collections::BTreeMap;

use super::features::{Feature, Features};
use super::significance::Fisher;

/// Whose run it is, and how it was seeded.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cohort {
    Reference,
    Seeded,
    /// The solution, with no seed in its environment.
    Unseeded,
}

/// For each value of a feature other than 0, in order, how many runs of each cohort had it.
type Histogram = Vec<(f32, [u16; 3])>;

/// The features of all the runs so far, by cohort.
#[derive(Default)]
pub struct Tally {
    runs: [usize; 3],
    families: BTreeMap<u32, BTreeMap<Feature, Histogram>>,
}

/// A feature on which the two sides differ. Pairs are the solution's, then the reference's.
#[derive(Debug)]
pub struct Contrast {
    pub feature: Feature,
    pub means: [f64; 2],
    pub threshold: f32,
    /// How many runs are above the threshold.
    pub above: [usize; 2],
    /// Corrected for the number of tests.
    pub p: f64,
}

/// How one cohort of the solution's runs differs from the reference's.
#[derive(Debug)]
pub struct Deviation {
    pub cohort: Cohort,
    pub runs: [usize; 2],
    /// The strongest first.
    pub contrasts: Vec<Contrast>,
    /// How many different outputs each side gave.
    pub distinct: [usize; 2],
}

impl Tally {
    pub fn add(&mut self, cohort: Cohort, features: Features) {
        self.runs[cohort as usize] += 1;
        for (feature, value) in features {
            let (family, room) = feature.family();
            let family = self.families.entry(family).or_default();
            let histogram = family.entry(feature).or_default();
            let at = histogram.partition_point(|&(other, _)| other < value);
            if histogram.get(at).is_none_or(|&(other, _)| other != value) {
                histogram.reserve_exact(1);
                histogram.insert(at, (value, [0; 3]));
            }
            histogram[at].1[cohort as usize] += 1;
            // What is left is the least keys of the pool, whichever side brought them and when.
            if family.len() > room {
                family.pop_last();
            }
        }
    }

    /// How many runs each cohort has had, in the order of [`Cohort`].
    pub(crate) fn runs(&self) -> [usize; 3] {
        self.runs
    }

    /// Each feature with all its values in order, and how many runs of each cohort had each.
    pub(crate) fn histograms(&self) -> impl Iterator<Item = (&Feature, Vec<(f32, [usize; 3])>)> {
        self.families.values().flatten().map(|(feature, histogram)| {
            let mut values: Vec<_> =
                histogram.iter().map(|&(value, n)| (value, n.map(usize::from))).collect();
            let listed =
                |cohort: usize| values.iter().map(|(_, counts)| counts[cohort]).sum::<usize>();
            let zeroes = [0, 1, 2].map(|cohort| self.runs[cohort] - listed(cohort));
            if zeroes != [0; 3] {
                values.insert(values.partition_point(|&(value, _)| value < 0.0), (0.0, zeroes));
            }
            (feature, values)
        })
    }

    /// How the solution differs from the reference, if the p-value is at most `alpha`.
    pub fn deviation(&self, alpha: f64) -> Option<Deviation> {
        // Two comparisons, each with half of the allowance.
        [Cohort::Seeded, Cohort::Unseeded]
            .into_iter()
            .find_map(|cohort| self.compare(cohort, alpha / 2.0))
    }

    fn compare(&self, cohort: Cohort, alpha: f64) -> Option<Deviation> {
        let runs = [self.runs[cohort as usize], self.runs[Cohort::Reference as usize]];
        let fisher = Fisher::new(runs);
        let mut tests = 0;
        let mut contrasts = Vec::new();
        let mut distinct = [0; 2];
        for (feature, histogram) in self.histograms() {
            let values = pool(&histogram, cohort);
            let splits = splits(&values, runs);
            tests += splits.len();
            let tested = splits.into_iter().map(|(at, above)| (fisher.p_value(above), at, above));
            let best = tested.min_by(|a, b| a.0.total_cmp(&b.0));
            if let Some((p, threshold, above)) = best.filter(|best| best.0 <= alpha) {
                let means = [0, 1].map(|side| sum(&values, side) / runs[side] as f64);
                contrasts.push(Contrast { feature: feature.clone(), means, threshold, above, p });
            }
            if matches!(feature, Feature::Whole(..)) {
                distinct =
                    [0, 1].map(|side| distinct[side] + usize::from(sum(&values, side) > 0.0));
            }
        }
        contrasts.iter_mut().for_each(|contrast| contrast.p *= tests as f64);
        contrasts.retain(|contrast| contrast.p <= alpha);
        contrasts.sort_by(|a, b| a.p.total_cmp(&b.p));
        // Such as a count with and without case, where only one case occurs.
        contrasts.dedup_by_key(|contrast| (contrast.means, contrast.above));
        contrasts.truncate(10);
        (!contrasts.is_empty()).then_some(Deviation { cohort, runs, contrasts, distinct })
    }
}

/// Each value of a feature in order, with how many runs of the two sides had it.
type PooledValues = Vec<(f32, [usize; 2])>;

/// The values of one cohort and of the reference, in order.
fn pool(histogram: &[(f32, [usize; 3])], cohort: Cohort) -> PooledValues {
    let sides = |counts: [usize; 3]| [counts[cohort as usize], counts[Cohort::Reference as usize]];
    let values = histogram.iter().map(|&(value, counts)| (value, sides(counts)));
    values.filter(|&(_, counts)| counts != [0, 0]).collect()
}

/// The cuts between values that lie nearest to the pool's quartiles, each with the runs above it.
fn splits(values: &PooledValues, runs: [usize; 2]) -> Vec<(f32, [usize; 2])> {
    let mut above = runs;
    let cuts = values[..values.len().saturating_sub(1)].iter().map(|&(value, counts)| {
        above = [above[0] - counts[0], above[1] - counts[1]];
        (value, above)
    });
    let cuts: Vec<_> = cuts.collect();
    let nearest = |quarters: usize| {
        let target = quarters * (runs[0] + runs[1]);
        cuts.iter().min_by_key(|(_, above)| (4 * (above[0] + above[1])).abs_diff(target)).copied()
    };
    let mut splits: Vec<_> = (1..=3).filter_map(nearest).collect();
    splits.dedup();
    splits
}

fn sum(values: &PooledValues, side: usize) -> f64 {
    values.iter().map(|&(value, counts)| f64::from(value) * counts[side] as f64).sum()
}

#[cfg(test)]
mod tests {
    use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
    use std::io::Write;

    use super::*;
    use crate::statistics::features::FeatureExtractor;

    /// Random bits that follow from two numbers.
    fn derive(seed: u64, index: u64) -> u64 {
        BuildHasherDefault::<DefaultHasher>::new().hash_one((seed, index))
    }

    /// Letters whose case sticks, so that characters within a run depend on each other.
    fn sticky_text(seed: u64, toggle_one_in: u64) -> Features {
        let (mut extractor, mut upper) = (FeatureExtractor::default(), false);
        for draw in (0..12).map(|index| derive(seed, index)) {
            upper ^= (draw >> 8) % toggle_one_in == 0;
            extractor
                .write_all(&[if upper { b"AB \n" } else { b"ab \n" }[draw as usize % 4]])
                .unwrap();
        }
        extractor.finish()
    }

    fn tally(seed: u64, runs: u64, toggles: [u64; 3]) -> Tally {
        let mut tally = Tally::default();
        for run in 0..3 * runs {
            let cohort = [Cohort::Reference, Cohort::Seeded, Cohort::Unseeded][run as usize % 3];
            tally.add(cohort, sticky_text(derive(seed, run), toggles[cohort as usize]));
        }
        tally
    }

    #[test]
    fn p_values_are_calibrated_when_both_sides_are_the_same() {
        let tallies: Vec<_> = (0..300).map(|seed| tally(seed, 40, [6; 3])).collect();
        let alarms =
            |alpha| tallies.iter().filter(|tally| tally.deviation(alpha).is_some()).count();
        for alpha in [0.01, 0.05, 0.2, 0.5] {
            assert!(alarms(alpha) as f64 <= alpha * 300.0, "{} alarms at {alpha}", alarms(alpha));
        }
        // The bound is not met by never rejecting.
        assert!(alarms(1.0) > 0);
    }

    #[test]
    fn countless_different_outputs_do_not_crowd_out_a_plain_difference() {
        let mut tally = Tally::default();
        for run in 0..18_000 {
            let (cohort, words) =
                [(Cohort::Reference, "YES NO"), (Cohort::Seeded, "NO YES")][run % 2];
            let mut extractor = FeatureExtractor::default();
            writeln!(extractor, "{} {words}", derive(0, run as u64) % 1_000_000).unwrap();
            tally.add(cohort, extractor.finish());
        }
        assert!(tally.deviation(1e-6).is_some());
    }

    #[test]
    fn a_difference_in_either_group_is_found() {
        let cohort = |toggles| tally(1, 150, toggles).deviation(1e-6).map(|d| d.cohort);
        assert_eq!(cohort([2, 40, 2]), Some(Cohort::Seeded));
        assert_eq!(cohort([2, 2, 40]), Some(Cohort::Unseeded));
    }
}
