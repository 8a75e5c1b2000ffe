//! Compares an output with an answer, and says where they differ.

pub mod excerpt;
pub mod stream;
pub mod tolerance;

use std::path::Path;

use anyhow::{Context, Result};

use crate::problem::rules::{Rules, Spacing};
use crate::util::normalize::NormalizedReader;
use crate::util::text::show;
use excerpt::Excerpt;
use stream::{Comparer, Difference};
use tolerance::{is_integer, is_within};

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

/// Compares two files, each as a stream.
pub fn mismatch(rules: Rules, answer: &Path, output: &Path) -> Result<Option<Mismatch>> {
    let open = |rules| -> Result<_> {
        Ok(Comparer::new(
            rules,
            NormalizedReader::case_file(answer)?,
            NormalizedReader::output_file(output)?,
        ))
    };
    let unreadable = || format!("cannot read {}", show(answer));
    let mut comparer = open(rules)?;
    let Some(first) = comparer.next_difference().with_context(unreadable)? else { return Ok(None) };
    let lines = comparer.count_lines(&first).with_context(unreadable)?;
    let mut laxer = None;
    for candidate in relaxations(rules, &first.expected) {
        if open(candidate)?.next_difference()?.is_none() {
            laxer = Some(candidate);
            break;
        }
    }
    let expected = Excerpt::read(NormalizedReader::case_file(answer)?, first.answer)?;
    let got = Excerpt::read(NormalizedReader::output_file(output)?, first.output)?;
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

/// Whether two files are equal under the rules, apart from reals that agree to `error`. Two integers
/// are no reals: a large one that is off by one is wrong, however small its relative error.
pub fn agree(rules: Rules, error: Option<f64>, answer: &Path, output: &Path) -> Result<bool> {
    let answer = NormalizedReader::case_file(answer)?;
    let mut comparer = Comparer::new(rules, answer, NormalizedReader::output_file(output)?);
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
        #![proptest_config(ProptestConfig { cases: 300, ..crate::util::seed::proptest_config() })]

        /// Below 1, the absolute bound decides: 1e-6 is a thousand billionths.
        #[test]
        fn outputs_agree_if_each_real_is_close_and_each_integer_is_equal(
            reals in prop::collection::vec((0..900_000_000u64, 0..1_200u64), 0..4),
            integer in 0..4_000_000_000u64,
            slip in prop::sample::select(vec![0, 0, 0, 1]),
        ) {
            let folder = tempfile::tempdir().unwrap();
            let [answer, output] = ["answer", "output"].map(|name| folder.path().join(name));
            let expected: String = reals.iter().map(|(value, _)| real(*value) + " ").collect();
            let got: String = reals.iter().map(|(value, error)| real(value + error) + " ").collect();
            std::fs::write(&answer, format!("{expected}{integer}")).unwrap();
            std::fs::write(&output, format!("{got}{}", integer + slip)).unwrap();
            let are_close = slip == 0 && reals.iter().all(|(_, error)| *error <= 1_000);
            prop_assert_eq!(agree(Rules::default(), Some(1e-6), &answer, &output).unwrap(), are_close);
        }
    }
}
