//! What passes between a run and the code for its operating system.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs::File;
use std::io::{self, PipeReader, PipeWriter};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::command::CommandLine;
use super::limits::{Status, Usage};

/// How often a running program is looked at.
pub(crate) const TICK: Duration = Duration::from_millis(10);

/// What the OS needs to start a program.
#[derive(Serialize, Deserialize)]
pub struct Launch {
    pub command: CommandLine,
    /// Variables to set, or with `None` to remove.
    pub env: BTreeMap<String, Option<OsString>>,
    pub folder: Option<OsString>,
    pub stack: u64,
    /// It joins our process group, so that it may read the terminal.
    pub is_foreground: bool,
    /// Somebody will read its memory, which is then worth a slower start.
    pub is_memory_shown: bool,
}

/// A program's stdin.
pub enum Input {
    Empty,
    File(File),
    Pipe(PipeReader),
    Inherit,
}

/// Where a program's stdout goes.
pub enum Stdout {
    /// To us, as [`Event::Stdout`].
    Captured,
    Pipe(PipeWriter),
    /// To our own stdout, and its stderr to ours.
    Inherit,
}

/// What a running program did next.
pub enum Event<'a> {
    Stdout(&'a [u8]),
    Stderr(&'a [u8]),
    /// Nothing, for one tick.
    Quiet,
    Ended(Status, Usage),
}

/// A glance at a running program and its descendants.
#[derive(Default)]
pub struct Sample {
    pub cpu: Duration,
    /// The peak of the largest process.
    pub memory: u64,
    /// What the processes hold now. A page that they share counts for each.
    pub resident: u64,
    /// Some thread is running, or waiting for a core or a disk.
    pub is_busy: bool,
}

/// Why a program could not start, with the likely remedy.
pub fn explain_spawn_error(error: io::Error) -> String {
    match error.kind() {
        io::ErrorKind::NotFound => "no such program; a file in this folder needs `./`".into(),
        io::ErrorKind::PermissionDenied => "not executable; name its interpreter too".into(),
        _ => error.to_string(),
    }
}
