//! Timing, peak memory, and the floor that no harness can beat.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;
use std::time::Instant;

/// Median seconds for each piece of work. They take turns, so that a change in the machine's
/// speed touches all of them alike. A first round warms the caches and is not counted.
pub fn race<const N: usize>(rounds: usize, work: [&dyn Fn(); N]) -> [f64; N] {
    let mut times = [(); N].map(|()| Vec::new());
    for _ in 0..=rounds {
        for (work, times) in work.iter().zip(&mut times) {
            let start = Instant::now();
            work();
            times.push(start.elapsed().as_secs_f64());
        }
    }
    times.map(|times| median(times[1..].to_vec()))
}

pub fn median(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

/// Runs a command that must end with this status: a fast failure is no result.
pub fn expect(status: i32, command: &mut Command) {
    let ended = command.stdout(Stdio::null()).stderr(Stdio::null()).status();
    assert_eq!(ended.ok().and_then(|ended| ended.code()), Some(status), "{command:?}");
}

pub fn run(command: &mut Command) {
    expect(0, command);
}

/// Peak resident MiB of a command or any process under it, by GNU time.
pub fn peak(command: &Command) -> f64 {
    let mut time = Command::new("/usr/bin/time");
    time.args(["-f", "%M"]).arg(command.get_program()).args(command.get_args());
    time.envs(command.get_envs().filter_map(|(name, value)| Some((name, value?))));
    time.current_dir(command.get_current_dir().unwrap_or(Path::new("."))).stdout(Stdio::null());
    let stderr = time.output().expect("GNU time is installed").stderr;
    let kib =
        String::from_utf8_lossy(&stderr).lines().last().and_then(|kib| kib.parse::<f64>().ok());
    kib.expect("GNU time prints a number") / 1024.0
}

/// Spawns each program on its input, two at a time, and compares with the answer if there is one.
pub fn bare_loop(runs: &[(&Path, PathBuf, Option<PathBuf>)]) {
    let next = AtomicUsize::new(0);
    let worker = || {
        while let Some((program, input, answer)) = runs.get(next.fetch_add(1, Relaxed)) {
            let mut command = Command::new(program);
            command.stdin(File::open(input).unwrap()).stderr(Stdio::inherit());
            let output = command.output().unwrap();
            assert!(output.status.success());
            assert!(answer.as_ref().is_none_or(|path| fs::read(path).unwrap() == output.stdout));
        }
    };
    thread::scope(|scope| {
        scope.spawn(worker);
        worker();
    });
}
