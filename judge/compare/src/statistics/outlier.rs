//! Finds what a few of the solution's runs did that lies far outside all of the reference's.
//!
//! That is too rare for the tests of [`super::tally`], and proves nothing. It only picks the one
//! hypothesis that fresh runs will test, so how it is picked affects power and time, never the
//! chance of a false alarm.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use super::features::{Feature, Features};
use super::tally::{Cohort, Tally};

/// A cluster holds at most one run in this many.
const RARE: usize = 6;
/// A cluster is worth fresh runs if chance would give fewer than this many like it.
const BY_CHANCE: f64 = 0.03;

/// The end of a feature's values at which a cluster lies.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tail {
    Low,
    High,
}

/// The claim that some runs of the solution, and none of the reference, fall beyond a threshold.
#[derive(Clone, Debug)]
pub struct Outlier {
    pub feature: Feature,
    pub threshold: f32,
    pub tail: Tail,
    /// The least and the greatest value among all other runs.
    pub usual: (f32, f32),
    /// The value beyond the threshold that lies nearest to those.
    pub unusual: f32,
    /// How many runs of each cohort fell beyond it.
    runs: [usize; 3],
}

/// Clusters that are about equally surprising. There are few kinds, since each may cost fresh runs.
#[derive(PartialEq, Eq, Hash)]
struct ClusterKind {
    topic: Topic,
    /// Whether the other runs differ among themselves.
    has_spread: bool,
}

#[derive(PartialEq, Eq, Hash)]
enum Topic {
    Bytes,
    Numbers,
    Phrases,
}

/// How many clusters of each kind and size chance alone would deal wholly to the solution.
///
/// If the solution has a share `s` of all runs, a natural cluster of `k` runs is wholly its own
/// with probability `q = s^k`, and holds a run of the reference with probability `1 - q`. Only the
/// second sort is known to be natural, so each of them stands for `q / (1 - q)` of the first.
struct ChanceTable {
    solution_share: f64,
    expected: HashMap<ClusterKind, BTreeMap<usize, f64>>,
}

impl ChanceTable {
    /// Counts a cluster that holds a run of the reference.
    fn add_natural(&mut self, cluster: &Outlier) {
        let q = self.solution_share.powi(cluster.size() as i32);
        let by_size = self.expected.entry(cluster.kind()).or_default();
        *by_size.entry(cluster.size()).or_default() += q / (1.0 - q);
    }

    /// How many clusters of this kind, and at least this large, chance would give.
    fn expected_like(&self, suspect: &Outlier) -> f64 {
        let Some(by_size) = self.expected.get(&suspect.kind()) else { return 0.0 };
        by_size.range(suspect.size()..).map(|(_, expected)| expected).sum()
    }
}

impl Outlier {
    /// The largest cluster of the solution's runs that chance does not explain.
    pub fn find(tally: &Tally) -> Option<Self> {
        let runs = tally.runs();
        let total: usize = runs.iter().sum();
        let solution_share = 1.0 - runs[Cohort::Reference as usize] as f64 / total as f64;
        let mut chance = ChanceTable { solution_share, expected: HashMap::new() };

        let mut suspects = Vec::new();
        for (feature, values) in tally.histograms() {
            for tail in [Tail::Low, Tail::High] {
                let Some(cluster) = cluster(feature, &values, tail, total / RARE) else { continue };
                if cluster.runs[Cohort::Reference as usize] == 0 {
                    suspects.push(cluster);
                } else {
                    chance.add_natural(&cluster);
                }
            }
        }
        suspects.retain(|suspect| chance.expected_like(suspect) < BY_CHANCE);
        // Of equals this takes the first, and the plainest features come first.
        suspects.into_iter().min_by_key(|suspect| Reverse(suspect.size()))
    }

    /// Whether a run falls beyond the threshold.
    pub fn shows_in(&self, run: &Features) -> bool {
        let listed = run.iter().find(|(feature, _)| *feature == self.feature);
        let value = listed.map_or(0.0, |&(_, value)| value);
        match self.tail {
            Tail::Low => value < self.threshold,
            Tail::High => value > self.threshold,
        }
    }

    /// How many of the solution's runs fell beyond the threshold.
    pub fn size(&self) -> usize {
        self.runs.iter().sum()
    }

    /// The runs in which to look for more: those with no seed, if it seems to need that.
    pub fn cohort(&self) -> Cohort {
        let is_unseeded = self.runs[Cohort::Seeded as usize] == 0 && self.size() >= 3;
        if is_unseeded { Cohort::Unseeded } else { Cohort::Seeded }
    }

