//! What the tests of the three solutions share.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{self, Stdio};
use std::{env, fs};

use assert_cmd::Command;
use assert_cmd::assert::{Assert, OutputAssertExt};
use predicates::prelude::*;
use predicates::str::{contains, starts_with};
use proptest::test_runner::{Config, RngSeed};

/// A program, free of the variables that change what the solutions do.
pub fn command(program: impl AsRef<Path>) -> Command {
    Command::from_std(std_command(program.as_ref()))
}

fn std_command(program: &Path) -> process::Command {
    let mut command = process::Command::new(program);
    command.env_remove("JUDGE_SEED").env_remove("OUTPUT_PATH");
    command
}

pub fn run(program: impl AsRef<Path>, input: impl Into<Vec<u8>>) -> Assert {
    command(program).write_stdin(input).assert()
}

/// The output of a run that must succeed in silence.
#[track_caller]
pub fn output(run: Assert) -> String {
    String::from_utf8(run.success().stderr("").get_output().stdout.clone()).unwrap()
}

/// A refusal is exit status 1 (a panic is 101) and one line that gives the reason.
#[track_caller]
pub fn assert_refused(run: Assert, reason: &str) {
    let one_line = predicate::function(|text: &str| text.lines().count() == 1);
    run.code(1).stderr(one_line.and(contains(reason)));
}

#[track_caller]
pub fn assert_answered_or_refused(run: Assert) {
    if !run.get_output().status.success() {
        assert_refused(run.stderr(starts_with("error: ")), "");
    }
}

/// Runs a program whose output nobody reads. That output must be more than a pipe can hold, because
/// a process that another test is starting may keep the pipe open for a moment.
pub fn run_with_closed_stdout(program: &str, input: &str) -> Assert {
    let mut command = std_command(program.as_ref());
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    drop(child.stdout.take());
    // A program that streams may give up before it has read everything.
    let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
    child.wait_with_output().unwrap().assert()
}

/// Builds a file under `problems/`, unless the same source has been built before.
pub fn helper(source: &str) -> PathBuf {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("problems").join(source);
    let mut hasher = DefaultHasher::new();
    fs::read(&source).unwrap().hash(&mut hasher);
    let name = format!("helper-{:016x}{}", hasher.finish(), env::consts::EXE_SUFFIX);
    let cache = Path::new(env!("CARGO_TARGET_TMPDIR"));
    let program = cache.join(&name);
    if !program.exists() {
        // Built aside and linked into place, so that no other test runs half a file.
        let scratch = tempfile::tempdir_in(cache).unwrap();
        let built = scratch.path().join(&name);
        let mut rustc = Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()));
        rustc.args(["--edition=2021", "-O", "-Coverflow-checks", "-o"]).args([&built, &source]);
        rustc.assert().success();
        let linked = fs::hard_link(built, &program);
        assert!(program.exists(), "cannot cache {source:?}: {linked:?}");
    }
    program
}

/// The same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
