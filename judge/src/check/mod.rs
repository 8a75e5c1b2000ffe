//! Decides whether output is right: against an answer, or against a reference's distribution.

pub mod compare;
pub mod distribution;
pub mod excerpt;
pub mod features;
pub mod rules;

use std::path::Path;

use anyhow::{Context, Result};

use crate::text::{Clean, show};
use compare::{Comparer, Difference};
use excerpt::Excerpt;
use rules::Rules;

/// All that a report needs to know about a wrong output. Its size does not depend on the output's.
#[derive(Debug)]
pub struct Mismatch {
    pub rules: Rules,
    pub first: Difference,
    pub expected: Excerpt,
    pub got: Excerpt,
    pub differing_lines: u64,
    /// How many lines the answer and the output have.
    pub lines: [u64; 2],
    /// The strictest rules that would accept the output.
    pub laxer: Option<Rules>,
}

/// Compares two files, each as a stream.
pub fn mismatch(rules: Rules, answer: &Path, output: &Path) -> Result<Option<Mismatch>> {
    let open = |rules| -> Result<_> {
        Ok(Comparer::new(rules, Clean::case_file(answer)?, Clean::output_file(output)?))
    };
    let unreadable = || format!("cannot read {}", show(answer));
    let mut comparer = open(rules)?;
    let Some(first) = comparer.next_difference().with_context(unreadable)? else { return Ok(None) };
    let (differing_lines, lines) = comparer.count_lines(&first).with_context(unreadable)?;
    let mut laxer = None;
    for candidate in rules.laxer(&first.expected) {
        if open(candidate)?.next_difference()?.is_none() {
            laxer = Some(candidate);
            break;
        }
    }
    let expected = Excerpt::read(Clean::case_file(answer)?, first.answer)?;
    let got = Excerpt::read(Clean::output_file(output)?, first.output)?;
    Ok(Some(Mismatch { rules, first, expected, got, differing_lines, lines, laxer }))
}
