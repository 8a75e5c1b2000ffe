//! Works out why a program died, from its exit status and its last words.

use crate::process::{Exit, Status};
use crate::util::text;

/// How a program ended, if not with exit status 0.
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
    /// `None` if it exited with 0.
    pub(crate) fn of(exit: &Exit) -> Option<Self> {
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
            && has_aborted.iter().any(|words| stderr.contains(words))
        {
            return Some(Self::Signal("an abort".into()));
        }
        let named =
            stack_overflow(&stderr).or_else(|| allocation(&stderr)).or_else(|| panic(&stderr));
        Some(named.unwrap_or(plain))
    }

    /// Rust reports a stack overflow as SIGABRT, so only its message tells.
    pub(crate) fn overflowed_stack(stderr: &[u8]) -> bool {
        text::contains(stderr, b"has overflowed its stack")
    }

    /// Whether overflow checks caused this. A division overflows with or without them.
    pub(crate) fn is_overflow(&self) -> bool {
        matches!(self, Self::Panic { message, .. }
            if message.starts_with("attempt to ")
                && message.ends_with(" with overflow")
                && !message.contains("divide")
                && !message.contains("remainder"))
    }
}

/// Whether a helper crashed, so that its exit status is no verdict. An uncaught exception exits
/// with 1, which would read as "wrong answer", or in a second thread even with 0.
pub fn has_crashed(exit: &Exit) -> bool {
    let says = |text: &str| text::contains(&exit.stderr, text);
    match Crash::of(exit) {
        Some(Crash::Status(1)) if says("Traceback (most recent call last)") => true,
        None | Some(Crash::Status(_)) => says("Exception in thread ") || says(" panicked at "),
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

#[cfg(test)]
mod tests {
    use super::*;

    const ABORT: &str = "SIGABRT";

    fn exit(status: Status, stderr: &str) -> Exit {
        Exit { status, stderr: stderr.into(), exceeded: None, usage: Default::default() }
    }

    fn panic(place: &str, message: &str) -> Crash {
        Crash::Panic { place: place.into(), message: message.into() }
    }

    #[test]
    fn the_last_words_of_a_program_name_its_crash() {
        let abort = || Status::Crashed(ABORT.into());
        for (status, stderr, expected) in [
            (Status::Code(7), "debugging\n", Crash::Status(7)),
            (abort(), "", Crash::Signal(ABORT.into())),
            (
                Status::Code(101),
                "thread 'main' (41) panicked at src/a.rs:3:5:\nno input\nnote: run with",
                panic("src/a.rs:3:5", "no input"),
            ),
            (
                Status::Code(101),
                "thread 'main' panicked at 'it's 'odd', too', a.rs:1:2\n",
                panic("a.rs:1:2", "it's 'odd', too"),
            ),
            (
                Status::Code(101),
                "thread '' panicked at a.rs:1:1:\ncause\nthread 'main' panicked at a.rs:9:9:\njoin\n",
                panic("a.rs:1:1", "cause"),
            ),
            (abort(), "memory allocation of 800 bytes failed\n", Crash::Allocation(800)),
            (
                abort(),
                "\nthread 'main' has overflowed its stack\n",
                Crash::StackOverflow { in_main_thread: true },
            ),
            (
                abort(),
                "\nthread '<unknown>' has overflowed its stack\n",
                Crash::StackOverflow { in_main_thread: false },
            ),
        ] {
            assert_eq!(Crash::of(&exit(status, stderr)), Some(expected), "{stderr}");
        }
        assert_eq!(Crash::of(&exit(Status::Code(0), " panicked at a.rs:1:1:\ncaught")), None);
    }

    #[test]
    fn only_what_a_judge_would_wrap_is_an_overflow() {
        for (operation, wraps) in [
            ("add", true),
            ("shift left", true),
            ("divide", false),
            ("calculate the remainder", false),
        ] {
            let crash = panic("a.rs:1:1", &format!("attempt to {operation} with overflow"));
            assert_eq!(crash.is_overflow(), wraps, "{operation}");
        }
    }

    #[test]
    fn an_uncaught_exception_in_a_helper_is_no_verdict() {
        for (code, stderr, is_crash) in [
            (1, "wrong answer 1st numbers differ", false),
            (0, "ok", false),
            (1, "Traceback (most recent call last):\nValueError", true),
            (1, "Exception in thread \"main\" java.lang.Error", true),
            (0, "thread '<unnamed>' panicked at a.rs:1:1:\nlost", true),
        ] {
            assert_eq!(has_crashed(&exit(Status::Code(code), stderr)), is_crash, "{stderr}");
        }
    }
}
