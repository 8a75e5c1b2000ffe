//! Reports of hand-made results. After a change of wording, run with `SNAPSHOTS=overwrite` and read
//! the diff.

mod differences;
mod failures;

use snapbox::{Assert, IntoData};

use super::style::plain;

/// Holds a report, without its colours, against a snapshot.
#[track_caller]
fn assert_reads(report: impl AsRef<str>, snapshot: impl IntoData) {
    Assert::new().action_env("SNAPSHOTS").eq(plain(report.as_ref()), snapshot.raw());
}
