//! Names the tests of `cargo test`, and words their failures.

use super::view::{View, row};
use crate::util::text::escape;
use crate::workflow::judging::CaseResult;
use crate::workflow::triage::Detail;

/// Such as `dice_roll::sample-1`.
pub fn case_name(problem: &str, case: &str) -> String {
    escape(format!("{problem}::{case}"))
}

/// Such as `dice_roll::verify::rejected::swapped_xy.rs`.
pub fn check_name(problem: &str, check: &str) -> String {
    escape(format!("{problem}::verify::{}", check.replace('/', "::")))
}

/// The row of a case, and under a failure, its details or the command that shows them.
pub fn case(result: &CaseResult) -> String {
    let CaseResult { set, case, outcome, diagnosis, .. } = result;
    let problem = &set.place.name;
    let details = match result.detail {
        Detail::Full => View::default().in_full(problem, case, outcome, diagnosis),
        Detail::Listed => View::default().in_brief(problem, case),
        Detail::Subtest | Detail::VerdictOnly => String::new(),
    };
    row(problem, &case.name, outcome) + &details
}
