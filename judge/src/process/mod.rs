//! Runs one program under limits and measures it. All OS code and all `unsafe` live here.
//!
//! This is not a sandbox: it guards against mistakes, not against malice.

pub mod clipboard;
pub mod interrupt;
mod watchdog;

#[cfg_attr(unix, path = "unix/mod.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod os;

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs::File;
use std::io::{self, PipeReader, PipeWriter, Write};
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

pub use os::{CARGO_FLAGS, END_OF_INPUT, PYTHON, shut_down, start_up};
pub use watchdog::Link;
use watchdog::Watchdog;

/// How much of the end of stderr is kept.
const STDERR_TAIL: usize = 16 << 10;

/// An executable and its arguments, run without a shell.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Program {
    pub words: Vec<OsString>,
}

impl Program {
    pub fn new(executable: impl Into<OsString>) -> Self {
        Self { words: vec![executable.into()] }
    }

    /// Splits a command into words as a shell would.
    pub fn parse(command: &str) -> Result<Self> {
        // Where a backslash separates folders, it escapes nothing.
        let words = shell_words::split(&command.replace(std::path::MAIN_SEPARATOR, "/"))?;
        let (executable, args) = words.split_first().context("it is empty; name a program")?;
        Ok(Self::new(executable).with(args))
    }

    pub fn with(mut self, args: impl IntoIterator<Item: Into<OsString>>) -> Self {
        self.words.extend(args.into_iter().map(Into::into));
        self
    }

