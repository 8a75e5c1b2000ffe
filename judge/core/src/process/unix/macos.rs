//! What macOS tells about running processes, through `libproc`.

use std::io;
use std::path::PathBuf;
use std::time::Duration;

use crate::process::launch::Sample;
use crate::util::scratch::Scratch;

/// macOS has nothing cheaper than a `fork`.
pub use super::spawn::fork as vfork;

pub const MAXRSS_UNIT: u64 = 1;

pub fn own_executable() -> io::Result<PathBuf> {
    std::env::current_exe()
}

/// macOS has no subreapers: a process that leaves its group and its parent is out of reach.
pub fn adopt_orphans() {}

/// Nor has it a parent-death signal.
pub fn die_with_parent() {}

/// A regular file with no name.
pub fn anonymous_file(scratch: &Scratch) -> anyhow::Result<std::fs::File> {
    Ok(tempfile::tempfile_in(scratch.home()?)?)
}

pub fn is_stopped(pid: i32) -> bool {
    // SAFETY: `proc_bsdinfo` is plain numbers, for which zeroes are valid.
    let mut process: libc::proc_bsdinfo = unsafe { std::mem::zeroed() };
    let size = size_of_val(&process) as i32;
    // SAFETY: the buffer is as large as we say.
    unsafe { libc::proc_pidinfo(pid, libc::PROC_PIDTBSDINFO, 0, (&raw mut process).cast(), size) };
    process.pbi_status == libc::SSTOP
}

pub fn children(parent: i32) -> Vec<i32> {
    let mut pids = [0; 1024];
    let size = size_of_val(&pids) as i32;
    // SAFETY: the buffer is as large as we say.
    unsafe { libc::proc_listchildpids(parent, pids.as_mut_ptr().cast(), size) };
    pids.into_iter().take_while(|&pid| pid > 0).collect()
}

pub fn sample(pid: i32) -> Option<Sample> {
    // SAFETY: `proc_taskinfo` is plain numbers, for which zeroes are valid.
    let mut task: libc::proc_taskinfo = unsafe { std::mem::zeroed() };
    let size = size_of_val(&task) as i32;
    // SAFETY: the buffer is as large as we say.
    let filled =
        unsafe { libc::proc_pidinfo(pid, libc::PROC_PIDTASKINFO, 0, (&raw mut task).cast(), size) };
    (filled == size).then(|| Sample {
        cpu: from_mach_time(task.pti_total_user + task.pti_total_system),
        memory: task.pti_resident_size,
        resident: task.pti_resident_size,
        is_busy: task.pti_numrunning > 0,
    })
}

/// macOS does not cheaply tell which pages are shared.
pub fn own_share(pid: i32) -> Option<u64> {
    Some(sample(pid)?.resident)
}

pub fn stack_size(_pid: i32) -> Option<u64> {
    None
}

/// The unit is a nanosecond on Intel, but 125/3 of one on Apple silicon.
#[allow(deprecated, reason = "libc points to another crate for this one stable call")]
fn from_mach_time(ticks: u64) -> Duration {
    let mut unit = libc::mach_timebase_info { numer: 1, denom: 1 };
    // SAFETY: the pointer is to a live local.
    unsafe { libc::mach_timebase_info(&mut unit) };
    Duration::from_nanos(ticks * u64::from(unit.numer) / u64::from(unit.denom))
}
