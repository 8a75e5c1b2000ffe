//! Exact tests: Fisher's, and Wilcoxon's of signed ranks.

/// Tests whether something happens equally often in two groups of fixed sizes.
pub struct Fisher {
    sizes: [usize; 2],
    ln_factorial: Vec<f64>,
}

impl Fisher {
    pub(crate) fn new(sizes: [usize; 2]) -> Self {
        let mut ln_factorial = vec![0.0];
        for n in 1..=sizes[0] + sizes[1] {
            ln_factorial.push(ln_factorial[n - 1] + (n as f64).ln());
        }
        Self { sizes, ln_factorial }
    }

    /// The two-sided p-value for `hits` in each group: twice the hypergeometric tail that lies
    /// away from the mean. If the groups are alike, it is at most α with probability at most α.
    pub(crate) fn p_value(&self, hits: [usize; 2]) -> f64 {
        let [mut a, mut b] = hits;
        let [mut n, mut m] = self.sizes;
        // Turn the table so that the first group is the one with too many hits.
        if a * m < b * n {
            std::mem::swap(&mut a, &mut b);
            std::mem::swap(&mut n, &mut m);
        }
        let ln_first = self.ln_choose(n, a) + self.ln_choose(m, b) - self.ln_choose(n + m, a + b);
        // Each term moves one more hit to the first group, and is relative to the first term.
        let (mut term, mut tail) = (1.0, 1.0);
        for moved in 0..b.min(n - a) {
            let (a, b) = ((a + moved) as f64, (b - moved) as f64);
            term *= (n as f64 - a) * b / ((a + 1.0) * (m as f64 - b + 1.0));
            tail += term;
            if term < 1e-17 {
                break;
            }
        }
        (2.0 * tail * ln_first.exp()).min(1.0)
    }

    fn ln_choose(&self, n: usize, k: usize) -> f64 {
        self.ln_factorial[n] - self.ln_factorial[k] - self.ln_factorial[n - k]
    }
}

/// Wilcoxon's test of whether paired differences lean to one side.
pub struct SignedRanks {
    /// Two-sided: the chance of so large a lean if each sign were the toss of a coin.
    pub p_value: f64,
    pub leans_positive: bool,
}

impl SignedRanks {
    /// About the most steps that counting may take.
    const BUDGET: usize = 400_000_000;

    /// Whether these paired differences lean to one side by more than chance.
    pub fn test(differences: &[f64]) -> Self {
        let mut moved: Vec<f64> =
            differences.iter().copied().filter(|&difference| difference != 0.0).collect();
        moved.sort_by(|a, b| a.abs().total_cmp(&b.abs()));
        // With very many cases, neighbouring ranks are merged. That depends on no sign, so the
        // test stays exact.
        let step = 1 + moved.len().saturating_pow(3) / Self::BUDGET;
        let mut weights = Vec::new();
        let (mut positive, mut negative) = (0, 0);
        for tied in moved.chunk_by(|a, b| a.abs() == b.abs()) {
            // Twice their mean rank, which is a whole number.
            let weight = (2 * weights.len() + tied.len() + 1).div_ceil(step);
            for &difference in tied {
                if difference > 0.0 {
                    positive += weight;
                } else {
                    negative += weight;
                }
                weights.push(weight);
            }
        }
        let tail = chance_of_at_most(&weights, positive.min(negative));
        Self { p_value: (2.0 * tail).min(1.0), leans_positive: positive > negative }
    }
}

/// The chance that weights, each taken on the toss of a coin, add up to at most `bound`.
fn chance_of_at_most(weights: &[usize], bound: usize) -> f64 {
    let mut chances = vec![0.0; bound + 1];
    chances[0] = 1.0;
    let mut reach = 0;
    for &weight in weights {
        reach = bound.min(reach + weight);
        for sum in (0..=reach).rev() {
            let taken = sum.checked_sub(weight).map_or(0.0, |rest| chances[rest]);
            chances[sum] = (chances[sum] + taken) / 2.0;
        }
    }
    chances.iter().sum()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn choose(n: usize, k: usize) -> u128 {
        if k > n { 0 } else { (0..k).fold(1, |c, i| c * (n - i) as u128 / (i + 1) as u128) }
    }

    #[test]
    fn the_lady_tasting_tea_gets_one_in_seventy_on_each_side() {
        assert!((Fisher::new([4, 4]).p_value([4, 0]) - 2.0 / 70.0).abs() < 1e-12);
    }

    #[test]
    fn many_equal_differences_give_the_sign_test() {
        // The binomial chance of 540 or more heads in 1000 tosses, or as many tails.
        let differences: Vec<_> = (0..1000).map(|at| if at < 540 { 1.0 } else { -1.0 }).collect();
        assert!((SignedRanks::test(&differences).p_value - 0.01244415).abs() < 1e-7);
    }

    proptest! {
        #![proptest_config(ProptestConfig::with_cases(2000))]

        #[test]
        fn a_signed_rank_p_value_is_the_share_of_all_signs_that_lean_as_far(
            differences in prop::collection::vec((-6..=6).prop_map(f64::from), 0..11),
        ) {
            let moved: Vec<f64> = differences.iter().copied().filter(|&difference| difference != 0.0).collect();
            let rank = |of: f64| {
                let below = moved.iter().filter(|it| it.abs() < of.abs()).count();
                let equal = moved.iter().filter(|it| it.abs() == of.abs()).count();
                below as f64 + (equal + 1) as f64 / 2.0
            };
            let lean = |flips: u32| -> f64 {
                let sign = |at: usize| if flips >> at & 1 == 1 { -1.0 } else { 1.0 };
                moved.iter().enumerate().map(|(at, &it)| sign(at) * it.signum() * rank(it)).sum()
            };
            let all = 1 << moved.len();
            let as_far = (0..all).filter(|&flips| lean(flips).abs() >= lean(0).abs()).count();
            let test = SignedRanks::test(&differences);
            prop_assert!((test.p_value - as_far as f64 / f64::from(all)).abs() < 1e-12);
            prop_assert_eq!(test.leans_positive, lean(0) > 0.0);
        }

        #[test]
        fn a_p_value_is_twice_the_tail_counted_in_integers(
            (n, m, a, b) in (1..50usize, 1..50usize).prop_flat_map(|(n, m)| (Just(n), Just(m), 0..=n, 0..=m)),
        ) {
            let tail = if a * m >= b * n { a..=a + b } else { 0..=a };
            let ways: u128 = tail.map(|x| choose(n, x) * choose(m, a + b - x)).sum();
            let exact = (2.0 * ways as f64 / choose(n + m, a + b) as f64).min(1.0);
            prop_assert!((Fisher::new([n, m]).p_value([a, b]) / exact - 1.0).abs() < 1e-9);
        }
    }
}
