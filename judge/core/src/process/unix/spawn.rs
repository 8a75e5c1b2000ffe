//! `fork` and `exec`, by hand.
//!
//! `Command` will not do. Its `posix_spawn` leaves all of the launcher's code in the program's
//! `ru_maxrss`, and its `fork` path touches enough pages to slow a tiny case by a tenth. `vfork`
//! saves another tenth, but then a program of 2 MiB reads as 5 to 7.5, so only helpers start that way.

use std::ffi::{CString, OsStr, c_char};
use std::os::fd::{AsRawFd, OwnedFd};
use std::sync::atomic::AtomicI32;
use std::sync::atomic::Ordering::SeqCst;
use std::{env, io, ptr};

use rustix::process::{Pid, Resource, getpgid, getppid};

use super::rlimit::set_soft_limit;
use super::system;
use crate::process::launch::Launch;

unsafe extern "C" {
    static mut environ: *const *const c_char;
}

/// Starts the programs of one launcher.
pub struct Spawner {
    /// Our own environment, as `NAME=value`.
    inherited: Vec<CString>,
    /// In memory that children share, so that one can say why `exec` failed.
    errno: &'static AtomicI32,
}

impl Spawner {
    pub fn new() -> io::Result<Self> {
        // A crash should take no time and leave no core file.
        set_soft_limit(Resource::Core, 0)?;
        let inherited = env::vars_os().map(|(name, value)| variable(&name, &value));
        let (access, flags) =
            (libc::PROT_READ | libc::PROT_WRITE, libc::MAP_SHARED | libc::MAP_ANON);
        // SAFETY: a new mapping is aligned and zeroed, and this one is never removed.
        let errno = match unsafe { libc::mmap(ptr::null_mut(), 4, access, flags, -1, 0) } {
            libc::MAP_FAILED => return Err(io::Error::last_os_error()),
            page => unsafe { AtomicI32::from_ptr(page.cast()) },
        };
        Ok(Self { inherited: inherited.collect::<io::Result<_>>()?, errno })
    }

    /// Starts a program, in a process group of its own unless it is to read the terminal.
    ///
    /// # Safety
    ///
    /// This process must have one thread.
    pub unsafe fn spawn(&self, launch: &Launch, stdio: [OwnedFd; 3]) -> io::Result<Pid> {
        let words = launch.command.words.iter().map(|word| c_string(word));
        let words = words.collect::<io::Result<Vec<_>>>()?;
        let folder = launch.folder.as_deref().map(c_string).transpose()?;
        let mut added = Vec::new();
        for (name, value) in &launch.env {
            if let Some(value) = value {
                added.push(variable(name.as_ref(), value)?);
            }
        }
        let kept =
            self.inherited.iter().filter(|entry| !launch.env.keys().any(|n| is_named(entry, n)));
        let argv = pointers(&words);
        let envp = pointers(kept.chain(&added));
        let group = if launch.is_foreground { getpgid(getppid())?.as_raw_pid() } else { 0 };
        // macOS wants a stack of whole pages.
        set_soft_limit(Resource::Stack, launch.stack.next_multiple_of(16 << 10))?;

        // The child calls next to nothing of ours. Unoptimised, each function lies on a page of its
        // own, and the pages around that would count as the program's memory.
        let [stdin, stdout, stderr] = stdio.each_ref().map(AsRawFd::as_raw_fd);
        let (program, argv, envp) = (argv[0], argv.as_ptr(), envp.as_ptr());
        let here = c".".as_ptr();
        let folder = folder.as_ref().map_or(here, |folder| folder.as_ptr());

        // SAFETY: with one thread, the child may call anything. Its pointers are to live,
        // null-terminated arrays, and it never returns.
        let become_program = || unsafe {
            libc::setpgid(0, group);
            system::die_with_parent();
            // We ignore these two, and the program would inherit that.
            libc::signal(libc::SIGPIPE, libc::SIG_DFL);
            libc::signal(libc::SIGXFSZ, libc::SIG_DFL);
            environ = envp;
            let is_ready = libc::dup2(stdin, 0) == 0
                && libc::dup2(stdout, 1) == 1
                && libc::dup2(stderr, 2) == 2
                && (folder == here || libc::chdir(folder) == 0);
            if is_ready {
                libc::execvp(program, argv);
            }
            self.errno.store(io::Error::last_os_error().raw_os_error().unwrap_or(-1), SeqCst);
            libc::_exit(127)
        };
        // SAFETY: there is one thread, and of our memory the child changes only `environ`.
        let pid = unsafe {
            let ours = environ;
            let pid = if launch.is_memory_shown {
                fork(&become_program)
            } else {
                system::vfork(&become_program)
            };
            environ = ours;
            pid
        };
        Pid::from_raw(pid.max(0)).ok_or_else(io::Error::last_os_error)
    }

    /// Once the last child has ended: whether it ever became the program.
    pub fn confirm_exec(&self) -> io::Result<()> {
        match self.errno.swap(0, SeqCst) {
            0 => Ok(()),
            errno => Err(io::Error::from_raw_os_error(errno)),
        }
    }
}

/// Runs `child`, which never returns, in a copy of this process.
///
/// # Safety
///
/// This process must have one thread.
pub unsafe fn fork(child: &dyn Fn()) -> i32 {
    // SAFETY: the caller vouches for that.
    let pid = unsafe { libc::fork() };
    if pid == 0 {
        child();
    }
    pid
}

fn is_named(variable: &CString, name: &str) -> bool {
    variable.as_bytes().strip_prefix(name.as_bytes()).is_some_and(|rest| rest.starts_with(b"="))
}

fn variable(name: &OsStr, value: &OsStr) -> io::Result<CString> {
    c_string(&[name, value].join(OsStr::new("=")))
}

fn c_string(text: &OsStr) -> io::Result<CString> {
    Ok(CString::new(text.as_encoded_bytes())?)
}

fn pointers<'a>(strings: impl IntoIterator<Item = &'a CString>) -> Vec<*const c_char> {
    strings.into_iter().map(|string| string.as_ptr()).chain([ptr::null()]).collect()
}
