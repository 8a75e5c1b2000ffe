//! One test for each `testdata/*/*.in`, found at run time, and for each check of `judge verify`.
//! `cargo judge` does the work, so that the harness is built only once.

use std::env;
use std::process::{Command, ExitCode};

fn main() -> ExitCode {
    let mut suite = Command::new(env!("CARGO"));
    suite.args(["judge", "suite"]).args(env::args_os().skip(1));
    if suite.status().expect("cargo built this test, so it can be run").success() {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    }
}
