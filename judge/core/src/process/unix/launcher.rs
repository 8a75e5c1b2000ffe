//! A small, long-lived process that starts programs for the harness, one at a time.
//!
//! # Theory of operation
//!
//! ```text
//! harness ── socket ── launcher ── fork, exec ── program ── whatever it starts
//!    └─────────────── pipes: stdout, stderr ────────┘
//! ```
//!
//! The harness starts a copy of its own executable for each program that runs at once. For a run,
//! it sends the command and three open files over the socket. The launcher starts the program in a
//! process group of its own, waits, ends all that the program left behind, and replies with the
//! exit status and the usage. Meanwhile the harness reads the pipes and polls the limits, and sends
//! `Kill` if one is exceeded.
//!
//! The extra process is there for three reasons:
//!
//! - A child's `ru_maxrss` includes the memory of the process that started it, so that process must
//!   stay small whatever the harness holds.
//! - When the harness dies, even by SIGKILL, the launcher sees the socket close and ends the program.
//! - When the harness is suspended, nobody polls the limits, so the launcher suspends the program.

use std::io::{self, Read};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::{ExitStatusExt, parent_id};
use std::process::ExitStatus;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::retry_on_intr;
use rustix::process::{
    Pid, Signal, WaitId, WaitIdOptions, kill_process, kill_process_group, waitid,
};

use super::probe::descendants;
use super::spawn::Spawner;
use super::system;
use super::wire::{self, Order, Report};
use crate::process::launch::{Launch, TICK, explain_spawn_error};
use crate::process::limits::{Status, Usage};

/// The argument that makes our executable a launcher.
pub const FLAG: &str = "--internal-launcher";

/// The launcher's whole life: runs programs until the socket closes.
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
        if let (Order::Run(launch), stdio) = wire::receive(&socket)? {
            let reply: Report =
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
    // SAFETY: the launcher never starts a thread.
    let program = unsafe { spawner.spawn(launch, stdio) }?;
    let waited = wait(program, socket, exits);
    let suspended = *waited.as_ref().unwrap_or(&Duration::ZERO);
    let mut usage = Usage { wall: start.elapsed().saturating_sub(suspended), ..Usage::default() };
    // The program is not reaped yet, so its id cannot have passed to a stranger.
    let _ = kill_process_group(program, Signal::KILL);
    let _ = kill_process(program, Signal::KILL);
    let status = reap(program.as_raw_pid(), 0, &mut usage)?;
    end_orphans(&mut usage);
    spawner.confirm_exec().and(waited).map(|_| (describe(status), usage))
}

/// Waits until the program has exited, or the harness says `Kill` or is gone. Returns for how long
/// the program was suspended.
fn wait(program: Pid, socket: &UnixStream, mut exits: &UnixStream) -> io::Result<Duration> {
    let peek = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
    let timeout = Timespec::try_from(2 * TICK).ok();
    let mut suspended = Duration::ZERO;
    loop {
        let mut sources = [socket, exits].map(|source| PollFd::new(source, PollFlags::IN));
        if retry_on_intr(|| poll(&mut sources, timeout.as_ref()))? == 0 {
            suspended += suspend_with_harness();
            continue;
        }
        if !sources[0].revents().is_empty() {
            return Ok(suspended);
        }
        let _wake_ups = exits.read(&mut [0; 64])?;
        if waitid(WaitId::Pid(program), peek)?.is_some() {
            return Ok(suspended);
        }
    }
}

/// Keeps the program stopped for as long as the harness is, and returns how long that was.
fn suspend_with_harness() -> Duration {
    let is_harness_stopped = || system::is_stopped(parent_id() as i32);
    if !is_harness_stopped() {
        return Duration::ZERO;
    }
    let start = Instant::now();
    while is_harness_stopped() {
        signal_descendants(Signal::STOP);
        std::thread::sleep(2 * TICK);
    }
    signal_descendants(Signal::CONT);
    start.elapsed()
}

fn signal_descendants(signal: Signal) {
    for process in descendants(std::process::id() as i32).into_iter().filter_map(Pid::from_raw) {
        let _ = kill_process(process, signal);
    }
}

/// Ends what the program left behind, even outside its process group. Their usage counts as its.
fn end_orphans(usage: &mut Usage) {
    while reap(-1, libc::WNOHANG, usage).is_ok() {
        signal_descendants(Signal::KILL);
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
