//! The trial at the limits: how long it takes, and that it keeps no verdict waiting.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use crate::incremental::{TYPICAL, start_contest};
use crate::measure::{median, race, run};
use crate::setup::{Bench, JUDGE, write};
use crate::table::{at_most, row, time, times};

const SPEC: &str = "n: 1..=2e5, k: 1..=1e9\na: [1..=1e9; n]\n";
const SAVES: u64 = 21;

pub fn at_the_limits(bench: &Bench) {
    let [bounded, unbounded] = ["bounded", "unbounded"].map(|name| bench.path(name));
    for root in [&bounded, &unbounded] {
        start_contest(JUDGE.as_ref(), root);
    }
    write(&bounded.join("problems/p/input.spec"), SPEC);
    let trial =
        || run(Command::new(JUDGE).args(["stress", "--limits", "-j2"]).current_dir(&bounded));
    let first_trial = || {
        let _ = fs::remove_dir_all(bounded.join("target/judge/.build/limits"));
        trial();
    };
    let [first, later] = race(7, [&first_trial, &trial]);
    let target = Some(("≤ 1 s".into(), first <= 1.0));
    row(
        "The trial at the limits, n = 2e5",
        time(first),
        ("", String::new()),
        String::new(),
        target,
    );
    row("A later one", time(later), ("the first", time(first)), times(later / first), None);

    let [mut during, mut idle] = [Vec::new(), Vec::new()];
    for round in 0..3 {
        during.extend(verdict_times(&bounded, round));
        idle.extend(verdict_times(&unbounded, round));
    }
    let idle = ("with no trial", median(idle));
    at_most("From an edit during the trial to its verdict", median(during), idle, 1.05);
}

/// The seconds from each of some saves to its verdict. They come at all stages of the last trial.
fn verdict_times(root: &Path, round: u64) -> Vec<f64> {
    let mut watch = Command::new(JUDGE);
    watch.arg("watch").current_dir(root).stdout(Stdio::piped()).stderr(Stdio::null());
    let mut watch = watch.spawn().unwrap();
    let mut lines = BufReader::new(watch.stdout.take().unwrap()).lines();
    let mut verdict = || assert!(lines.any(|line| line.unwrap().starts_with("1 of 1 case passed")));
    verdict();
    let mut times = Vec::new();
    for save in (round..SAVES).step_by(3) {
        sleep(Duration::from_millis(100 + 50 * save));
        let began = Instant::now();
        write(&root.join("src/bin/p.rs"), &TYPICAL.replace("EDIT", &format!("-{save}")));
        verdict();
        times.push(began.elapsed().as_secs_f64());
    }
    watch.kill().and_then(|()| watch.wait()).unwrap();
    times
}
