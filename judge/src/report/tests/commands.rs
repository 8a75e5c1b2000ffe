//! What `stress`, `scores`, `verify` and `bundle` say at their end.

use std::time::Duration;

use snapbox::str;
use tempfile::TempDir;

use super::assert_reads;
use super::failures::ran;
use crate::bundle::{BundleFailure, CrateRefusal, Obstacle};
use crate::diagnose::Diagnosis;
use crate::evaluate::{Crash, Finding, InputPlan};
use crate::problem::Problem;
use crate::problem::case::Case;
use crate::problem::config::Objective;
use crate::problem::history::{Entry, RecordedRun};
use crate::problem::site::profile::Sites;
use crate::problem::site::version::Version;
use crate::problem::submissions::{Expectation, Submission};
use crate::problem::verdict::Verdict;
use crate::problem::workspace::Workspace;
use crate::report::stress::StressReport;
use crate::report::view::View;
use crate::report::{bundle, scores, verify};
use crate::workflow::scores::Comparison;
use crate::workflow::stress::{Conclusion, Found, Gap, GapCount, Kept, SearchSummary};
use crate::workflow::verify::CheckResult;
use crate::workflow::verify::VerifyCheck;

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
        gaps: vec![GapCount { gap: Gap::Declined, runs: 400, least_size: 16 }],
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
fn a_counterexample_says_where_it_came_from_and_where_it_is() {
    let found = Found {
        case: Case::new("stress-1", "stress-1.in".as_ref(), None),
        outcome: ran(Finding::Crashed(Crash::Status(3))),
        diagnosis: Diagnosis::default(),
        kept: Kept::AsNewCase,
        run: 31,
        plan: InputPlan { seed: 99, size: 4, shape: None },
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

Found on run 31 (`judge generate p --seed 99 --size 4`), shrunk from 900 B to 6 B, and saved as stress-1.in
Shrinking stopped early, so a smaller input may exist.

"#]],
    );
}

/// A run whose cases have these scores. A case with none crashed.
fn scored(number: u32, scores: &[Option<f64>]) -> RecordedRun {
    let entry = |(input, &score): (u32, &Option<f64>)| Entry {
        case: input.to_string(),
        input,
        verdict: if score.is_some() { Verdict::Ac } else { Verdict::Re },
        score,
        cpu_ms: 1,
        wall_ms: 1,
    };
    RecordedRun { number, cases: (0..).zip(scores).map(entry).collect(), ..RecordedRun::default() }
}

/// Six gains in six have the chance 2 / 2^6, and five in five 2 / 2^5.
#[test]
fn a_comparison_calls_a_difference_real_only_if_chance_is_unlikely_to_give_it() {
    let old = [10.0, 20.0, 30.0, 40.0, 50.0, 60.0].map(Some);
    let better = old.map(|score| score.map(|score| score + 5.0));
    let mut text = String::new();
    for (new, objective) in [
        (&better[..], Objective::Max),
        (&better[..5], Objective::Min),
        (&[Some(10.0), None], Objective::Max),
        (&old, Objective::Max),
    ] {
        let [old, new] = [scored(1, &old), scored(2, new)];
        text += &scores::history::comparison("p", &Comparison::new(&old, &new, Some(objective)));
    }
    assert_reads(
        text,
        str![[r#"

run 2 against run 1: 6 better, 0 worse, 0 the same
  better  0  10  ->  15  +50.00%
  better  1  20  ->  25  +25.00%
  better  2  30  ->  35  +16.67%
run 2 is better, by more than noise (p = 0.0312)

run 2 against run 1: 0 better, 5 worse, 0 the same
  worse  0  10  ->  15  +50.00%
  worse  1  20  ->  25  +25.00%
  worse  2  30  ->  35  +16.67%
the difference may be noise (p = 0.0625); more cases would tell more

run 2 against run 1: 0 better, 1 worse, 1 the same
  worse  1  20  ->  RE
run 2 fails 1 case that passed
the difference may be noise (p = 1); more cases would tell more

run 2 against run 1: 0 better, 0 worse, 6 the same
nothing changed

"#]],
    );
}

#[test]
fn a_run_that_fails_a_case_which_the_other_passes_is_not_the_better_one() {
    let old = scored(1, &[Some(1.0); 40]);
    let mut scores = [Some(2.0); 40];
    let is_better = |scores: &[Option<f64>]| {
        let new = scored(2, scores);
        [(&old, &new), (&new, &old)]
            .map(|(a, b)| Comparison::new(a, b, Some(Objective::Max)).is_better())
    };
    assert_eq!(is_better(&scores), [Some(true), Some(false)]);
    scores[0] = None;
    assert_eq!(is_better(&scores), [None, None]);
}

#[test]
fn each_result_of_a_check_is_one_row() {
    let slow = VerifyCheck::Submission(Submission {
        name: "slow.rs".into(),
        path: "slow.rs".into(),
        expectation: Expectation::new(&[Verdict::Ac, Verdict::Tle], &[Verdict::Tle]),
    });
    let reference = VerifyCheck::Reference("reference.rs".into());
    let case = || Case::new("big", "big.in".as_ref(), None);
    let holds =
        |cases, out_of_reach| CheckResult::Holds { cases, out_of_reach, slowest: Duration::ZERO };
    let mut text = String::new();
    for (check, result) in [
        (&VerifyCheck::Validator, holds(3, 0)),
        (&VerifyCheck::Validator, CheckResult::Invalid(vec![(case(), "n is 0".into())])),
        (&reference, holds(2, 1)),
        (&reference, holds(0, 3)),
        (&slow, CheckResult::Caught(case(), Verdict::Tle)),
        (&slow, CheckResult::Survives),
        (&slow, CheckResult::Skipped("it is in Python 2".into())),
    ] {
        text += &verify::check("p", check, &result);
    }
    assert_reads(
        text,
        str![[r#"
ok   p/validator accepts 3 inputs
ERR  p/validator refuses 1 input
     big.in: n is 0
ok   p/reference agrees with 2 answers; 1 beyond its reach or with no answer
-    p/reference reaches no answer, so it was not checked
ok   p/slow.rs is caught by big (TLE)
FAIL p/slow.rs survives: it passes every case
     a case is missing, and this would look for it
     run     judge stress p --solution slow.rs
skip p/slow.rs was not run: it is in Python 2

"#]],
    );
}

#[test]
fn a_crate_that_cannot_be_bundled_is_named_with_the_judges_that_have_it() {
    let refusal = |krate: &str, obstacle, needs: Option<&str>| CrateRefusal {
        krate: krate.into(),
        version: Version(0, 5),
        obstacle,
        location: None,
        needs: needs.map(String::from),
    };
    let failure = BundleFailure::Refused(vec![
        refusal("proconio", Obstacle::ProcMacro("derive_readable".into()), None),
        refusal("big", Obstacle::NativeLibraries(vec!["gmp".into()]), Some("gmp-sys")),
    ]);
    let sites = Sites::built_in();
    let codeforces = sites.get(Some("codeforces")).unwrap();
    assert_reads(
        bundle::failure(&failure, &codeforces, &sites),
        str![[r#"
codeforces does not have proconio 0.5, and it cannot be inlined: `derive_readable` is a procedural macro
  write out the code that it generates, which `cargo expand` shows
  judges that have it: atcoder, yukicoder (version unknown)
codeforces does not have big 0.5, and it cannot be inlined: it needs gmp-sys, which cannot be: its build script links gmp
  judges that have it: none; add it in judges.toml if yours does
"#]],
    );
}
