//! Windows. Each program runs in a job object, which counts its CPU time and ends all that it
//! started when the job is closed, even if the harness is killed.

mod child;
mod hand_down;
mod job;

use std::fs::{self, File};
use std::io::{self, PipeReader, PipeWriter};
use std::os::windows::io::{AsRawHandle, OwnedHandle};
use std::path::Path;
use std::time::{Duration, SystemTime};

use windows_sys::Win32::Storage::FileSystem::{
    FILE_BASIC_INFO, FileBasicInfo, GetFileInformationByHandleEx,
};
use windows_sys::Win32::System::Diagnostics::Debug::{SEM_NOGPFAULTERRORBOX, SetErrorMode};

use crate::process::limits::{Cap, Limits};
use crate::util::scratch::Scratch;

pub(crate) use child::{Child, Probe};
pub(crate) use hand_down::{claim_stdio, exec, hand_down_stdio};

pub(crate) const PYTHON: &str = "python";
pub const END_OF_INPUT: &str = "Ctrl-Z and Enter";
pub(crate) const COPY_COMMAND: &str = "copy";

pub fn start_up() {
    // Programs inherit this, so a crash opens no dialog that would wait for a click.
    // SAFETY: takes no pointers.
    unsafe { SetErrorMode(SEM_NOGPFAULTERRORBOX) };
}

pub fn shut_down() {}

pub(crate) fn caps(_limits: Limits) -> Vec<Cap> {
    Vec::new()
}

pub(crate) fn most_open_files() -> usize {
    usize::MAX
}

/// A regular file that is removed when it is closed.
pub(crate) fn anonymous_file(scratch: &Scratch) -> anyhow::Result<File> {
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

/// Differs after another file of the same date and length was moved into its place.
pub fn generation(file: &std::fs::Metadata) -> impl std::hash::Hash {
    file.created().ok()
}

/// Anonymous pipes cannot be asked while another process waits on them.
pub(crate) fn is_full(_pipe: &PipeWriter) -> bool {
    false
}

pub(crate) fn has_unread(_pipe: &PipeReader) -> bool {
    false
}

/// Stands in for [`has_unread`]: flushing a pipe waits until all in it has been read.
pub(crate) fn wait_until_read(pipe: &PipeWriter) {
    let _ = pipe.try_clone().and_then(|pipe| File::from(OwnedHandle::from(pipe)).sync_all());
}

/// Here the extension alone decides.
pub(crate) fn may_execute(_file: &Path) -> bool {
    true
}

pub(crate) fn allow_execution(_file: &Path) -> io::Result<()> {
    Ok(())
}

/// Copies an executable. A link will not do: nobody may replace a file that runs under any name.
pub(crate) fn copy_executable(from: &Path, to: &Path) -> io::Result<()> {
    // A backtrace looks for its line tables beside the executable.
    let stem = from.file_stem().unwrap_or_default().to_string_lossy();
    let tables = format!("{}.pdb", stem.replace('-', "_"));
    let _ = fs::copy(from.with_file_name(&tables), to.with_file_name(tables));
    fs::copy(from, to).map(drop)
}