    /// The same program for another working folder: words that name files become absolute.
    fn anchored(mut self) -> Self {
        for (index, word) in self.words.iter_mut().enumerate() {
            let path = Path::new(word);
            let found_on_path = index == 0 && path.components().count() == 1;
            if !found_on_path && path.is_file() {
                *word = std::path::absolute(path).map_or(word.clone(), Into::into);
            }
        }
        self
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub cpu: Duration,
    /// The wall backstop. Only time spent asleep counts, so a loaded machine cannot trip it.
    pub idle: Duration,
    pub memory: u64,
    pub stack: u64,
    pub output: u64,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Usage {
    pub cpu: Duration,
    pub wall: Duration,
    /// Peak resident bytes.
    pub memory: u64,
}

impl Usage {
    pub fn max(self, other: Self) -> Self {
        Self {
            cpu: self.cpu.max(other.cpu),
            wall: self.wall.max(other.wall),
            memory: self.memory.max(other.memory),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Status {
    Code(i32),
    /// Ended by a signal or a Windows exception, which this names.
    Crashed(String),
}

/// A limit that a program broke.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Breach {
    Cpu(Duration),
    Idle(Duration),
    Memory { limit: u64, on_stack: bool },
    Output(u64),
}

/// How a run ended.
#[derive(Clone, Debug)]
pub struct Exit {
    /// Means nothing after a breach: we probably killed the program.
    pub status: Status,
    pub breach: Option<Breach>,
    pub usage: Usage,
    pub stderr: Vec<u8>,
}

impl Exit {
    /// The exit status of a program that ended by itself within its limits.
    pub fn code(&self) -> Option<i32> {
        match self.status {
            Status::Code(code) if self.breach.is_none() => Some(code),
            _ => None,
        }
    }

    pub fn succeeded(&self) -> bool {
        self.code() == Some(0)
    }
}

pub enum Input {
    Empty,
    File(File),
    Pipe(PipeReader),
}

pub enum Output<'a> {
    /// Receives stdout as it comes, up to the output limit. It must not block.
    Sink(&'a mut dyn Write),
    Pipe(PipeWriter),
}

/// One run of a program, ready to start.
pub struct Run<'a> {
    launch: Launch,
    limits: Limits,
    link: Option<&'a Link>,
    output_file: Option<&'a Path>,
}

impl<'a> Run<'a> {
    pub fn new(program: Program, limits: Limits) -> Self {
        let launch = Launch { program, env: BTreeMap::new(), folder: None, stack: limits.stack };
        Self { launch, limits, link: None, output_file: None }
            // A backtrace takes a panic from 2 MB to 37 MB.
            .env("RUST_BACKTRACE", None)
            // The stack limit reaches only the main thread.
            .env("RUST_MIN_STACK", Some(limits.stack.to_string().into()))
    }

    /// Sets a variable, or removes it.
    pub fn env(mut self, name: &str, value: Option<OsString>) -> Self {
        self.launch.env.insert(name.to_owned(), value);
        self
    }

    pub fn folder(mut self, folder: &Path) -> Self {
        self.launch.program = self.launch.program.anchored();
        self.launch.folder = Some(folder.into());
        self
    }

    /// Holds a file that the program writes to the output limit, like stdout.
    pub fn output_file(mut self, path: &'a Path) -> Self {
        self.output_file = Some(path);
        self
    }

    pub fn link(mut self, link: &'a Link) -> Self {
        self.link = Some(link);
        self
    }

    /// Runs the program to its end, and ends whatever it started. An `Err` is our failure, never
    /// the program's.
    pub fn finish(self, input: Input, output: Output) -> Result<Exit> {
        interrupt::check()?;
        let (mut sink, pipe) = match output {
            Output::Sink(sink) => (Some(sink), None),
            Output::Pipe(pipe) => (None, Some(pipe)),
        };
        let name = self.launch.program.words[0].display();
        let mut child = os::Child::spawn(&self.launch, input, pipe)
            .with_context(|| format!("cannot start `{name}`"))?;
        let mut watchdog = Watchdog::new(self.limits, self.link, self.output_file);
        let mut stderr = Vec::new();
        loop {
            match child.next().with_context(|| format!("cannot run `{name}`"))? {
                Event::Stdout(bytes) => {
                    if let Some(sink) = &mut sink {
                        sink.write_all(watchdog.admit(bytes)).context("cannot keep the output")?;
                    }
                }
                Event::Stderr(bytes) => keep_tail(&mut stderr, bytes),
                Event::Quiet => {}
                Event::Ended(status, usage) => {
                    interrupt::check()?;
                    let (breach, usage) = watchdog.conclude(usage);
                    return Ok(Exit { status, breach, usage, stderr });
                }
            }
            if watchdog.must_stop(&child) || interrupt::check().is_err() {
                child.kill()?;
            }
        }
    }
}

fn keep_tail(tail: &mut Vec<u8>, bytes: &[u8]) {
    tail.extend_from_slice(bytes);
    if tail.len() > 2 * STDERR_TAIL {
        let cut = tail.len() - STDERR_TAIL;
        // A panic's message can be any length, and its start is what matters.
        let panic = memchr::memmem::find(&tail[..cut], b" panicked at ");
        let start = panic.map_or(Vec::new(), |at| [&tail[at..at + 512], b"\n"].concat());
        tail.splice(..cut, start);
    }
}

/// What the OS needs to start a program.
#[derive(Serialize, Deserialize)]
struct Launch {
    program: Program,
    env: BTreeMap<String, Option<OsString>>,
    folder: Option<OsString>,
    stack: u64,
}

/// What a running program did next.
enum Event<'a> {
    Stdout(&'a [u8]),
    Stderr(&'a [u8]),
    /// Nothing, for one tick of the watchdog.
    Quiet,
    Ended(Status, Usage),
}

/// A glance at a running program and its descendants.
#[derive(Default)]
struct Sample {
    cpu: Duration,
    memory: u64,
    /// Some thread is running, or waiting for a core.
    runnable: bool,
}

fn explain_spawn_error(error: io::Error) -> String {
    match error.kind() {
        io::ErrorKind::NotFound => "no such program; a file in this folder needs `./`".into(),
        io::ErrorKind::PermissionDenied => "not executable; name its interpreter too".into(),
        _ => error.to_string(),
    }
}
