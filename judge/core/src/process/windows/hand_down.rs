//! Hands our stdin and stdout to a grandchild, through a program that knows nothing of them.
//!
//! We inherited these handles, so each descendant inherits them too, under the same numbers.

use std::fs::File;
use std::io;
use std::os::windows::io::{AsRawHandle, FromRawHandle, RawHandle};
use std::process::{self, Command};

/// Returns the ticket with which a descendant may claim them.
pub fn hand_down_stdio() -> io::Result<String> {
    let [stdin, stdout] = [io::stdin().as_raw_handle(), io::stdout().as_raw_handle()];
    Ok(format!("{},{}", stdin as usize, stdout as usize))
}

pub fn claim_stdio(ticket: &str) -> io::Result<[File; 2]> {
    let claim = |number: &str| -> io::Result<File> {
        let handle = number.parse::<usize>().map_err(io::Error::other)?;
        // SAFETY: we inherited this handle, and nothing else in this process owns it.
        Ok(unsafe { File::from_raw_handle(handle as RawHandle) })
    };
    let (stdin, stdout) = ticket.split_once(',').unwrap_or_default();
    Ok([claim(stdin)?, claim(stdout)?])
}

/// Runs another program, and exits as it does. It returns only if that cannot be started.
pub fn exec(command: &mut Command) -> io::Error {
    match command.status() {
        Ok(status) => process::exit(status.code().unwrap_or(1)),
        Err(error) => error,
    }
}
