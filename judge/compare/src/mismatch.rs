//! Compares an output with an answer, and says where they differ.

use anyhow::Result;

use crate::excerpt::Excerpt;
use crate::normalize::NormalizedReader;
use crate::rules::{Rules, Spacing};
use crate::stream::{Comparer, Difference};
use crate::tolerance::{self, is_integer, is_within};

/// Opens an answer and an output, as often as they have to be read.
pub type Texts<'a> = &'a dyn Fn() -> Result<[NormalizedReader; 2]>;

/// All that a report needs to know about a wrong output. Its size does not depend on the output's.
#[derive(Debug)]
pub struct Mismatch {
    pub rules: Rules,
    pub first: Difference,
    pub expected: Excerpt,
    pub got: Excerpt,
    pub differing_lines: u64,
    pub answer_lines: u64,
    pub output_lines: u64,
    /// The strictest rules that would accept the output.
    pub laxer: Option<Rules>,
}

/// Compares two texts, each as a stream.
pub fn mismatch(rules: Rules, texts: Texts) -> Result<Option<Mismatch>> {
    let open = |rules| texts().map(|[answer, output]| Comparer::new(rules, answer, output));
    let mut comparer = open(rules)?;
    let Some(first) = comparer.next_difference()? else { return Ok(None) };
    let lines = comparer.count_lines(&first)?;
    let mut laxer = None;
    for candidate in relaxations(rules, &first.expected) {
        if open(candidate)?.next_difference()?.is_none() {
            laxer = Some(candidate);
            break;
        }
    }
    let [answer, output] = texts()?;
    let expected = Excerpt::read(answer, first.answer)?;
    let got = Excerpt::read(output, first.output)?;
    Ok(Some(Mismatch {
        rules,
        first,
        expected,
        got,
        differing_lines: lines.differing,
        answer_lines: lines.answer,
        output_lines: lines.output,
        laxer,
    }))
}

/// Whether two texts are equal under the rules, apart from reals that agree to `error`. Two integers
/// are no reals: a large one that is off by one is wrong, however small its relative error.
pub fn agree(rules: Rules, error: Option<f64>, texts: Texts) -> Result<bool> {
    let [answer, output] = texts()?;
    let mut comparer = Comparer::new(rules, answer, output);
    let tolerant = Rules { absolute: error, relative: error, ..rules };
    while let Some(Difference { expected, got, .. }) = comparer.next_difference()? {
        let are_reals = !(is_integer(&expected) && is_integer(&got));
        if !are_reals || !is_within(tolerant, &expected, &got) {
            return Ok(false);
        }
    }
    Ok(true)
}

/// The laxer rules worth suggesting, mildest first, given the first token that differed.
fn relaxations(rules: Rules, expected: &[u8]) -> Vec<Rules> {
    let spacings = [Spacing::Exact, Spacing::Lines, Spacing::Tokens];
    let spacings = spacings.into_iter().skip_while(|&spacing| spacing != rules.spacing);
    let respaced: Vec<_> = spacings.map(|spacing| Rules { spacing, ..rules }).collect();
    let mut laxer = respaced.clone();
    if !rules.ignore_case {
        laxer.extend(respaced.iter().map(|&rules| Rules { ignore_case: true, ..rules }));
    }
    // A large integer that is off by one is wrong, however small its relative error.
    if expected.contains(&b'.') || tolerance::number(expected).is_some_and(|n| n.abs() < 1e3) {
        for error in [Some(1e-9), Some(1e-6), Some(1e-4)] {
            laxer.extend(respaced.iter().map(|&r| Rules { absolute: error, relative: error, ..r }));
        }
    }
    laxer.retain(|&other| other != rules);
    laxer
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    /// A number of billionths, written as a real.
    fn real(billionths: u64) -> String {
        format!("{}.{:09}", billionths / 1_000_000_000, billionths % 1_000_000_000)
    }

    proptest! {
        #![proptest_config(ProptestConfig::with_cases(300))]

        /// Below 1, the absolute bound decides: 1e-6 is a thousand billionths.
        #[test]
        fn outputs_agree_if_each_real_is_close_and_each_integer_is_equal(
            reals in prop::collection::vec((0..900_000_000u64, 0..1_200u64), 0..4),
            integer in 0..4_000_000_000u64,
            slip in prop::sample::select(vec![0, 0, 0, 1]),
        ) {
            let expected: String = reals.iter().map(|(value, _)| real(*value) + " ").collect();
            let got: String = reals.iter().map(|(value, error)| real(value + error) + " ").collect();
            let texts = [format!("{expected}{integer}"), format!("{got}{}", integer + slip)];
            let read = |text| NormalizedReader::output(Box::new(std::io::Cursor::new(text)));
            let open = || Ok(texts.clone().map(read));
            let are_close = slip == 0 && reals.iter().all(|(_, error)| *error <= 1_000);
            prop_assert_eq!(agree(Rules::default(), Some(1e-6), &open).unwrap(), are_close);
        }
    }
}
