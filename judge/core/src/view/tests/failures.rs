//! One failed case, with and without a diagnosis.

use std::time::Duration;

use judge_compare::statistics::features::Feature;
use judge_compare::statistics::outlier::{Outlier, RareFault};
use judge_compare::statistics::tally::{Cohort, Contrast, Deviation, Tally};
use snapbox::str;

use super::assert_reads;
use crate::diagnose::backtrace::Frame;
use crate::diagnose::{Diagnosis, Replay, Subtest};
use crate::evaluate::transcript::{Speaker, Transcript};
use crate::evaluate::{Crash, Finding, Outcome};
use crate::problem::case::Case;
use crate::process::{Limit, Usage};
use crate::view::case::{View, row};
use crate::view::explain::explain;
use crate::view::json::CaseObject;
use crate::view::rerun::Rerun;
use crate::view::style::Verbosity;

/// A run of 12 ms and 3 MiB.
pub fn ran(finding: Finding) -> Outcome {
    let time = Duration::from_millis(12);
    let usage = Usage { cpu: time, wall: time, memory: 3 << 20, ..Usage::default() };
    Outcome { usage: Some(usage), ..Outcome::new(finding) }
}

fn in_full(outcome: &Outcome, diagnosis: &Diagnosis) -> String {
    let case = Case::new("1", "1.in".as_ref(), None);
    row("p", "1", outcome) + &View::default().in_full("p", &case, outcome, diagnosis)
}

fn explained(findings: impl IntoIterator<Item = Finding>) -> String {
    let mut text = String::new();
    for outcome in findings.into_iter().map(ran) {
        let lines = explain(&outcome, &Diagnosis::default(), Verbosity::Normal);
        text += &format!("{}: {}\n", outcome.verdict(), lines.join("\n"));
    }
    text
}

fn carried_state() -> Diagnosis {
    let subtest =
        Subtest { number: 3, count: 4, input: "alone.in".into(), answer: None, passes_alone: true };
    Diagnosis { subtest: Some(subtest), ..Diagnosis::default() }
}

