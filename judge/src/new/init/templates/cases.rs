//! One test for each case in `testdata/`. The installed `judge` does the work.

use std::env;
use std::process::{self, Command};

fn main() {
    match Command::new("judge").arg("suite").args(env::args_os().skip(1)).status() {
        Ok(status) => process::exit(status.code().unwrap_or(2)),
        Err(error) => {
            eprintln!("error: cannot run `judge`: {}; install it, and put it on PATH", error);
            process::exit(2)
        }
    }
}
