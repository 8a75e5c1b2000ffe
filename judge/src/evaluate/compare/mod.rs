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
