//! Starts a program in a job, and reads its output.

use std::io::{self, Read};
use std::os::windows::io::{AsHandle, AsRawHandle, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::process::{Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use windows_sys::Win32::System::Threading::{
    CREATE_NEW_PROCESS_GROUP, CREATE_SUSPENDED, WaitForSingleObject,
};

use super::job::{JobObject, peak_memory, resident_memory, resume};
use crate::process::launch::{Event, Input, Launch, Sample, Stdout, TICK, explain_spawn_error};
use crate::process::limits::{Status, Usage};

/// Windows counts CPU time in steps of 16 ms, so a busy program shows progress within this time.
const LATELY: Duration = Duration::from_millis(40);

/// Looks at a running program and all that it started.
#[derive(Clone)]
pub struct Probe(Arc<Family>);

struct Family {
    job: JobObject,
    process: OwnedHandle,
    last_progress: Mutex<LastProgress>,
}

impl Probe {
    pub fn sample(&self) -> Sample {
        let Family { job, process, last_progress } = &*self.0;
        let cpu = job.cpu().unwrap_or_default();
        let mut last_progress = last_progress.lock().unwrap();
        if cpu > last_progress.cpu {
            *last_progress = LastProgress { cpu, at: Instant::now() };
        }
        let members = job.members().map(|member| peak_memory(&member));
        Sample {
            cpu,
            memory: members.fold(peak_memory(process), u64::max),
            resident: self.joint_memory(),
            // Windows does not cheaply tell who waits for a core; having run lately is close.
            is_busy: last_progress.at.elapsed() < LATELY,
        }
    }

    /// What the family holds now. Windows has no fork, so its members share little.
    pub fn joint_memory(&self) -> u64 {
        self.0.job.members().map(|member| resident_memory(&member)).sum()
    }

    pub fn stack_size(&self) -> u64 {
        0
    }
}

/// Some of a program's output.
enum Chunk {
    Stdout(Vec<u8>),
    Stderr(Vec<u8>),
}

/// The CPU time when it last grew, and when that was.
struct LastProgress {
    cpu: Duration,
    at: Instant,
}

/// A running program. Dropping it kills the program.
pub struct Child {
    process: std::process::Child,
    probe: Probe,
    start: Instant,
    /// Anonymous pipes cannot be polled here, so threads read them.
    output: Receiver<Chunk>,
    chunk: Vec<u8>,
}

impl Drop for Child {
    fn drop(&mut self) {
        let _ = self.kill();
    }
}

impl Child {
    pub fn spawn(launch: &Launch, input: Input, stdout: Stdout) -> Result<Self> {
        let job = JobObject::new()?;
        let stdin = match input {
            Input::Empty => Stdio::null(),
            Input::File(file) => file.into(),
            Input::Pipe(pipe) => pipe.into(),
            Input::Inherit => Stdio::inherit(),
        };
        let (stdout, stderr) = match stdout {
            Stdout::Captured => (Stdio::piped(), Stdio::piped()),
            Stdout::Pipe(pipe) => (pipe.into(), Stdio::piped()),
            Stdout::Inherit => (Stdio::inherit(), Stdio::inherit()),
        };
        let group = if launch.is_foreground { 0 } else { CREATE_NEW_PROCESS_GROUP };
        let mut process = command(launch)
            .stdin(stdin)
            .stdout(stdout)
            .stderr(stderr)
            // Suspended, it cannot start anything before it is in the job.
            .creation_flags(CREATE_SUSPENDED | group)
            .spawn()
            .map_err(|error| anyhow!(explain_spawn_error(error)))?;
        if let Err(error) = job.assign(&process).and_then(|()| resume(process.id())) {
            process.kill()?;
            return Err(error.into());
        }
        let (sender, output) = sync_channel(4);
        forward(process.stdout.take(), Chunk::Stdout, sender.clone());
        forward(process.stderr.take(), Chunk::Stderr, sender);
        let start = Instant::now();
        let family = Family {
            job,
            process: process.as_handle().try_clone_to_owned()?,
            last_progress: Mutex::new(LastProgress { cpu: Duration::ZERO, at: start }),
        };
        Ok(Self { process, probe: Probe(Arc::new(family)), start, output, chunk: Vec::new() })
    }

    /// Waits for up to one tick for the program to do something.
    pub fn next(&mut self) -> Result<Event<'_>> {
        let status = self.process.try_wait()?;
        if status.is_some() {
            // Whatever it left behind may hold the pipes open.
            self.kill()?;
        }
        match (self.output.recv_timeout(TICK), status) {
            (Ok(Chunk::Stdout(bytes)), _) => {
                self.chunk = bytes;
                Ok(Event::Stdout(&self.chunk))
            }
            (Ok(Chunk::Stderr(bytes)), _) => {
                self.chunk = bytes;
                Ok(Event::Stderr(&self.chunk))
            }
            (Err(RecvTimeoutError::Timeout), _) => Ok(Event::Quiet),
            (Err(RecvTimeoutError::Disconnected), None) => {
                let milliseconds = TICK.as_millis() as u32;
                // SAFETY: the handle is open while `process` lives.
                unsafe { WaitForSingleObject(self.process.as_raw_handle(), milliseconds) };
                Ok(Event::Quiet)
            }
            (Err(RecvTimeoutError::Disconnected), Some(status)) => {
                let usage = Usage {
                    cpu: self.probe.0.job.cpu()?,
                    memory: self.probe.sample().memory,
                    wall: self.start.elapsed(),
                    ..Usage::default()
                };
                Ok(Event::Ended(describe(status.code().unwrap_or(-1)), usage))
            }
        }
    }

    pub fn kill(&mut self) -> io::Result<()> {
        self.probe.0.job.terminate()
    }

    pub fn probe(&self) -> Probe {
        self.probe.clone()
    }
}

fn command(launch: &Launch) -> Command {
    let mut command = Command::new(&launch.command.words[0]);
    command.args(&launch.command.words[1..]);
    for (name, value) in &launch.env {
        match value {
            Some(value) => command.env(name, value),
            None => command.env_remove(name),
        };
    }
    if let Some(folder) = &launch.folder {
        command.current_dir(folder);
    }
    command
}

fn forward(
    pipe: Option<impl Read + Send + 'static>,
    chunk: fn(Vec<u8>) -> Chunk,
    sender: SyncSender<Chunk>,
) {
    let Some(mut pipe) = pipe else { return };
    thread::spawn(move || {
        let mut buffer = vec![0; 64 << 10];
        while let Ok(length @ 1..) = pipe.read(&mut buffer) {
            if sender.send(chunk(buffer[..length].to_vec())).is_err() {
                break;
            }
        }
    });
}

fn describe(code: i32) -> Status {
    match code as u32 {
        0xC000_0005 => Status::Crashed("an access violation".into()),
        0xC000_0094 => Status::Crashed("a division by zero".into()),
        0xC000_00FD => Status::Crashed("a stack overflow".into()),
        0xC000_0409 => Status::Crashed("an abort".into()),
        exception @ 0xC000_0000..=0xCFFF_FFFF => {
            Status::Crashed(format!("exception {exception:#x}"))
        }
        _ => Status::Code(code),
    }
}
