//! Fisher's exact test.

/// Tests whether something happens equally often in two groups of fixed sizes.
pub struct Fisher {
    sizes: [usize; 2],
    ln_factorial: Vec<f64>,
}

impl Fisher {
    pub fn new(sizes: [usize; 2]) -> Self {
        let mut ln_factorial = vec![0.0];
        for n in 1..=sizes[0] + sizes[1] {
            ln_factorial.push(ln_factorial[n - 1] + (n as f64).ln());
        }
        Self { sizes, ln_factorial }
    }

    /// The two-sided p-value for `hits` in each group: twice the hypergeometric tail that lies
    /// away from the mean. If the groups are alike, it is at most α with probability at most α.
    pub fn p_value(&self, hits: [usize; 2]) -> f64 {
        let [n, m] = self.sizes;
        // Turn the table so that the first group is the one with too many hits.
        let ([a, b], [n, m]) =
            if hits[0] * m >= hits[1] * n { (hits, [n, m]) } else { ([hits[1], hits[0]], [m, n]) };
        let ln_first = self.ln_choose(n, a) + self.ln_choose(m, b) - self.ln_choose(n + m, a + b);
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

    proptest! {
        #![proptest_config(crate::util::seed::proptest_config())]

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
