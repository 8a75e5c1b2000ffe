//! A small, long-lived process that starts programs for the harness, one at a time.
//!
//! A child's `ru_maxrss` includes the memory of the process that started it, so that process must
//! stay small whatever the harness holds. And when the harness dies, even by SIGKILL, the launcher
//! sees its socket close and ends the program.

use std::io::{self, Read};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, poll};
use rustix::io::retry_on_intr;
use rustix::process::{
    Pid, Signal, WaitId, WaitIdOptions, kill_process, kill_process_group, waitid,
};

use super::spawn::Spawner;
use super::wire::{self, Reply, Request};
use super::{descendants, system};
use crate::process::{Launch, Status, Usage, explain_spawn_error};

pub fn serve() -> io::Result<()> {
    close_inherited_files();
    let socket = UnixStream::from(io::stdin().as_fd().try_clone_to_owned()?);
    // SIGCHLD becomes a byte to read, so that one `poll` waits for the program and the harness.
    let (exits, handler) = UnixStream::pair()?;
    signal_hook::low_level::pipe::register(libc::SIGCHLD, handler)?;
    system::adopt_orphans();
    let spawner = Spawner::new()?;
    loop {
        // A `Kill` here crossed with the end of the last program.
        if let (Request::Run(launch), stdio) = wire::receive(&socket)? {
            let reply: Reply =
                run(&spawner, &launch, stdio, &socket, &exits).map_err(explain_spawn_error);
            wire::send(&socket, &reply, &[])?;
        }
    }
}

/// macOS cannot make a pipe close-on-exec in one step, so we may have been handed an end of one.
/// Held here, it would never close.
fn close_inherited_files() {
    let entries = std::fs::read_dir("/dev/fd").into_iter().flatten().flatten();
    let open: Vec<i32> =
        entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok()).collect();
    for file in open.into_iter().filter(|&file| file > 2) {
        // SAFETY: this process has opened nothing yet, so nothing in it owns these.
        unsafe { libc::close(file) };
    }
}

fn run(
    spawner: &Spawner,
    launch: &Launch,
    stdio: Vec<OwnedFd>,
    socket: &UnixStream,
    exits: &UnixStream,
) -> io::Result<(Status, Usage)> {
    let start = Instant::now();
    let stdio = stdio.try_into().map_err(|_| io::Error::other("too many open files"))?;
    let program = spawner.spawn(launch, stdio)?;
    let waited = wait(program, socket, exits);
    let mut usage = Usage { wall: start.elapsed(), ..Usage::default() };
    // The program is not reaped yet, so its id cannot have passed to a stranger.
    let _ = kill_process_group(program, Signal::KILL);
    let _ = kill_process(program, Signal::KILL);
    let status = reap(program.as_raw_pid(), 0, &mut usage)?;
    end_orphans(&mut usage);
    spawner.confirm_exec().and(waited).map(|()| (describe(status), usage))
}

/// Returns when the program has exited, or when the harness says `Kill` or is gone.
fn wait(program: Pid, socket: &UnixStream, mut exits: &UnixStream) -> io::Result<()> {
    let peek = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
    loop {
        let mut sources = [socket, exits].map(|source| PollFd::new(source, PollFlags::IN));
        retry_on_intr(|| poll(&mut sources, None))?;
        if !sources[0].revents().is_empty() {
            return Ok(());
        }
        let _wake_ups = exits.read(&mut [0; 64])?;
        if waitid(WaitId::Pid(program), peek)?.is_some() {
            return Ok(());
        }
    }
}

/// Ends what the program left behind, even outside its process group. Their usage counts as its.
fn end_orphans(usage: &mut Usage) {
    while reap(-1, libc::WNOHANG, usage).is_ok() {
        for orphan in descendants(std::process::id() as i32).into_iter().filter_map(Pid::from_raw) {
            let _ = kill_process(orphan, Signal::KILL);
        }
        std::thread::yield_now();
    }
}

/// `wait4`, adding to `usage`. Fails when there is no such child.
fn reap(pid: i32, options: i32, usage: &mut Usage) -> io::Result<ExitStatus> {
    let mut status = 0;
    // SAFETY: `rusage` is plain numbers, for which zeroes are valid.
    let mut counted: libc::rusage = unsafe { std::mem::zeroed() };
    // SAFETY: both pointers are to live locals.
    while unsafe { libc::wait4(pid, &mut status, options, &mut counted) } < 0 {
        let error = io::Error::last_os_error();
        if error.kind() != io::ErrorKind::Interrupted {
            return Err(error);
        }
    }
    for time in [counted.ru_utime, counted.ru_stime] {
        usage.cpu += Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
    }
    usage.memory = usage.memory.max(counted.ru_maxrss as u64 * system::MAXRSS_UNIT);
    Ok(ExitStatus::from_raw(status))
}

fn describe(status: ExitStatus) -> Status {
    let Some(signal) = status.signal() else { return Status::Code(status.code().unwrap_or(-1)) };
    let name = signal_hook::low_level::signal_name(signal)
        .map_or_else(|| format!("signal {signal}"), str::to_owned);
    Status::Crashed(match signal {
        libc::SIGSEGV | libc::SIGBUS => format!("{name} (invalid memory access)"),
        libc::SIGFPE => format!("{name} (division by zero, or a like fault)"),
        libc::SIGILL => format!("{name} (illegal instruction)"),
        libc::SIGABRT => format!("{name} (aborted)"),
        _ => name,
    })
}
