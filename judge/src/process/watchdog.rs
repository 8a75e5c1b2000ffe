//! Enforces limits by polling.
//!
//! Resource limits cannot do this job: `RLIMIT_AS` fails a program that reserves memory it never
//! touches, and `RLIMIT_CPU` counts whole seconds and fires early.

use std::path::Path;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::{Breach, Limits, Usage, os};

pub const TICK: Duration = Duration::from_millis(10);

/// Joins the watchdogs of two programs that talk to each other: one that waits for its busy
/// partner is not asleep.
#[derive(Default)]
pub struct Link {
    pulse: AtomicU64,
    cancelled: AtomicBool,
}

impl Link {
    /// Records that the pair is making progress.
    pub fn beat(&self) {
        self.pulse.fetch_add(1, Relaxed);
    }

    /// Stops whichever of the two still runs.
    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }
}

pub struct Watchdog<'a> {
    limits: Limits,
    link: Option<&'a Link>,
    output_file: Option<&'a Path>,
    last_tick: Instant,
    last_pulse: u64,
    idle: Duration,
    stdout: u64,
    seen: Usage,
    on_stack: bool,
}

impl<'a> Watchdog<'a> {
    pub fn new(limits: Limits, link: Option<&'a Link>, output_file: Option<&'a Path>) -> Self {
        Self {
            limits,
            link,
            output_file,
            last_tick: Instant::now(),
            last_pulse: 0,
            idle: Duration::ZERO,
            stdout: 0,
            seen: Usage::default(),
            on_stack: false,
        }
    }

    /// Counts output, and returns the part of it that is within the limit.
    pub fn admit<'b>(&mut self, bytes: &'b [u8]) -> &'b [u8] {
        let room = self.limits.output.saturating_sub(self.stdout);
        self.stdout += bytes.len() as u64;
        &bytes[..room.min(bytes.len() as u64) as usize]
    }

    pub fn must_stop(&mut self, child: &os::Child) -> bool {
        if self.last_tick.elapsed() < TICK {
            return self.stdout > self.limits.output;
        }
        self.tick(child);
        self.breach().is_some() || self.link.is_some_and(|link| link.cancelled.load(Relaxed))
    }

    /// The limit broken, if any, and the usage. Polling misses short peaks, so the kernel's own
    /// final count has the last word.
    pub fn conclude(mut self, reported: Usage) -> (Option<Breach>, Usage) {
        self.seen = self.seen.max(reported);
        (self.breach(), self.seen)
    }

    fn tick(&mut self, child: &os::Child) {
        // A long gap means that we were suspended or starved, which is not the program's doing.
        let gap = self.last_tick.elapsed().min(10 * TICK);
        self.last_tick = Instant::now();
        let sample = child.sample();
        if !self.progressed(sample.runnable) {
            self.idle += gap;
        }
        if sample.memory > self.limits.memory && self.seen.memory <= self.limits.memory {
            self.on_stack = child.stack_size() > sample.memory / 2;
        }
        self.seen.cpu = self.seen.cpu.max(sample.cpu);
        self.seen.memory = self.seen.memory.max(sample.memory);
    }

    fn progressed(&mut self, runnable: bool) -> bool {
        let Some(link) = self.link else { return runnable };
        if runnable {
            link.beat();
        }
        let pulse = link.pulse.load(Relaxed);
        std::mem::replace(&mut self.last_pulse, pulse) != pulse
    }

    fn breach(&self) -> Option<Breach> {
        let Limits { cpu, idle, memory, output, .. } = self.limits;
        let file_size = || self.output_file?.metadata().ok().map(|file| file.len());
        if self.seen.cpu > cpu {
            Some(Breach::Cpu(cpu))
        } else if self.idle > idle {
            Some(Breach::Idle(idle))
        } else if self.seen.memory > memory {
            Some(Breach::Memory { limit: memory, on_stack: self.on_stack })
        } else if self.stdout.max(file_size().unwrap_or(0)) > output {
            Some(Breach::Output(output))
        } else {
            None
        }
    }
}
