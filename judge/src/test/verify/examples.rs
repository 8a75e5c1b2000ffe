//! Holds a problem's validators and its checker against inputs and outputs of known worth.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use judge_core::evaluate::Evaluator;
use judge_core::problem::Problem;
use judge_core::problem::case::Case;
use judge_core::problem::examples::Examples;
use judge_core::problem::helpers::{Role, UNUSED_VALIDATORS};
use judge_core::problem::verdict::Verdict;
use judge_core::util::text::show;

use super::expectation::CheckResult;

pub fn why_skipped(kind: Examples, problem: &Problem) -> Option<String> {
    // Any one of a package's validators may be the one that refuses an input.
    let lacks_validator = !problem.helpers.has(Role::Validator)
        || problem.place.home.join(UNUSED_VALIDATORS).exists();
    (kind == Examples::InvalidInput && lacks_validator).then(|| "a validator is missing".into())
}

pub fn check(kind: Examples, evaluator: &Evaluator) -> Result<CheckResult> {
    let inputs = kind.inputs(&evaluator.problem().place.home)?;
    let mut misjudged = Vec::new();
    for input in &inputs {
        let (file, is_accepted) = if kind == Examples::InvalidInput {
            (input.clone(), evaluator.refuses_as_it_is(input).map(|refuses| !refuses))
        } else {
            (input.with_extension("out"), accepts_output(evaluator, input))
        };
        if is_accepted.with_context(|| show(&file))? != (kind == Examples::ValidOutput) {
            misjudged.push(file);
        }
    }
    if !misjudged.is_empty() {
        return Ok(CheckResult::Misjudged(misjudged));
    }
    Ok(CheckResult::Holds { cases: inputs.len(), out_of_reach: 0, slowest: Duration::ZERO })
}

fn accepts_output(evaluator: &Evaluator, input: &Path) -> Result<bool> {
    let case = Case::new("", input, Some(&input.with_extension("ans")));
    match evaluator.check_output(&case, &input.with_extension("out"))?.verdict() {
        Verdict::Ac => Ok(true),
        Verdict::Wa => Ok(false),
        _ => bail!("the checker neither accepts nor rejects it"),
    }
}
