use judge_core::evaluate::{Crash, Finding};
use judge_core::problem::workspace::Workspace;
use snapbox::str;
use tempfile::TempDir;

use super::*;
use crate::fixture::{assert_reads, ran};

/// The report of a search with seed 7, on a problem `p` that has no files.
fn stress(conclusion: &Conclusion, summary: &SearchSummary) -> String {
    let root = TempDir::new().unwrap();
    let problem = Problem::named(&Workspace::at(root.path().to_owned()), "p").unwrap();
    let view = View::default();
    StressReport { problem: &problem, seed: 7, conclusion, summary, view, flags: Vec::new() }.text()
}

#[test]
fn a_clean_search_says_what_it_left_unchecked() {
    let summary = SearchSummary {
        runs: 1000,
        sizes: Some((1, 100)),
        worst: ran(Finding::Accepted).usage.unwrap(),
        largest: 2 << 20,
        largest_checked: 90,
        gaps: vec![GapCount { gap: Gap::Declined, runs: 400, least_size: Some(16) }],
        inputs: (0..900).collect(),
        ..SearchSummary::default()
    };
    assert_reads(
        stress(&Conclusion::NoFailure, &summary),
        str![[r#"
p: 600 answers checked; no failure in 1000 runs (sizes 1 to 100, seed 7)
at worst 12 ms of 2 s, and 3.0 MiB of 256 MiB; the largest input was 2.0 MiB
in 400 runs, only RE, TLE and MLE were looked for: the reference declined, from size 16
the largest input whose answer was checked had 90 B

"#]],
    );
}

#[test]
fn a_counterexample_says_what_became_of_it() {
    let find = Find {
        case: Case::new("stress-1", "stress-1.in".as_ref(), None),
        outcome: ran(Finding::Crashed(Crash::Status(3))),
        diagnosis: Diagnosis::default(),
        kept: Kept::AsNewCase,
    };
    let found = Found {
        find,
        origin: Origin::Changed,
        bytes_found: 900,
        bytes_saved: 6,
        was_cut_short: true,
    };
    let summary = SearchSummary { runs: 31, ..SearchSummary::default() };
    assert_reads(
        stress(&Conclusion::Found(found.into()), &summary),
        str![[r#"
RE   p/stress-1   12 ms   3.0 MiB
     exit status 3; a judge accepts only 0
     input   stress-1.in
             (empty)
     rerun   judge test p --case stress-1
     again   judge stress p --seed 7

It shrank from 900 B to 6 B, and is saved as stress-1.in
Shrinking stopped early, so a smaller input may exist.

"#]],
    );
}
