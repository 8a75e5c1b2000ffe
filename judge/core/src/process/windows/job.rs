//! Job objects, and the other Win32 calls that a run needs.

use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
use std::time::Duration;
use std::{io, ptr};

use windows_sys::Win32::Foundation::{HANDLE, INVALID_HANDLE_VALUE};
use windows_sys::Win32::System::Diagnostics::ToolHelp::{
    CreateToolhelp32Snapshot, TH32CS_SNAPTHREAD, THREADENTRY32, Thread32First, Thread32Next,
};
use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE,
    JOBOBJECT_BASIC_ACCOUNTING_INFORMATION, JOBOBJECT_EXTENDED_LIMIT_INFORMATION,
    JobObjectBasicAccountingInformation, JobObjectBasicProcessIdList,
    JobObjectExtendedLimitInformation, QueryInformationJobObject, SetInformationJobObject,
    TerminateJobObject,
};
use windows_sys::Win32::System::ProcessStatus::{K32GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading::{
    OpenProcess, OpenThread, PROCESS_QUERY_LIMITED_INFORMATION, ResumeThread, THREAD_SUSPEND_RESUME,
};

/// A group of processes, which all end when it is closed.
pub struct JobObject(OwnedHandle);

/// `JOBOBJECT_BASIC_PROCESS_ID_LIST`, with room for more than one id.
#[repr(C)]
#[derive(Default)]
struct ProcessIds {
    assigned: u32,
    listed: u32,
    ids: [usize; 32],
}

impl JobObject {
    pub fn new() -> io::Result<Self> {
        // SAFETY: both arguments are optional, and the handle is new.
        let job = unsafe { own(CreateJobObjectW(ptr::null(), ptr::null())) }?;
        let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
        let (class, size) = (JobObjectExtendedLimitInformation, size_of_val(&limits) as u32);
        // SAFETY: the structure is the one for this class, and as large as we say.
        check(unsafe {
            SetInformationJobObject(job.as_raw_handle(), class, (&raw const limits).cast(), size)
        })?;
        Ok(Self(job))
    }

    pub fn assign(&self, process: &std::process::Child) -> io::Result<()> {
        // SAFETY: both handles are open.
        check(unsafe { AssignProcessToJobObject(self.0.as_raw_handle(), process.as_raw_handle()) })
    }

    pub fn cpu(&self) -> io::Result<Duration> {
        // SAFETY: the structure is the one for this class.
        let totals: JOBOBJECT_BASIC_ACCOUNTING_INFORMATION =
            unsafe { self.query(JobObjectBasicAccountingInformation) }?;
        Ok(Duration::from_nanos((totals.TotalUserTime + totals.TotalKernelTime) as u64 * 100))
    }

    pub fn members(&self) -> impl Iterator<Item = OwnedHandle> {
        // SAFETY: the structure is the one for this class.
        let members: ProcessIds =
            unsafe { self.query(JobObjectBasicProcessIdList) }.unwrap_or_default();
        members.ids.into_iter().take(members.listed as usize).filter_map(|id| {
            // SAFETY: takes no pointers, and the handle is new.
            unsafe { own(OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION, 0, id as u32)) }.ok()
        })
    }

    pub fn terminate(&self) -> io::Result<()> {
        // SAFETY: the handle is open while `self` lives.
        check(unsafe { TerminateJobObject(self.0.as_raw_handle(), 1) })
    }

    /// # Safety
    ///
    /// `T` must be plain numbers, laid out as `class` demands.
    unsafe fn query<T: Default>(&self, class: i32) -> io::Result<T> {
        let mut answer = T::default();
        let (job, size) = (self.0.as_raw_handle(), size_of::<T>() as u32);
        // SAFETY: the buffer is as large as we say, and any bits are valid in it.
        check(unsafe {
            QueryInformationJobObject(job, class, (&raw mut answer).cast(), size, ptr::null_mut())
        })?;
        Ok(answer)
    }
}

/// The peak working set. The job's own peak counts committed memory, touched or not.
pub fn peak_memory(process: &impl AsRawHandle) -> u64 {
    memory_counters(process).PeakWorkingSetSize as u64
}

/// The working set at this moment.
pub fn resident_memory(process: &impl AsRawHandle) -> u64 {
    memory_counters(process).WorkingSetSize as u64
}

fn memory_counters(process: &impl AsRawHandle) -> PROCESS_MEMORY_COUNTERS {
    let mut counters = PROCESS_MEMORY_COUNTERS::default();
    let size = size_of_val(&counters) as u32;
    // SAFETY: the handle is open, and the buffer is as large as we say.
    unsafe { K32GetProcessMemoryInfo(process.as_raw_handle(), &mut counters, size) };
    counters
}

/// Starts a suspended process. std does not hand over its thread, so it must be looked up.
pub fn resume(pid: u32) -> io::Result<()> {
    // SAFETY: takes no pointers, and the handle is new.
    let snapshot = unsafe { own(CreateToolhelp32Snapshot(TH32CS_SNAPTHREAD, 0)) }?;
    let dw_size = size_of::<THREADENTRY32>() as u32;
    let mut entry = THREADENTRY32 { dwSize: dw_size, ..Default::default() };
    // SAFETY: the handles are open, and the entry states its own size.
    unsafe {
        check(Thread32First(snapshot.as_raw_handle(), &mut entry))?;
        while entry.th32OwnerProcessID != pid {
            check(Thread32Next(snapshot.as_raw_handle(), &mut entry))?;
        }
        let thread = own(OpenThread(THREAD_SUSPEND_RESUME, 0, entry.th32ThreadID))?;
        check((ResumeThread(thread.as_raw_handle()) != u32::MAX).into())
    }
}

/// # Safety
///
/// Nothing else may own the handle.
unsafe fn own(handle: HANDLE) -> io::Result<OwnedHandle> {
    check((!handle.is_null() && handle != INVALID_HANDLE_VALUE).into())?;
    // SAFETY: the handle is valid, and the caller gives it up.
    Ok(unsafe { OwnedHandle::from_raw_handle(handle) })
}

fn check(succeeded: i32) -> io::Result<()> {
    if succeeded == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}
