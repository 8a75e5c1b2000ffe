//! `checker INPUT OUTPUT ANSWER` exits with 0 if the output is right, and with 1 if it is wrong.
//!
//! This example accepts the answer's tokens in any order. Edit `check` to fit the problem.

use std::{env, fs, process};

/// Says why the output is wrong, if it is. A panic here is the checker's fault, and gives ERR.
fn check(_input: &str, output: &str, answer: &str) -> Result<(), String> {
    let mut got: Vec<&str> = output.split_whitespace().collect();
    let mut expected: Vec<&str> = answer.split_whitespace().collect();
    got.sort_unstable();
    expected.sort_unstable();
    if got != expected {
        return Err("these are not the answer's tokens, in any order".to_owned());
    }
    Ok(())
}

fn main() {
    let read = |at| {
        let bytes = fs::read(env::args_os().nth(at).unwrap()).unwrap();
        String::from_utf8_lossy(&bytes).into_owned()
    };
    if let Err(reason) = check(&read(1), &read(2), &read(3)) {
        eprintln!("{reason}");
        process::exit(1);
    }
}
