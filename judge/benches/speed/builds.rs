//! The waits of a newcomer: the first verdict in a fresh clone, and a warm `cargo test`.

use std::path::Path;
use std::process::Command;
use std::time::Instant;

use crate::measure::run;
use crate::setup::{Bench, shipped};
use crate::table::at_most;

const FIRST_RELEASE: &str = "2886f47";

/// Each is timed once, since together they take many minutes.
pub fn against_first_release(bench: &Bench) {
    let [own, old] = ["HEAD", FIRST_RELEASE].map(|commit| {
        let clone = bench.path(commit);
        run(Command::new("git").arg("clone").arg(shipped("")).arg(&clone));
        run(Command::new("git").args(["checkout", commit]).current_dir(&clone));
        cargo(&clone, &["fetch"]);
        let first_verdict = cargo(&clone, &["judge", "test", "dice_roll"]);
        cargo(&clone, &["test"]);
        [first_verdict, cargo(&clone, &["test"])]
    });
    at_most("Fresh clone to first verdict", own[0], ("the first release", old[0]), 0.7);
    at_most("`cargo test`, warm", own[1], ("the first release", old[1]), 0.6);
}

/// Runs cargo, and returns the seconds that it took.
fn cargo(folder: &Path, arguments: &[&str]) -> f64 {
    let start = Instant::now();
    run(Command::new("cargo").args(arguments).current_dir(folder).env_remove("CARGO_TARGET_DIR"));
    start.elapsed().as_secs_f64()
}