    fn kind(&self) -> ClusterKind {
        use Feature::*;
        let topic = match self.feature {
            Length | Byte(_) | CaselessByte(_) => Topic::Bytes,
            Number(_) | Sum(_) | Least | Greatest => Topic::Numbers,
            Whole(..) | Pair(_) | CaselessPair(_) | Token(..) | Line(_) => Topic::Phrases,
        };
        ClusterKind { topic, has_spread: self.usual.0 != self.usual.1 }
    }
}

/// The most runs, up to `largest`, that a gap parts from all the others, where the gap is wider
/// than the others' whole range. `values` are in ascending order.
fn cluster(
    feature: &Feature,
    values: &[(f32, [usize; 3])],
    tail: Tail,
    largest: usize,
) -> Option<Outlier> {
    let mut inwards = values.to_vec();
    if tail == Tail::High {
        inwards.reverse();
    }
    let (far_end, _) = *inwards.last()?;
    let mut runs = [0; 3];
    let mut found = None;
    for pair in inwards.windows(2) {
        let [(unusual, counts), (nearest, _)] = [pair[0], pair[1]];
        runs = [0, 1, 2].map(|cohort| runs[cohort] + counts[cohort]);
        if runs.iter().sum::<usize>() > largest {
            break;
        }
        if (unusual - nearest).abs() > (nearest - far_end).abs() {
            found = Some(Outlier {
                feature: feature.clone(),
                threshold: unusual.midpoint(nearest),
                tail,
                usual: (nearest.min(far_end), nearest.max(far_end)),
                unusual,
                runs,
            });
        }
    }
    found
}

/// A rare fault that fresh runs have confirmed.
#[derive(Debug)]
pub struct RareFault {
    pub outlier: Outlier,
    /// It showed in this many of the solution's fresh runs, and in none of the reference's.
    pub hits: usize,
    /// The fresh runs of each side.
    pub runs: usize,
}

#[cfg(test)]
mod tests {
    use super::*;

    /// 120 runs of each side whose lengths lie from 50 to 59, and then runs of these lengths.
    fn tally(solution: &[f32], reference: &[f32]) -> Tally {
        let mut tally = Tally::default();
        for (cohort, more) in [(Cohort::Seeded, solution), (Cohort::Reference, reference)] {
            let usual = (0..120).map(|run| (50 + run % 10) as f32);
            for length in usual.chain(more.iter().copied()) {
                tally.add(cohort, vec![(Feature::Length, length)]);
            }
        }
        tally
    }

    #[test]
    fn a_few_runs_far_out_on_either_side_are_a_suspect() {
        let high = Outlier::find(&tally(&[99.0, 101.0], &[])).unwrap();
        assert_eq!((high.tail, high.size(), high.threshold), (Tail::High, 2, 79.0));
        assert_eq!((high.usual, high.unusual), ((50.0, 59.0), 99.0));
        assert!(high.shows_in(&vec![(Feature::Length, 80.0)]));
        assert!(!high.shows_in(&vec![(Feature::Length, 78.0)]));

        // A feature that a run does not list is 0 there.
        let low = Outlier::find(&tally(&[10.0], &[])).unwrap();
        assert_eq!((low.tail, low.threshold), (Tail::Low, 30.0));
        assert!(low.shows_in(&Vec::new()));
    }

    #[test]
    fn what_is_near_or_common_or_done_by_the_reference_too_is_no_suspect() {
        for (solution, reference) in
            [(&[67.0][..], &[][..]), (&[99.0; 60], &[]), (&[99.0; 5], &[99.0])]
        {
            assert!(Outlier::find(&tally(solution, reference)).is_none(), "{solution:?}");
        }
    }

    #[test]
    fn a_natural_cluster_stands_for_the_odds_that_chance_hides_one() {
        let mut chance = ChanceTable { solution_share: 0.5, expected: HashMap::new() };
        let [one, two, three] =
            [1, 2, 3].map(|size| Outlier::find(&tally(&vec![99.0; size], &[])).unwrap());
        chance.add_natural(&two);
        // Two runs are both the solution's once in four times, which is odds of 1 to 3.
        let expected = [&one, &two, &three].map(|suspect| chance.expected_like(suspect));
        assert_eq!(expected, [1.0 / 3.0, 1.0 / 3.0, 0.0]);
    }
}
