//! What a program may use, what it used, and how it ended.

use std::time::Duration;

use serde::{Deserialize, Serialize};

/// The most that one run may use. Sizes are in bytes.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub cpu: Duration,
    /// The wall-clock limit. Only time spent asleep counts, so a loaded machine cannot trip it.
    pub idle: Duration,
    pub memory: u64,
    pub stack: u64,
    pub output: u64,
    /// Whether stderr counts as output.
    pub counts_stderr: bool,
}

/// A limit that a program exceeded.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Limit {
    Cpu(Duration),
    Idle(Duration),
    Memory { limit: u64, on_stack: bool },
    Output(u64),
}

/// A hard limit that the user's shell set with `ulimit`, and that we cannot raise.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cap {
    Stack(u64),
    AddressSpace(u64),
    Data(u64),
    FileSize(u64),
    Cpu(Duration),
}

/// What one run used.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Usage {
    pub cpu: Duration,
    /// By the clock, from start to exit.
    pub wall: Duration,
    /// The part of `wall` in which it neither ran nor waited for a core.
    pub idle: Duration,
    /// Peak resident bytes.
    pub memory: u64,
}

impl Usage {
    /// The greater of each figure.
    pub fn max(self, other: Self) -> Self {
        Self {
            cpu: self.cpu.max(other.cpu),
            wall: self.wall.max(other.wall),
            idle: self.idle.max(other.idle),
            memory: self.memory.max(other.memory),
        }
    }
}

/// How a process ended, as the system tells it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Status {
    Code(i32),
    /// Ended by a signal or a Windows exception, which this names.
    Crashed(String),
}

/// How a run ended.
#[derive(Clone, Debug)]
pub struct Exit {
    /// Means nothing if a limit was exceeded: we probably killed the program.
    pub status: Status,
    pub exceeded: Option<Limit>,
    pub usage: Usage,
    /// The start and the end of its stderr.
    pub stderr: Vec<u8>,
}

impl Exit {
    /// The exit status of a program that ended by itself within its limits.
    pub fn code(&self) -> Option<i32> {
        match self.status {
            Status::Code(code) if self.exceeded.is_none() => Some(code),
            _ => None,
        }
    }

    pub fn succeeded(&self) -> bool {
        self.code() == Some(0)
    }
}
