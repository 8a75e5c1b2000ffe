//! The waits of a newcomer, from a fresh clone on.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use crate::measure::{median, run};
use crate::setup::{Bench, shipped};
use crate::table::at_most;

/// The commit of format version 3.
pub const BASELINE: &str = "a21d68b";

/// Seconds that each step took.
struct Waits {
    first_verdicts: f64,
    verdicts: f64,
    test: f64,
    workspace_test: f64,
}

/// Most are timed once, since together they take many minutes.
pub fn against_the_baseline(bench: &Bench) {
    let [own, old] = ["HEAD", BASELINE].map(|commit| waits(bench, commit));
    for (work, own, old, target) in [
        ("`cargo judge test`, in a fresh clone", own.first_verdicts, old.first_verdicts, 0.6),
        ("`cargo judge test`, warm", own.verdicts, old.verdicts, 1.2),
        ("`cargo test`, warm", own.test, old.test, 1.2),
        ("`cargo test --workspace`, warm", own.workspace_test, old.workspace_test, 0.8),
    ] {
        at_most(work, own, (BASELINE, old), target);
    }
}

/// The baseline's release build, which is made once.
pub fn baseline_judge(bench: &Bench) -> PathBuf {
    let judge = bench.path("baseline-judge");
    if !judge.exists() {
        let clone = checkout(bench, BASELINE);
        cargo(&clone, &["build", "--release", "-pjudge", "--target-dir=target"]);
        std::fs::rename(clone.join("target/release/judge"), &judge).unwrap();
    }
    judge
}

/// A fresh clone of this repository, at a commit.
fn checkout(bench: &Bench, commit: &str) -> PathBuf {
    let clone = bench.path(commit);
    let _ = std::fs::remove_dir_all(&clone);
    run(Command::new("git").arg("clone").arg(shipped("")).arg(&clone));
    run(Command::new("git").args(["checkout", commit]).current_dir(&clone));
    clone
}

fn waits(bench: &Bench, commit: &str) -> Waits {
    let clone = checkout(bench, commit);
    let time = |arguments: &[&str]| cargo(&clone, arguments);
    time(&["fetch"]);

    let first_verdicts = time(&["judge", "test"]);
    let verdicts = median([(); 3].map(|()| time(&["judge", "test"])).into());
    time(&["test"]);
    let test = time(&["test"]);
    time(&["test", "--workspace"]);
    let workspace_test = time(&["test", "--workspace"]);
    Waits { first_verdicts, verdicts, test, workspace_test }
}

/// Runs cargo, and returns the seconds that it took.
fn cargo(folder: &Path, arguments: &[&str]) -> f64 {
    let start = Instant::now();
    run(Command::new("cargo").args(arguments).current_dir(folder).env_remove("CARGO_TARGET_DIR"));
    start.elapsed().as_secs_f64()
}
