//! Windows. Each program runs in a job object, which counts its CPU time and ends all that it
//! started when the job is closed, even if the harness is killed.

mod child;
mod hand_down;
mod job;

use std::fs::File;
use std::io::{PipeReader, PipeWriter};
use std::os::windows::io::AsRawHandle;
use std::path::Path;
use std::time::{Duration, SystemTime};

use windows_sys::Win32::Storage::FileSystem::{
    FILE_BASIC_INFO, FileBasicInfo, GetFileInformationByHandleEx,
};
use windows_sys::Win32::System::Diagnostics::Debug::{SEM_NOGPFAULTERRORBOX, SetErrorMode};

use crate::process::limits::{Cap, Limits};
use crate::util::scratch::Scratch;

pub use child::{Child, Probe};
pub use hand_down::{claim_stdio, exec, hand_down_stdio};

pub const PYTHON: &str = "python";
pub const END_OF_INPUT: &str = "Ctrl-Z and Enter";
pub const COPY_COMMAND: &str = "copy";

pub fn start_up() {
    // Programs inherit this, so a crash opens no dialog that would wait for a click.
    // SAFETY: takes no pointers.
    unsafe { SetErrorMode(SEM_NOGPFAULTERRORBOX) };
}

pub fn shut_down() {}

pub fn caps(_limits: Limits) -> Vec<Cap> {
    Vec::new()
}

pub fn most_open_files() -> usize {
    usize::MAX
}

/// A regular file that is removed when it is closed.
pub fn anonymous_file(scratch: &Scratch) -> anyhow::Result<File> {
    Ok(tempfile::tempfile_in(scratch.home()?)?)
}

/// When a file was last written or renamed. Unlike its date, this does not move with it.
pub fn last_change(path: &Path) -> Option<SystemTime> {
    /// Windows counts in steps of 100 ns from 1601.
    const UNIX_EPOCH: i64 = 116_444_736_000_000_000;
    let file = File::open(path).ok()?;
    let mut times = FILE_BASIC_INFO::default();
    let size = size_of_val(&times) as u32;
    // SAFETY: the handle is open, and the buffer is the one for this class.
    unsafe {
        GetFileInformationByHandleEx(
            file.as_raw_handle(),
            FileBasicInfo,
            (&raw mut times).cast(),
            size,
        )
    };
    // FAT keeps no time of change.
    let steps = u64::try_from(times.ChangeTime.max(times.LastWriteTime) - UNIX_EPOCH).ok()?;
    Some(SystemTime::UNIX_EPOCH + Duration::from_nanos(steps * 100))
}

/// Anonymous pipes cannot be asked while another process waits on them.
pub fn is_full(_pipe: &PipeWriter) -> bool {
    false
}

pub fn has_unread(_pipe: &PipeReader) -> bool {
    false
}

/// Here the extension alone decides.
pub fn may_execute(_file: &Path) -> bool {
    true
}

pub fn allow_execution(_file: &Path) -> std::io::Result<()> {
    Ok(())
}
