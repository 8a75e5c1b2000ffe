//! Starts a program that has a window of its own, such as a browser or an editor.

use std::process::{Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};

use super::command::CommandLine;
use super::launch::TICK;

/// A program that is still running after this long has started well.
const PATIENCE: Duration = Duration::from_secs(1);

/// Fails if the program cannot be run, or fails at once. It gets no shell, and not our terminal.
pub fn start(program: &CommandLine) -> Result<()> {
    let mut command = Command::new(&program.words[0]);
    command
        .args(&program.words[1..])
        .stdin(Stdio::null())
        .stdout(Stdio::null())
        .stderr(Stdio::null());
    // Ctrl-C in our terminal must not reach it.
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    let mut child = command.spawn().context("cannot run it")?;
    let began = Instant::now();
    while began.elapsed() < PATIENCE {
        match child.try_wait()? {
            Some(status) if status.success() => break,
            Some(status) => bail!("{status}"),
            None => thread::sleep(TICK),
        }
    }
    Ok(())
}
