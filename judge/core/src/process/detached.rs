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
    let mut child = apart(&mut command).spawn().context("cannot run it")?;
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

/// Puts a command out of the reach of our terminal's signals: Ctrl-C, and the hang-up as it closes.
pub(super) fn apart(command: &mut Command) -> &mut Command {
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(command, 0);
    command
}
