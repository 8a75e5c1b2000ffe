//! The harness's side of a run: sends a program to a launcher, and reads what comes back.

use std::fs::File;
use std::io::{self, PipeReader, PipeWriter, Read};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};
use std::sync::Mutex;

use anyhow::{Result, anyhow};
use rustix::event::{PollFd, PollFlags, Timespec, poll};

use super::probe::Probe;
use super::wire::{self, Order, Report};
use super::{launcher, system};
use crate::process::launch::{Event, Input, Launch, Stdout, TICK};

/// Launchers with nothing to do. There are as many as programs have run at once.
static IDLE: Mutex<Vec<Launcher>> = Mutex::new(Vec::new());

/// Ends the idle launchers.
pub fn shut_down() {
    IDLE.lock().unwrap().clear();
}

struct Launcher {
    process: std::process::Child,
    socket: UnixStream,
    buffer: Vec<u8>,
}

impl Launcher {
    fn start() -> io::Result<Self> {
        let (socket, theirs) = UnixStream::pair()?;
        let process = Command::new(system::own_executable()?)
            .arg0("judge")
            .arg(launcher::FLAG)
            .stdin(OwnedFd::from(theirs))
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            // Outside our group it survives Ctrl-C for long enough to clean up.
            .process_group(0)
            .spawn()?;
        Ok(Self { process, socket, buffer: vec![0; 64 << 10] })
    }
}

impl Drop for Launcher {
    fn drop(&mut self) {
        let _ = self.socket.shutdown(std::net::Shutdown::Both);
        let _ = self.process.wait();
    }
}

/// Both ends of a pipe. Holding the write end spares us a wake-up when the program closes its own:
/// a run ends when the process exits, not when its pipes close.
struct Pipe {
    reader: PipeReader,
    writer: PipeWriter,
}

impl Pipe {
    fn new() -> io::Result<Self> {
        let (reader, writer) = io::pipe()?;
        Ok(Self { reader, writer })
    }
}

/// Which sources have something to read.
#[derive(Default)]
struct Ready {
    launcher: bool,
    stdout: bool,
    stderr: bool,
}

/// A running program. Dropping it kills the program.
pub struct Child {
    /// `None` once the program has ended.
    launcher: Option<Launcher>,
    stdout: Pipe,
    stderr: Pipe,
    killed: bool,
}

impl Child {
    pub fn spawn(launch: &Launch, input: Input, stdout: Stdout) -> Result<Self> {
        let idle = IDLE.lock().unwrap().pop();
        let launcher = idle.map_or_else(Launcher::start, Ok)?;
        let stdout_pipe = Pipe::new()?;
        let stderr_pipe = Pipe::new()?;
        let stdin: OwnedFd = match input {
            Input::Empty => File::open("/dev/null")?.into(),
            Input::File(file) => file.into(),
            Input::Pipe(pipe) => pipe.into(),
            Input::Inherit => io::stdin().as_fd().try_clone_to_owned()?,
        };
        let (our_stdout, our_stderr) = (io::stdout(), io::stderr());
        let stdio = match &stdout {
            Stdout::Captured => {
                [stdin.as_fd(), stdout_pipe.writer.as_fd(), stderr_pipe.writer.as_fd()]
            }
            Stdout::Pipe(pipe) => [stdin.as_fd(), pipe.as_fd(), stderr_pipe.writer.as_fd()],
            Stdout::Inherit => [stdin.as_fd(), our_stdout.as_fd(), our_stderr.as_fd()],
        };
        wire::send(&launcher.socket, &Order::Run(launch), &stdio)?;
        Ok(Self {
            launcher: Some(launcher),
            stdout: stdout_pipe,
            stderr: stderr_pipe,
            killed: false,
        })
    }

    /// Waits for up to one tick for the program to do something.
    pub fn next(&mut self) -> Result<Event<'_>> {
        let ready = self.wait()?;
        // Output is read before the end is, unless it may never stop coming.
        if ready.launcher && (self.killed || !(ready.stdout || ready.stderr)) {
            return self.end();
        }
        let buffer = &mut self.launcher.as_mut().expect("still running").buffer;
        Ok(if ready.stdout {
            let length = self.stdout.reader.read(buffer)?;
            Event::Stdout(&buffer[..length])
        } else if ready.stderr {
            let length = self.stderr.reader.read(buffer)?;
            Event::Stderr(&buffer[..length])
        } else {
            Event::Quiet
        })
    }

    pub fn kill(&mut self) -> io::Result<()> {
        if !std::mem::replace(&mut self.killed, true) {
            wire::send(&self.launcher().socket, &Order::<&Launch>::Kill, &[])?;
        }
        Ok(())
    }

    pub fn probe(&self) -> Probe {
        Probe { launcher: self.launcher().process.id() as i32 }
    }

    fn launcher(&self) -> &Launcher {
        self.launcher.as_ref().expect("still running")
    }

    /// Which of the launcher, stdout and stderr have something to say, within one tick. The
    /// launcher comes first, so output written before the end is never missed.
    fn wait(&self) -> io::Result<Ready> {
        let sources = [
            self.launcher().socket.as_fd(),
            self.stdout.reader.as_fd(),
            self.stderr.reader.as_fd(),
        ];
        let mut sources = sources.map(|fd| PollFd::from_borrowed_fd(fd, PollFlags::IN));
        match poll(&mut sources, Timespec::try_from(TICK).ok().as_ref()) {
            Err(rustix::io::Errno::INTR) => Ok(Ready::default()),
            Err(error) => Err(error.into()),
            Ok(_) => {
                let [launcher, stdout, stderr] = sources.map(|source| !source.revents().is_empty());
                Ok(Ready { launcher, stdout, stderr })
            }
        }
    }

    fn end(&mut self) -> Result<Event<'static>> {
        let launcher = self.launcher.take().expect("still running");
        let (reply, _) = wire::receive::<Report>(&launcher.socket)
            .map_err(|_| anyhow!("the process that started it was killed"))?;
        IDLE.lock().unwrap().push(launcher);
        let (status, usage) = reply.map_err(|cause| anyhow!(cause))?;
        Ok(Event::Ended(status, usage))
    }
}
