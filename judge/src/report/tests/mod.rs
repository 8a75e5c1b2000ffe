//! Reports of hand-made results. After a change of wording, run with `SNAPSHOTS=overwrite` and read
//! the diff.

mod commands;
mod differences;
mod failures;
mod screen;

use snapbox::{Assert, IntoData};

use super::style::plain;

/// Holds a report, without its colours, against a snapshot.
#[track_caller]
fn assert_reads(report: impl AsRef<str>, snapshot: impl IntoData) {
    // Whether we suggest `cargo judge` depends on how the test was started.
    let report = plain(report.as_ref()).replace("cargo judge", "judge");
    Assert::new().action_env("SNAPSHOTS").eq(report, snapshot.raw());
}
