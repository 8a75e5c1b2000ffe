//! Says which test of a multi-test input failed.

use super::style::hint;
use crate::evaluate::Subtest;

pub fn explain(subtest: &Subtest) -> Vec<String> {
    let first = format!("test {} of {} is the first to fail", subtest.number, subtest.count);
    if !subtest.passes_alone {
        return vec![format!("{first}, and it fails alone too")];
    }
    vec![
        format!("{first}, but it passes alone"),
        hint("state is probably carried between tests; look for something that is not reset"),
    ]
}
