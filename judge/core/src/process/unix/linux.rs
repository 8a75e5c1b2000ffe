//! What Linux tells about running processes, through `/proc`.

use std::ffi::c_void;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::Duration;
use std::{fs, io};

use rustix::fs::{MemfdFlags, memfd_create};
use rustix::process::{getpid, set_child_subreaper};

use crate::process::launch::Sample;
use crate::util::scratch::Scratch;

pub const MAXRSS_UNIT: u64 = 1024;

/// `/proc` counts CPU time in `USER_HZ`, which is 100.
const CLOCK_TICK: Duration = Duration::from_millis(10);

/// This name stays valid when a rebuild replaces the file.
pub fn own_executable() -> io::Result<PathBuf> {
    Ok("/proc/self/exe".into())
}

/// Makes a descendant whose parent dies our child, so that `setsid` does not hide it.
pub fn adopt_orphans() {
    let _ = set_child_subreaper(Some(getpid()));
}

pub fn die_with_parent() {
    // SAFETY: this option takes a signal, and no pointer.
    unsafe { libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL as libc::c_ulong) };
}

/// Runs `child` in a new process that shares our memory, and waits until that calls `exec` or ends.
/// It costs less than a `fork`, but all of our memory then counts in the program's `ru_maxrss`.
///
/// # Safety
///
/// This process must have one thread, and `child` must never return.
pub unsafe fn vfork(mut child: &dyn Fn()) -> i32 {
    extern "C" fn start(child: *mut c_void) -> i32 {
        // SAFETY: this points to the argument below, whose owner is waiting for us.
        unsafe { (*child.cast::<&dyn Fn()>())() };
        1
    }
    // `execvp` puts a path on it, and for a script a pointer to each argument.
    let mut stack = Vec::<u128>::with_capacity(6 << 10);
    let top = stack.spare_capacity_mut().as_mut_ptr_range().end;
    let flags = libc::CLONE_VM | libc::CLONE_VFORK | libc::SIGCHLD;
    // SAFETY: the stack is aligned, and it and `child` outlive the child's use of them.
    unsafe { libc::clone(start, top.cast(), flags, (&raw mut child).cast()) }
}

/// A regular file with no name. It is kept in memory, which is far quicker for a small case.
pub fn anonymous_file(_scratch: &Scratch) -> anyhow::Result<fs::File> {
    Ok(memfd_create("input", MemfdFlags::CLOEXEC)?.into())
}

/// Whether a process is suspended, as by Ctrl-Z.
pub fn is_stopped(pid: i32) -> bool {
    stat(Path::new(&format!("/proc/{pid}"))).is_some_and(|stat| stat.state == 'T')
}

pub fn children(parent: i32) -> Vec<i32> {
    static LISTED: LazyLock<bool> =
        LazyLock::new(|| Path::new("/proc/thread-self/children").exists());
    if !*LISTED {
        // This kernel was built without `CONFIG_PROC_CHILDREN`: ask every process.
        let is_child = |path: &PathBuf| stat(path).is_some_and(|stat| stat.parent == parent);
        let id = |path: PathBuf| path.file_name()?.to_str()?.parse().ok();
        return entries("/proc").filter(is_child).filter_map(id).collect();
    }
    let lists = threads(parent).filter_map(|thread| read(&thread.join("children")));
    lists.collect::<String>().split_whitespace().filter_map(|id| id.parse().ok()).collect()
}

/// The usage of one process. `None` if it has exited.
pub fn sample(pid: i32) -> Option<Sample> {
    let process = PathBuf::from(format!("/proc/{pid}"));
    let states: String = threads(pid).filter_map(|thread| Some(stat(&thread)?.state)).collect();
    if states.trim_matches(['Z', 'X']).is_empty() {
        return None;
    }
    let ticks = stat(&process)?.cpu_ticks;
    let status = read(&process.join("status"))?;
    let bytes = |label| status.lines().find_map(|line| bytes_of(line, label)).unwrap_or(0);
    Some(Sample {
        cpu: CLOCK_TICK.saturating_mul(ticks),
        memory: bytes("VmHWM:"),
        resident: bytes("VmRSS:"),
        is_busy: states.contains(['R', 'D']),
    })
}

/// The resident bytes of a process, with each shared page divided among those that share it.
pub fn own_share(pid: i32) -> Option<u64> {
    let totals = read(Path::new(&format!("/proc/{pid}/smaps_rollup")))?;
    totals.lines().find_map(|line| bytes_of(line, "Pss:"))
}

/// The resident bytes of a process's largest stack. The main thread's is labelled; another thread's
/// is known by the small guard below it.
pub fn stack_size(pid: i32) -> Option<u64> {
    let maps = read(Path::new(&format!("/proc/{pid}/smaps")))?;
    let mut largest = 0;
    let mut is_stack = false;
    let mut is_guard = false;
    for line in maps.lines() {
        if let Some(size) = bytes_of(line, "Size:") {
            is_guard &= size <= 64 << 10;
        } else if let Some(resident) = bytes_of(line, "Rss:") {
            largest = largest.max(if is_stack { resident } else { 0 });
        } else if !line.split(' ').next()?.ends_with(':') {
            is_stack = is_guard || line.ends_with("[stack]");
            is_guard = line.contains(" ---p ");
        }
    }
    Some(largest)
}

fn bytes_of(line: &str, label: &str) -> Option<u64> {
    Some(line.strip_prefix(label)?.trim_end_matches("kB").trim().parse::<u64>().ok()? * 1024)
}

/// What we use of a process's or a thread's `stat` file.
struct Stat {
    /// Such as `R` for running, `D` for waiting on a disk, `T` for stopped and `Z` for ended.
    state: char,
    parent: i32,
    /// User and system time, its own and that of the children that it has waited for.
    cpu_ticks: u32,
}

fn stat(process: &Path) -> Option<Stat> {
    let text = read(&process.join("stat"))?;
    // The name comes first, in brackets, and may hold spaces and brackets itself.
    let (_, after_name) = text.rsplit_once(") ")?;
    let fields: Vec<&str> = after_name.split(' ').collect();
    let times = fields.get(11..15)?;
    Some(Stat {
        state: fields[0].chars().next()?,
        parent: fields[1].parse().ok()?,
        cpu_ticks: times.iter().filter_map(|ticks| ticks.parse::<u32>().ok()).sum(),
    })
}

/// A process's name need not be UTF-8.
fn read(path: &Path) -> Option<String> {
    Some(String::from_utf8_lossy(&fs::read(path).ok()?).into_owned())
}

fn threads(pid: i32) -> impl Iterator<Item = PathBuf> {
    entries(format!("/proc/{pid}/task"))
}

fn entries(folder: impl AsRef<Path>) -> impl Iterator<Item = PathBuf> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}
