//! What the tests of the features' words share. After a change of wording, run with
//! `SNAPSHOTS=overwrite` and read the diff.

use std::time::Duration;

use judge_core::evaluate::{Finding, Outcome};
use judge_core::process::Usage;
use judge_core::view::style::plain;
use snapbox::{Assert, IntoData};

/// Holds a report, without its colours, against a snapshot.
#[track_caller]
pub fn assert_reads(report: impl AsRef<str>, snapshot: impl IntoData) {
    // Whether we suggest `cargo judge` depends on how the test was started.
    let report = plain(report.as_ref()).replace("cargo judge", "judge");
    Assert::new().action_env("SNAPSHOTS").eq(report, snapshot.raw());
}

/// A run of 12 ms and 3 MiB.
pub fn ran(finding: Finding) -> Outcome {
    let time = Duration::from_millis(12);
    let usage = Usage { cpu: time, wall: time, memory: 3 << 20, ..Usage::default() };
    Outcome { usage: Some(usage), ..Outcome::new(finding) }
}
