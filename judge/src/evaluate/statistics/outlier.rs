//! Finds what a few of the solution's runs did that lies far outside all of the reference's.
//!
//! That is too rare for the tests of [`super::tally`], and proves nothing. It only picks the one
//! hypothesis that fresh runs will test, so how it is picked affects power and time, never the
//! chance of a false alarm.

use std::collections::HashMap;

use super::features::{Feature, Features};
use super::tally::{Group, Tally};

/// A cluster holds at most one run in this many.
const RARE: usize = 6;
/// A cluster is worth fresh runs if chance would give fewer than this many like it.
const BY_CHANCE: f64 = 0.03;

/// The claim that some runs of the solution, and none of the reference, fall beyond a threshold.
#[derive(Clone, Debug)]
pub struct Outlier {
    pub feature: Feature,
    pub threshold: f32,
    pub is_above: bool,
    /// The least and the greatest value among all other runs.
    pub usual: (f32, f32),
    /// The value beyond the threshold that lies nearest to those.
    pub unusual: f32,
    /// How many runs of each group fell beyond it.
    runs: [usize; 3],
}

/// Clusters that are about equally surprising. There are few kinds, since each may cost fresh runs.
#[derive(PartialEq, Eq, Hash)]
struct Kind {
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

impl Outlier {
    /// The largest cluster of the solution's runs that chance does not explain.
    pub fn find(tally: &Tally) -> Option<Self> {
        let runs = tally.runs();
        let total: usize = runs.iter().sum();
        let solution_share = 1.0 - runs[Group::Reference as usize] as f64 / total as f64;
        let mut suspects = Vec::new();
        // A cluster that holds a run of the reference is natural. It stands for some others that
        // chance dealt wholly to the solution: this many, by kind and size.
        let largest = total / RARE;
        let mut by_chance = HashMap::<Kind, Vec<f64>>::new();
        for (feature, mut values) in tally.histograms() {
            for is_above in [false, true] {
                match cluster(feature, &values, is_above, largest) {
                    Some(it) if it.runs[Group::Reference as usize] == 0 => suspects.push(it),
                    Some(it) => {
                        let share = solution_share.powi(it.size() as i32);
                        let sizes = by_chance.entry(it.kind());
                        sizes.or_insert_with(|| vec![0.0; largest + 1])[it.size()] +=
                            share / (1.0 - share);
                    }
                    None => {}
                }
                values.reverse();
            }
        }
        let expected_by_chance = |suspect: &Self| -> f64 {
            by_chance.get(&suspect.kind()).map_or(0.0, |sizes| sizes[suspect.size()..].iter().sum())
        };
        // Of equals, the first: the plainest features come first.
        suspects
            .into_iter()
            .rev()
            .filter(|it| expected_by_chance(it) < BY_CHANCE)
            .max_by_key(Self::size)
    }

    /// Whether a run falls beyond the threshold.
    pub fn shows_in(&self, run: &Features) -> bool {
        let value = run.iter().find(|(feature, _)| *feature == self.feature).map_or(0.0, |it| it.1);
        if self.is_above { value > self.threshold } else { value < self.threshold }
    }

    /// How many of the solution's runs fell beyond the threshold.
    pub fn size(&self) -> usize {
        self.runs.iter().sum()
    }

    /// The runs in which to look for more: those with no seed, if it seems to need that.
    pub fn group(&self) -> Group {
        let is_unseeded = self.runs[Group::Seeded as usize] == 0 && self.size() >= 3;
        if is_unseeded { Group::Unseeded } else { Group::Seeded }
    }

    fn kind(&self) -> Kind {
        use Feature::*;
        let topic = match self.feature {
            Length | Byte(_) | CaselessByte(_) => Topic::Bytes,
            Number(_) | Sum(_) | Least | Greatest => Topic::Numbers,
            Whole(..) | Pair(_) | CaselessPair(_) | Token(..) | Line(_) => Topic::Phrases,
        };
        Kind { topic, has_spread: self.usual.0 != self.usual.1 }
    }
}

/// The most runs, up to `largest`, that a gap parts from all the others, where the gap is wider
/// than the others' whole range. `values` start at the end that is looked at.
fn cluster(
    feature: &Feature,
    values: &[(f32, [usize; 3])],
    is_above: bool,
    largest: usize,
) -> Option<Outlier> {
    let far_end = values.last()?.0;
    let mut runs = [0; 3];
    let mut found = None;
    for pair in values.windows(2) {
        let [(unusual, counts), (nearest, _)] = [pair[0], pair[1]];
        runs = [0, 1, 2].map(|group| runs[group] + counts[group]);
        if runs.iter().sum::<usize>() > largest {
            break;
        }
        if (unusual - nearest).abs() > (nearest - far_end).abs() {
            found = Some(Outlier {
                feature: feature.clone(),
                threshold: unusual.midpoint(nearest),
                is_above,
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
