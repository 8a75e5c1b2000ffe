//! Makes an ordinary interactor of a program that insists on starting the solution itself.
//!
//! # Theory of operation
//!
//! ```text
//! harness ─ starts ─▶ adapter ─ becomes ─▶ tester ─ starts ─▶ stand-in
//! harness ─ starts ─▶ solution ◀─────────── pipes ──────────▶ stand-in
//! ```
//!
//! The adapter and the stand-in are our own executable. The adapter is started as any interactor
//! is, with the solution's pipes for its stdin and stdout. It hands those down through the tester
//! to the stand-in, which copies bytes between them and the tester's.
//!
//! So the solution is our child and not the tester's. Its time, memory, exit status and stderr are
//! its own, and nothing that it writes can pass for the tester's word.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;
use std::process::{self, Command};
use std::{env, thread};

use anyhow::{Context, Result};

use super::command::CommandLine;
use super::os;

const ADAPTER: &str = "--internal-adapter";
const STAND_IN: &str = "--internal-stand-in";

/// An interactor that runs `tester SOLUTION < input > output`.
pub(crate) fn adapt(tester: CommandLine, input: &Path, output: &Path) -> Result<CommandLine> {
    let own = env::current_exe().context("cannot find our own executable")?;
    Ok(CommandLine::new(own).with([ADAPTER]).with([input, output]).with(tester.words))
}

/// Must come early in `main`: an adapter or a stand-in never returns from here.
pub fn serve_if_asked() {
    let arguments: Vec<OsString> = env::args_os().skip(1).collect();
    let served = match &arguments[..] {
        [flag, input, output, tester, rest @ ..] if flag == ADAPTER => {
            become_tester(Command::new(tester).args(rest), input.as_ref(), output.as_ref())
        }
        [flag, ticket] if flag == STAND_IN => relay(&ticket.to_string_lossy()),
        _ => return,
    };
    if let Err(error) = &served {
        eprintln!("cannot join the tester to the solution: {error}");
    }
    // A tester may reject a solution with the status 1.
    process::exit(if served.is_err() { 2 } else { 0 });
}

fn become_tester(tester: &mut Command, input: &Path, output: &Path) -> io::Result<()> {
    let ticket = os::hand_down_stdio()?;
    tester.arg(env::current_exe()?).args([STAND_IN, &ticket]);
    Err(os::exec(tester.stdin(File::open(input)?).stdout(File::create(output)?)))
}

/// Ends when the solution's output does.
fn relay(ticket: &str) -> io::Result<()> {
    let [queries, replies] = os::claim_stdio(ticket)?;
    thread::spawn(|| forward(io::stdin(), replies));
    forward(queries, io::stdout());
    Ok(())
}

/// Passes on each piece as it comes. If nobody reads any more, the writer is still not kept waiting.
fn forward(mut from: impl Read, mut to: impl Write) {
    let mut buffer = [0; 16 << 10];
    while let Ok(length @ 1..) = from.read(&mut buffer) {
        let _ = to.write_all(&buffer[..length]).and_then(|()| to.flush());
    }
}
