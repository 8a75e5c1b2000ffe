//! Works out why a program died, from its exit status and its last words.

use crate::process::{Exit, Status};

#[derive(Clone, Debug, PartialEq)]
pub enum Crash {
    Panic {
        place: String,
        message: String,
    },
    StackOverflow {
        in_main_thread: bool,
    },
    /// A request for this many bytes was refused.
    Allocation(u64),
    Signal(String),
    Status(i32),
}

impl Crash {
    pub fn of(exit: &Exit) -> Option<Self> {
        let plain = match &exit.status {
            Status::Code(0) => return None,
            Status::Code(code) => Self::Status(*code),
            Status::Crashed(name) => Self::Signal(name.clone()),
        };
        let stderr = String::from_utf8_lossy(&exit.stderr);
        // On Windows, C's `abort` may exit with 3, which from a reference would mean "declined".
        let has_aborted = ["the Runtime to terminate", "Assertion failed", "terminate called"];
        if cfg!(windows)
            && plain == Self::Status(3)
            && has_aborted.iter().any(|it| stderr.contains(it))
        {
            return Some(Self::Signal("an abort".into()));
        }
        let named =
            stack_overflow(&stderr).or_else(|| allocation(&stderr)).or_else(|| panic(&stderr));
        Some(named.unwrap_or(plain))
    }

    /// Rust reports a stack overflow as SIGABRT, so only its message tells.
    pub fn overflowed_stack(stderr: &[u8]) -> bool {
        memchr::memmem::find(stderr, b"has overflowed its stack").is_some()
    }

    /// Whether overflow checks caused this. A division overflows with or without them.
    pub fn is_overflow(&self) -> bool {
        matches!(self, Self::Panic { message, .. }
            if message.starts_with("attempt to ")
                && message.ends_with(" with overflow")
                && !message.contains("divide")
                && !message.contains("remainder"))
    }
}

/// Whether a helper crashed, so that its exit status is no verdict. An uncaught Python or Java
/// exception exits with 1, which would otherwise read as "wrong answer".
pub fn has_crashed(exit: &Exit) -> bool {
    match Crash::of(exit) {
        None => false,
        Some(Crash::Status(1)) => {
            let marks = ["Traceback (most recent call last)", "Exception in thread \"main\""];
            marks.iter().any(|mark| memchr::memmem::find(&exit.stderr, mark.as_bytes()).is_some())
        }
        Some(Crash::Status(_)) => false,
        Some(_) => true,
    }
}

fn stack_overflow(stderr: &str) -> Option<Crash> {
    let line = stderr.lines().find(|line| Crash::overflowed_stack(line.as_bytes()))?;
    Some(Crash::StackOverflow { in_main_thread: line.contains("thread 'main'") })
}

fn allocation(stderr: &str) -> Option<Crash> {
    let (size, _) = stderr.rsplit_once("memory allocation of ")?.1.split_once(" bytes failed")?;
    size.parse().ok().map(Crash::Allocation)
}

/// The first panic is the cause; a later one is usually the `unwrap` of a `join`.
fn panic(stderr: &str) -> Option<Crash> {
    let mut lines = stderr.split_once(" panicked at ")?.1.lines();
    let first = lines.next()?;
    let (place, message) = match first.strip_prefix('\'') {
        // Before Rust 1.73: `panicked at 'message', place`.
        Some(quoted) => quoted.rsplit_once("', ").map(|(message, place)| (place, message))?,
        None => (first.strip_suffix(':')?, lines.next().unwrap_or_default()),
    };
    Some(Crash::Panic { place: place.to_owned(), message: message.to_owned() })
}
