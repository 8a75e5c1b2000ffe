//! Looks where the answer steps, since that is where rounding and off-by-one errors live.
//!
//! Between two inputs that differ in one number and have different answers, it bisects until they
//! are neighbours. Each input on the way is judged, and so are both sides of the step.

use anyhow::Result;
use judge_spec::{Spec, SplitMix};

use super::{Origin, Source};
use crate::stress::bench::{Bench, Demand};

/// In a larger input, one number would seldom decide the answer.
const LARGEST_SIZE: u64 = 12;

pub struct Steps<'a> {
    pub spec: &'a Spec,
    /// Inputs to start from, besides new ones.
    pub cases: Vec<Vec<u8>>,
}

impl Source for Steps<'_> {
    fn take_turn(&self, turn: usize, bench: &mut Bench) -> Result<()> {
        let mut random = SplitMix(bench.seed(turn));
        let Some(start) = self.start(&mut random) else { return Ok(()) };
        let Some(dial) = self.spec.dial(&start, random.draw()) else { return Ok(()) };
        bisect(dial.reach, |distance| match dial.turned(distance) {
            Some(input) if !bench.is_over() => {
                bench.try_text(&input, Origin::Step, Demand::Optional)
            }
            _ => Ok(None),
        })
    }
}

impl Steps<'_> {
    fn start(&self, random: &mut SplitMix) -> Option<Vec<u8>> {
        let (seed, size) = (random.draw(), (1 + random.draw() % LARGEST_SIZE) as usize);
        match random.draw() % 4 {
            0 if !self.cases.is_empty() => {
                Some(self.cases[seed as usize % self.cases.len()].clone())
            }
            1 => self.spec.generate(seed, size, &|| false).ok(),
            // Its values are from their whole ranges, and so mostly near the top.
            _ => self.spec.generate_shape(self.spec.shapes()[0], seed, size, &|| false).ok()?,
        }
    }
}

/// Asks for the answers on both sides of a step between 0 and `reach`. It ends where there is none.
fn bisect(reach: i128, mut answer: impl FnMut(i128) -> Result<Option<u64>>) -> Result<()> {
    let Some(first) = answer(0)? else { return Ok(()) };
    if answer(reach)?.is_none_or(|last| last == first) {
        return Ok(());
    }
    let (mut same, mut other) = (0, reach);
    while other - same > 1 {
        // The step may be at any scale, so its magnitude is found first.
        let scale = 1 << ((same + 1_i128).ilog2() + other.ilog2()).div_ceil(2);
        let middle = if same < scale && scale < other { scale } else { same + (other - same) / 2 };
        match answer(middle)? {
            Some(found) if found == first => same = middle,
            Some(_) => other = middle,
            None => break,
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    fn asked(reach: i128, answer: impl Fn(i128) -> i128) -> Vec<i128> {
        let mut asked = Vec::new();
        let ask = |distance| {
            asked.push(distance);
            Ok(Some(answer(distance) as u64))
        };
        bisect(reach, ask).unwrap();
        asked
    }

    proptest! {
        #[test]
        fn both_sides_of_the_next_square_are_tried_in_few_runs(start in 1_i128..1 << 59) {
            let asked = asked(1 << 59, |distance| (start + distance).isqrt());
            let step = (start.isqrt() + 1).pow(2) - start;
            prop_assert!(asked.contains(&step) && asked.contains(&(step - 1)));
            prop_assert!(asked.len() <= 42, "{}", asked.len());
        }
    }

    #[test]
    fn an_answer_that_never_or_always_changes_costs_next_to_nothing() {
        assert_eq!(asked(1 << 60, |_| 7).len(), 2);
        assert!(asked(1 << 60, |distance| distance).len() < 10);
    }
}