#[test]
fn each_limit_and_each_crash_is_explained() {
    let seconds = Duration::from_secs;
    let panic =
        |place: &str, message: &str| Crash::Panic { place: place.into(), message: message.into() };
    let findings = [
        Finding::LimitExceeded(Limit::Cpu(seconds(2))),
        Finding::LimitExceeded(Limit::Idle(seconds(5))),
        Finding::Deadlock(seconds(5)),
        Finding::Unread(seconds(5)),
        Finding::LimitExceeded(Limit::Memory { limit: 256 << 20, on_stack: true }),
        Finding::LimitExceeded(Limit::Output(64 << 20)),
        Finding::Crashed(panic("src/bin/p.rs:4:9", "attempt to multiply with overflow")),
        Finding::Crashed(panic("/rustc/59807616e/library/core/src/num/mod.rs:1:2", "\u{1b}[2J")),
        Finding::Crashed(Crash::StackOverflow { in_main_thread: false }),
        Finding::Crashed(Crash::Allocation(8 << 30)),
        Finding::MissingFile("milk.out".into()),
    ];
    assert_reads(
        explained(findings),
        str![[r#"
TLE: over the time limit of 2 s
TLE: over the wall-clock limit: it slept or waited for 5 s
TLE: over the wall-clock limit: it slept or waited for 5 s
hint: each side may be waiting for the other; flush stdout after every query
TLE: over the wall-clock limit: it waited for 5 s
hint: it printed more than the interactor had read; look for output that nobody asked for
MLE: over the memory limit of 256 MiB
hint: most of that is stack, which suggests runaway recursion
OLE: over the output limit of 64.0 MiB; only the start is kept
hint: look for a loop that prints without end
RE: panicked at src/bin/p.rs:4:9: attempt to multiply with overflow
hint: use a wider type; a judge would wrap silently. If that is meant,
      use `wrapping_*`, or set `overflow-checks = false` in problem.toml
RE: panicked at library/core/src/num/mod.rs:1:2: \x1b[2J
RE: stack overflow: runaway recursion, or a very large local
hint: a spawned thread has 2 MiB of stack, here and on the judges. For more, use
      `std::thread::Builder::new().stack_size(256 << 20).spawn(...)`
RE: failed allocation of 8192 MiB
WA: it did not create milk.out, where the problem wants its output

"#]],
    );
}

#[test]
fn a_random_programs_fault_is_told_in_numbers() {
    let contrast = Contrast {
        feature: Feature::Byte(b'6'),
        means: [200.0, 166.7],
        threshold: 183.0,
        above: [140, 12],
        p: 3e-40,
    };
    let deviation = Deviation {
        cohort: Cohort::Unseeded,
        runs: [150, 150],
        contrasts: vec![contrast],
        distinct: [1, 150],
    };

    let mut tally = Tally::default();
    for run in 0..100 {
        tally.add(Cohort::Reference, vec![(Feature::Length, 2000.0)]);
        tally.add(Cohort::Seeded, vec![(Feature::Length, if run < 5 { 8.0 } else { 2000.0 })]);
    }
    let fault = RareFault { outlier: Outlier::find(&tally).unwrap(), hits: 23, runs: 460 };
    assert_reads(
        explained([Finding::Deviates(deviation), Finding::RareFault(fault.into())]),
        str![[r#"
WA: with JUDGE_SEED unset, its output is not distributed like the reference's (150 runs against 150, p = 3e-40)
  the count of "6" averages 200, not 167 (above 183 in 93% of runs, not 8%)
hint: many runs are identical (1 different in 150); the likely cause is a constant seed, or one from the clock's seconds
WA: in 23 of 460 runs it does what the reference did in none of as many:
  the length is 8 or less, and not 2000

"#]],
    );
}

#[test]
fn a_diagnosis_adds_the_test_the_users_lines_and_the_missing_cfg() {
    let panic = Crash::Panic { place: "lib.rs:2:5".into(), message: "empty".into() };
    let stderr = b"debug 1\n\nthread 'main' panicked at lib.rs:2:5:\nempty\n".to_vec();
    let diagnosis = Diagnosis {
        frames: vec![Frame {
            file: "p.rs".into(),
            line: 9,
            source: "let top = heap.top();".into(),
        }],
        unset_cfg: Some("ONLINE_JUDGE".into()),
        ..carried_state()
    };
    assert_reads(
        in_full(&Outcome { stderr, ..ran(Finding::Crashed(panic)) }, &diagnosis),
        str![[r#"
RE   p/1   12 ms   3.0 MiB
     panicked at lib.rs:2:5: empty
     test 3 of 4 is the first to fail, but it passes alone
     hint: state is probably carried between tests; look for something that is not reset
     hint: the solution tests ONLINE_JUDGE; `bundle` sets that cfg as the judge does, but `test` does not
     alone   alone.in
             (empty)
     at      p.rs:9
             | let top = heap.top();
     stderr  debug 1
     input   1.in
             (empty)
     rerun   judge test p --case 1

"#]],
    );
}

#[test]
fn a_replayed_dialogue_says_that_it_is_one() {
    let mut transcript = Transcript::default();
    transcript.record(Speaker::Solution, b"? 5");
    transcript.record(Speaker::Solution, b"0\n");
    transcript.record(Speaker::Interactor, b"<\n");
    transcript.record(Speaker::Solution, b"1\n2\n3\n4\n5\n6\n7\n8\n");
    let diagnosis = Diagnosis {
        replay: Some(Replay { transcript, has_same_verdict: false }),
        ..Diagnosis::default()
    };
    assert_reads(
        in_full(&ran(Finding::Crashed(Crash::Status(1))), &diagnosis),
        str![[r#"
RE   p/1   12 ms   3.0 MiB
     exit status 1; a judge accepts only 0
       (the dialogue of a second run, which got another verdict)
       solution   > ? 50
       interactor < <
       solution   > 1
       solution   > 2
       solution   > … 2 more
       solution   > 5
       solution   > 6
       solution   > 7
       solution   > 8
     input   1.in
             (empty)
     rerun   judge test p --case 1

"#]],
    );
}

#[test]
fn json_has_the_failing_test_as_a_field_and_in_its_message() {
    let outcome = ran(Finding::Crashed(Crash::Status(3)));
    let case = Case::new("1", "1.in".as_ref(), None);
    let object = CaseObject::of("p", &case, &outcome, &carried_state(), &View::default());
    let object = serde_json::to_value(object).unwrap();
    let expected = serde_json::json!({
        "problem": "p", "case": "1", "verdict": "RE", "cpu_ms": 12, "wall_ms": 12,
        "memory_kib": 3072, "subtest": 3, "message": object["message"],
    });
    assert_eq!(object, expected);
    assert!(object["message"].as_str().unwrap().contains("\ntest 3 of 4 is the first to fail"));
}

#[test]
fn the_rerun_command_names_the_problem_unless_there_is_none() {
    let case = Case::new("1", "1.in".as_ref(), None);
    let flags = vec!["--cases".to_owned(), "test".to_owned()];
    for (rerun, command) in [
        (Rerun::default(), "judge test p --case 1\n"),
        (Rerun::of(flags.clone()), "judge test p --case 1 --cases test\n"),
        (Rerun { is_nameless: true, ..Rerun::of(flags) }, "judge test --case 1 --cases test\n"),
        (Rerun { instead: Some("judge bundle p".into()), ..Rerun::default() }, "judge bundle p\n"),
    ] {
        let line = View::rerun_by(rerun).in_brief("p", &case);
        assert!(line.ends_with(command), "{line}");
    }
}
