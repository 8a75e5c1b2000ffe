//! Windows. Each program runs in a job object, which counts its CPU time and ends all that it
//! started when the job is closed, even if the harness is killed.

use std::cell::Cell;
use std::io::{self, PipeWriter, Read};
use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::process::{Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::time::{Duration, Instant};
use std::{ptr, thread};

use anyhow::{Result, anyhow};
use windows_sys::Win32::Foundation::{HANDLE, INVALID_HANDLE_VALUE};
use windows_sys::Win32::System::Diagnostics::Debug::{SEM_NOGPFAULTERRORBOX, SetErrorMode};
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
    CREATE_NEW_PROCESS_GROUP, CREATE_SUSPENDED, OpenProcess, OpenThread,
    PROCESS_QUERY_LIMITED_INFORMATION, ResumeThread, THREAD_SUSPEND_RESUME, WaitForSingleObject,
};

use super::watchdog::TICK;
use super::{Event, Input, Launch, Sample, Status, Usage, explain_spawn_error};

pub const PYTHON: &str = "python";
pub const END_OF_INPUT: &str = "Ctrl-Z and Enter";
/// The main thread's stack is fixed when a program is linked, at 1 MiB unless told otherwise.
pub const CARGO_FLAGS: [&str; 2] =
    ["--config", r#"target.'cfg(target_env="msvc")'.rustflags=["-Clink-arg=/STACK:268435456"]"#];

pub fn start_up() {
    // Programs inherit this, so a crash opens no dialog that would wait for a click.
    // SAFETY: takes no pointers.
    unsafe { SetErrorMode(SEM_NOGPFAULTERRORBOX) };
}

pub fn shut_down() {}

/// A running program. Dropping it kills the program.
pub struct Child {
    process: std::process::Child,
    job: Job,
    start: Instant,
    /// Chunks of output, marked `true` for stdout. Anonymous pipes cannot be polled here, so
    /// threads read them.
    output: Receiver<(bool, Vec<u8>)>,
    chunk: Vec<u8>,
    last_cpu: Cell<Duration>,
}

impl Child {
    pub fn spawn(launch: &Launch, input: Input, stdout: Option<PipeWriter>) -> Result<Self> {
        let job = Job::new()?;
        let stdin = match input {
            Input::Empty => Stdio::null(),
            Input::File(file) => file.into(),
            Input::Pipe(pipe) => pipe.into(),
        };
        let mut process = (launch.command().stdin(stdin))
            .stdout(stdout.map_or_else(Stdio::piped, Stdio::from))
            .stderr(Stdio::piped())
            // Suspended, it cannot start anything before it is in the job.
            .creation_flags(CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP)
            .spawn()
            .map_err(|error| anyhow!(explain_spawn_error(error)))?;
        if let Err(error) = job.assign(&process).and_then(|()| resume(process.id())) {
            process.kill()?;
            return Err(error.into());
        }
        let (sender, output) = sync_channel(4);
        forward(process.stdout.take(), true, sender.clone());
        forward(process.stderr.take(), false, sender);
        let (start, chunk, last_cpu) = (Instant::now(), Vec::new(), Cell::default());
        Ok(Self { process, job, start, output, chunk, last_cpu })
    }

    pub fn next(&mut self) -> Result<Event<'_>> {
        let status = self.process.try_wait()?;
        if status.is_some() {
            // Whatever it left behind may hold the pipes open.
            self.kill()?;
        }
        match (self.output.recv_timeout(TICK), status) {
            (Ok((is_stdout, chunk)), _) => {
                self.chunk = chunk;
                Ok(if is_stdout { Event::Stdout(&self.chunk) } else { Event::Stderr(&self.chunk) })
            }
            (Err(RecvTimeoutError::Timeout), _) => Ok(Event::Quiet),
            (Err(RecvTimeoutError::Disconnected), None) => {
                let milliseconds = TICK.as_millis() as u32;
                // SAFETY: the handle is open while `process` lives.
                unsafe { WaitForSingleObject(self.process.as_raw_handle(), milliseconds) };
                Ok(Event::Quiet)
            }
            (Err(RecvTimeoutError::Disconnected), Some(status)) => {
                let (cpu, memory) = (self.job.cpu()?, self.sample().memory);
                let usage = Usage { cpu, memory, wall: self.start.elapsed() };
                Ok(Event::Ended(describe(status.code().unwrap_or(-1)), usage))
            }
        }
    }

    pub fn kill(&mut self) -> io::Result<()> {
        // SAFETY: the handle is open while `job` lives.
        check(unsafe { TerminateJobObject(self.job.0.as_raw_handle(), 1) })
    }

    pub fn sample(&self) -> Sample {
        let cpu = self.job.cpu().unwrap_or_default();
        let members = self.job.members().map(|member| peak_memory(&member));
        Sample {
            cpu,
            memory: members.fold(peak_memory(&self.process), u64::max),
            // Windows does not cheaply tell who waits for a core; having run lately is close.
            runnable: self.last_cpu.replace(cpu) < cpu,
        }
    }

    pub fn stack_size(&self) -> u64 {
        0
    }
}

