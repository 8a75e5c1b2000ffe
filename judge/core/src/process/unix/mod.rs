//! Linux and macOS. Programs are started by a [`launcher`], and [`Child`] reads their output.

mod child;
mod hand_down;
mod launcher;
mod probe;
mod rlimit;
mod spawn;
mod wire;

#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(target_os = "macos", path = "macos.rs")]
mod system;

use std::fs::{self, Metadata};
use std::io::{self, PipeReader, PipeWriter};
use std::os::fd::AsFd;
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::time::{Duration, SystemTime};

use rustix::event::{PollFd, PollFlags, Timespec, poll};

pub(crate) use child::Child;
pub use child::shut_down;
pub(crate) use hand_down::{claim_stdio, exec, hand_down_stdio};
pub(crate) use probe::Probe;
pub(crate) use rlimit::{caps, most_open_files};
pub(crate) use system::anonymous_file;

pub(crate) const PYTHON: &str = "python3";
pub const END_OF_INPUT: &str = "Ctrl-D";
pub(crate) const COPY_COMMAND: &str = "cp";

/// Must come first in `main`: a launcher is this same executable, and never returns from here.
pub fn start_up() {
    if std::env::args_os().nth(1).is_some_and(|word| word == launcher::FLAG) {
        std::process::exit(launcher::serve().is_err().into());
    }
    rlimit::raise_soft_limits();
    // Under `ulimit -f`, a write then fails as on a full disk, and we can clean up.
    // SAFETY: ignoring a signal runs no code.
    unsafe { libc::signal(libc::SIGXFSZ, libc::SIG_IGN) };
}

/// When a file was last written or renamed, or the link to it was made. Unlike its date, which
/// moves with it, this cannot be set back.
pub fn last_change(path: &Path) -> Option<SystemTime> {
    let changed = |file: Metadata| {
        SystemTime::UNIX_EPOCH + Duration::new(file.ctime() as u64, file.ctime_nsec() as u32)
    };
    Some(changed(path.metadata().ok()?).max(changed(path.symlink_metadata().ok()?)))
}

/// Differs after a save that kept the file's date and length, as `cp -p` and `mv` may.
pub fn generation(file: &Metadata) -> impl std::hash::Hash {
    (file.ino(), file.ctime(), file.ctime_nsec())
}

/// Whether a write to this pipe would wait for its reader.
pub(crate) fn is_full(pipe: &PipeWriter) -> bool {
    !is_ready(pipe, PollFlags::OUT)
}

pub(crate) fn has_unread(pipe: &PipeReader) -> bool {
    is_ready(pipe, PollFlags::IN)
}

/// Nothing is needed where [`has_unread`] can tell.
pub(crate) fn wait_until_read(_pipe: &PipeWriter) {}

fn is_ready(file: &impl AsFd, event: PollFlags) -> bool {
    let mut files = [PollFd::new(file, event)];
    poll(&mut files, Some(&Timespec::default())).is_ok() && files[0].revents().contains(event)
}

pub(crate) fn may_execute(file: &Path) -> bool {
    rustix::fs::access(file, rustix::fs::Access::EXEC_OK).is_ok()
}

pub(crate) fn allow_execution(file: &Path) -> io::Result<()> {
    fs::set_permissions(file, std::os::unix::fs::PermissionsExt::from_mode(0o755))
}

/// Copies an executable. A link will do, since a build removes the old file before it writes.
pub(crate) fn copy_executable(from: &Path, to: &Path) -> io::Result<()> {
    fs::hard_link(from, to).or_else(|_| fs::copy(from, to).map(drop))
}
