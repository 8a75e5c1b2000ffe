//! One run of one program, from its start to the end of all that it started.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::io::{PipeWriter, Write};
use std::path::Path;
use std::sync::Mutex;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use anyhow::{Context, Result};

use super::command::CommandLine;
use super::launch::{Event, Input, Launch, Stdout};
use super::limits::{Exit, Limits};
use super::stderr::{STDERR_CAP, extend_excerpt};
use super::watchdog::Watchdog;
use super::{Cancel, os};

/// Where a run's stdout goes.
pub enum Output<'a> {
    /// Receives stdout as it comes, up to the output limit. It must not block.
    Sink(&'a mut dyn Write),
    Pipe(PipeWriter),
    /// Our own stdout and stderr, for a run that a person watches.
    Inherit,
}

/// Lets other threads look at a run, and stop it.
#[derive(Default)]
pub struct Control {
    probe: Mutex<Option<os::Probe>>,
    has_ended: AtomicBool,
    must_stop: AtomicBool,
}

impl Control {
    pub(crate) fn stop(&self) {
        self.must_stop.store(true, Relaxed);
    }

    pub(crate) fn has_ended(&self) -> bool {
        self.has_ended.load(Relaxed)
    }

    /// Whether the program is starting, running or waiting for a core.
    pub(crate) fn is_busy(&self) -> bool {
        let probe = self.probe.lock().unwrap().clone();
        !self.has_ended() && probe.is_none_or(|probe| probe.sample().is_busy)
    }
}

/// One run of a program, ready to start.
pub struct Run<'a> {
    launch: Launch,
    limits: Limits,
    cancel: Cancel,
    control: Option<&'a Control>,
    is_kept_waiting: Option<&'a (dyn Fn() -> bool + Sync)>,
    output_file: Option<&'a Path>,
    stderr: Option<&'a mut (dyn Write + Send + 'static)>,
}

impl<'a> Run<'a> {
    pub(crate) fn new(command: CommandLine, limits: Limits) -> Self {
        let env = BTreeMap::new();
        let launch = Launch {
            command,
            env,
            folder: None,
            stack: limits.stack,
            is_foreground: false,
            is_memory_shown: false,
        };
        Self {
            launch,
            limits,
            cancel: Cancel::default(),
            control: None,
            is_kept_waiting: None,
            output_file: None,
            stderr: None,
        }
    }

    /// Sets a variable, or removes it.
    pub fn env(mut self, name: &str, value: Option<OsString>) -> Self {
        self.launch.env.insert(name.to_owned(), value);
        self
    }

    /// Has its memory measured exactly. Otherwise that may read as up to 8 MiB, however little it is.
    pub(crate) fn shows_memory(mut self, is_shown: bool) -> Self {
        self.launch.is_memory_shown = is_shown;
        self
    }

    /// Sets the working folder.
    pub(crate) fn folder(mut self, folder: &Path) -> Self {
        self.launch.folder = Some(folder.into());
        self
    }

    /// Holds a file that the program writes to the output limit, like stdout.
    pub(crate) fn output_file(mut self, path: &'a Path) -> Self {
        self.output_file = Some(path);
        self
    }

    /// Passes on stderr as it comes, up to [`STDERR_CAP`].
    pub(crate) fn stderr(mut self, sink: &'a mut (dyn Write + Send + 'static)) -> Self {
        self.stderr = Some(sink);
        self
    }

    /// Without this, only Ctrl-C ends it early.
    pub fn cancelled_by(mut self, cancel: &Cancel) -> Self {
        self.cancel = cancel.clone();
        self
    }

    /// Lets other threads follow the run through this.
    pub(crate) fn control(mut self, control: &'a Control) -> Self {
        self.control = Some(control);
        self
    }

    /// Sleep does not count against the program while this says that a partner keeps it waiting.
    pub(crate) fn waits_for(mut self, is_kept_waiting: &'a (dyn Fn() -> bool + Sync)) -> Self {
        self.is_kept_waiting = Some(is_kept_waiting);
        self
    }

    /// Runs the program to its end, and ends whatever it started. An `Err` is our failure, never
    /// the program's.
    pub(crate) fn finish(mut self, input: Input, output: Output) -> Result<Exit> {
        let control = self.control;
        let exit = self.start_and_watch(input, output);
        if let Some(control) = control {
            control.has_ended.store(true, Relaxed);
        }
        exit
    }

    fn start_and_watch(&mut self, input: Input, output: Output) -> Result<Exit> {
        self.cancel.check()?;
        let (sink, stdout) = match output {
            Output::Sink(sink) => (Some(sink), Stdout::Captured),
            Output::Pipe(pipe) => (None, Stdout::Pipe(pipe)),
            Output::Inherit => (None, Stdout::Inherit),
        };
        self.launch.is_foreground = matches!(stdout, Stdout::Inherit);
        let program = self.launch.command.words[0].clone();
        let context = || format!("cannot run `{}`", program.display());
        let child = os::Child::spawn(&self.launch, input, stdout).with_context(context)?;
        if let Some(control) = self.control {
            *control.probe.lock().unwrap() = Some(child.probe());
        }
        let exit = self.watch(child, sink).with_context(context)?;
        self.cancel.check()?;
        Ok(exit)
    }

    fn watch(&mut self, mut child: os::Child, mut sink: Option<&mut dyn Write>) -> Result<Exit> {
        let mut watchdog =
            Watchdog::new(self.limits, child.probe(), self.is_kept_waiting, self.output_file);
        let mut stderr = Vec::new();
        let mut stderr_room = STDERR_CAP as usize;
        loop {
            match child.next()? {
                Event::Stdout(bytes) => {
                    if let Some(sink) = &mut sink {
                        let allowed = watchdog.count_output(bytes);
                        sink.write_all(allowed).context("cannot keep its output")?;
                    }
                }
                Event::Stderr(bytes) => {
                    if self.limits.counts_stderr {
                        watchdog.count_output(bytes);
                    }
                    extend_excerpt(&mut stderr, bytes);
                    if let Some(sink) = &mut self.stderr {
                        let allowed = &bytes[..bytes.len().min(stderr_room)];
                        stderr_room -= allowed.len();
                        sink.write_all(allowed).context("cannot keep its stderr")?;
                    }
                }
                Event::Quiet => {}
                Event::Ended(status, usage) => {
                    let (exceeded, usage) = watchdog.conclude(usage);
                    return Ok(Exit { status, exceeded, usage, stderr });
                }
            }
            let is_stopped = self.control.is_some_and(|control| control.must_stop.load(Relaxed));
            if watchdog.must_stop() || is_stopped || self.cancel.check().is_err() {
                child.kill()?;
            }
        }
    }
}