impl Launch {
    fn command(&self) -> Command {
        let mut command = Command::new(&self.program.words[0]);
        command.args(&self.program.words[1..]);
        for (name, value) in &self.env {
            match value {
                Some(value) => command.env(name, value),
                None => command.env_remove(name),
            };
        }
        if let Some(folder) = &self.folder {
            command.current_dir(folder);
        }
        command
    }
}

struct Job(OwnedHandle);

/// `JOBOBJECT_BASIC_PROCESS_ID_LIST`, with room for more than one id.
#[repr(C)]
#[derive(Default)]
struct Members {
    assigned: u32,
    listed: u32,
    ids: [usize; 32],
}

impl Job {
    fn new() -> io::Result<Self> {
        // SAFETY: both arguments are optional.
        let job = own(unsafe { CreateJobObjectW(ptr::null(), ptr::null()) })?;
        let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
        let (class, size) = (JobObjectExtendedLimitInformation, size_of_val(&limits) as u32);
        // SAFETY: the structure is the one for this class, and as large as we say.
        check(unsafe {
            SetInformationJobObject(job.as_raw_handle(), class, (&raw const limits).cast(), size)
        })?;
        Ok(Self(job))
    }

    fn assign(&self, process: &std::process::Child) -> io::Result<()> {
        // SAFETY: both handles are open.
        check(unsafe { AssignProcessToJobObject(self.0.as_raw_handle(), process.as_raw_handle()) })
    }

    fn cpu(&self) -> io::Result<Duration> {
        let totals: JOBOBJECT_BASIC_ACCOUNTING_INFORMATION =
            self.query(JobObjectBasicAccountingInformation)?;
        Ok(Duration::from_nanos((totals.TotalUserTime + totals.TotalKernelTime) as u64 * 100))
    }

    fn members(&self) -> impl Iterator<Item = OwnedHandle> {
        let members: Members = self.query(JobObjectBasicProcessIdList).unwrap_or_default();
        members.ids.into_iter().take(members.listed as usize).filter_map(|id| {
            // SAFETY: takes no pointers.
            own(unsafe { OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION, 0, id as u32) }).ok()
        })
    }

    /// `T` must be plain numbers, laid out as `class` demands.
    fn query<T: Default>(&self, class: i32) -> io::Result<T> {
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
fn peak_memory(process: &impl AsRawHandle) -> u64 {
    let mut counters = PROCESS_MEMORY_COUNTERS::default();
    let size = size_of_val(&counters) as u32;
    // SAFETY: the handle is open, and the buffer is as large as we say.
    unsafe { K32GetProcessMemoryInfo(process.as_raw_handle(), &mut counters, size) };
    counters.PeakWorkingSetSize as u64
}

/// Starts a suspended process. std does not hand over its thread, so it must be looked up.
fn resume(pid: u32) -> io::Result<()> {
    // SAFETY: takes no pointers.
    let snapshot = own(unsafe { CreateToolhelp32Snapshot(TH32CS_SNAPTHREAD, 0) })?;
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

fn forward(
    pipe: Option<impl Read + Send + 'static>,
    is_stdout: bool,
    sender: SyncSender<(bool, Vec<u8>)>,
) {
    let Some(mut pipe) = pipe else { return };
    thread::spawn(move || {
        let mut buffer = vec![0; 64 << 10];
        while let Ok(length @ 1..) = pipe.read(&mut buffer) {
            if sender.send((is_stdout, buffer[..length].to_vec())).is_err() {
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

fn own(handle: HANDLE) -> io::Result<OwnedHandle> {
    check((!handle.is_null() && handle != INVALID_HANDLE_VALUE).into())?;
    // SAFETY: every caller passes a handle that it has just been given.
    Ok(unsafe { OwnedHandle::from_raw_handle(handle) })
}

fn check(succeeded: i32) -> io::Result<()> {
    if succeeded == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}
