//! `fork` and `exec`, by hand.
//!
//! `Command` will not do. Its `posix_spawn` leaves all of the launcher's code in the program's
//! `ru_maxrss`, and its `fork` path touches enough pages to slow a tiny case by a tenth.

use std::ffi::{CString, OsStr, c_char};
use std::os::fd::{AsRawFd, OwnedFd};
use std::sync::atomic::{AtomicI32, Ordering::SeqCst};
use std::{env, io, ptr};

use rustix::process::{Pid, Resource, getrlimit, setrlimit};

use super::system;
use crate::process::Launch;

unsafe extern "C" {
    static mut environ: *const *const c_char;
}

pub struct Spawner {
    /// Our own environment, as `NAME=value`.
    inherited: Vec<CString>,
    /// In memory that children share, so that one can say why `exec` failed.
    errno: &'static AtomicI32,
}

impl Spawner {
    pub fn new() -> io::Result<Self> {
        // A crash should take no time and leave no core file.
        set_limit(Resource::Core, 0)?;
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

    /// Starts a program in a process group of its own. This process must have one thread.
    pub fn spawn(&self, launch: &Launch, stdio: [OwnedFd; 3]) -> io::Result<Pid> {
        let words: Vec<_> =
            launch.program.words.iter().map(|word| c_string(word)).collect::<Result<_, _>>()?;
        let folder = launch.folder.as_deref().map(c_string).transpose()?;
        let set = launch
            .env
            .iter()
            .filter_map(|(name, value)| Some(variable(name.as_ref(), value.as_ref()?)));
        let set: Vec<_> = set.collect::<Result<_, _>>()?;
        let is_replaced = |entry: &CString| {
            let names =
                launch.env.keys().filter_map(|name| entry.as_bytes().strip_prefix(name.as_bytes()));
            names.into_iter().any(|rest| rest.starts_with(b"="))
        };
        let kept = self.inherited.iter().filter(|entry| !is_replaced(entry));
        let (argv, envp) = (pointers(&words), pointers(kept.chain(&set)));
        set_limit(Resource::Stack, launch.stack)?;

        // SAFETY: with one thread, the child may call anything. Its pointers are to live,
        // null-terminated arrays, and it never returns.
        unsafe {
            let pid = libc::fork();
            if pid != 0 {
                return Pid::from_raw(pid.max(0)).ok_or_else(io::Error::last_os_error);
            }
            libc::setpgid(0, 0);
            system::die_with_parent();
            // Rust ignores SIGPIPE, and the program would inherit that.
            libc::signal(libc::SIGPIPE, libc::SIG_DFL);
            environ = envp.as_ptr();
            let is_ready =
                (0..).zip(&stdio).all(|(to, from)| libc::dup2(from.as_raw_fd(), to) == to)
                    && folder.as_ref().is_none_or(|folder| libc::chdir(folder.as_ptr()) == 0);
            if is_ready {
                libc::execvp(argv[0], argv.as_ptr());
            }
            self.errno.store(io::Error::last_os_error().raw_os_error().unwrap_or(-1), SeqCst);
            libc::_exit(127)
        }
    }

    /// Once the last child has ended: whether it ever became the program.
    pub fn confirm_exec(&self) -> io::Result<()> {
        match self.errno.swap(0, SeqCst) {
            0 => Ok(()),
            errno => Err(io::Error::from_raw_os_error(errno)),
        }
    }
}

/// Sets a soft limit, for our children to inherit, as far as the hard one allows.
fn set_limit(resource: Resource, value: u64) -> io::Result<()> {
    let mut limit = getrlimit(resource);
    // macOS wants a stack of whole pages.
    let value = value.next_multiple_of(16 << 10);
    limit.current = Some(value.min(limit.maximum.unwrap_or(u64::MAX)));
    Ok(setrlimit(resource, limit)?)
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
