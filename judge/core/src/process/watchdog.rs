//! Enforces limits by polling.
//!
//! Resource limits cannot do this job: `RLIMIT_AS` fails a program that reserves memory it never
//! touches, and `RLIMIT_CPU` counts whole seconds and fires early.

use std::mem;
use std::path::Path;
use std::time::Instant;

use super::launch::{Sample, TICK};
use super::limits::{Limit, Limits, Usage};
use super::os::Probe;

/// Tells when one run has exceeded a limit.
pub struct Watchdog<'a> {
    limits: Limits,
    probe: Probe,
    is_kept_waiting: Option<&'a (dyn Fn() -> bool + Sync)>,
    output_file: Option<&'a Path>,
    last_tick: Instant,
    output: u64,
    seen: Usage,
    on_stack: bool,
    /// What all its processes held together at the last tick.
    last_joint_memory: u64,
}

impl<'a> Watchdog<'a> {
    pub fn new(
        limits: Limits,
        probe: Probe,
        is_kept_waiting: Option<&'a (dyn Fn() -> bool + Sync)>,
        output_file: Option<&'a Path>,
    ) -> Self {
        Self {
            limits,
            probe,
            is_kept_waiting,
            output_file,
            last_tick: Instant::now(),
            output: 0,
            seen: Usage::default(),
            on_stack: false,
            last_joint_memory: 0,
        }
    }

    /// Counts output, and returns the part of it that is within the limit.
    pub fn count_output<'b>(&mut self, bytes: &'b [u8]) -> &'b [u8] {
        let room = self.limits.output.saturating_sub(self.output);
        self.output += bytes.len() as u64;
        &bytes[..room.min(bytes.len() as u64) as usize]
    }

    /// Looks at the program if a tick has passed, and says whether it is over a limit.
    pub fn must_stop(&mut self) -> bool {
        if self.last_tick.elapsed() < TICK {
            return self.output > self.limits.output;
        }
        self.tick();
        self.exceeded().is_some()
    }

    /// The limit exceeded, if any, and the usage. Polling misses short peaks, so the kernel's own
    /// final count has the last word.
    pub fn conclude(mut self, reported: Usage) -> (Option<Limit>, Usage) {
        self.seen = self.seen.max(reported);
        (self.exceeded(), self.seen)
    }

    fn tick(&mut self) {
        // A long gap means that we were suspended or starved, which is not the program's doing.
        let gap = self.last_tick.elapsed().min(10 * TICK);
        self.last_tick = Instant::now();
        let sample = self.probe.sample();
        if !sample.is_busy && !self.is_waiting_for_partner() {
            self.seen.idle += gap;
        }
        if sample.memory > self.limits.memory && self.seen.memory <= self.limits.memory {
            self.on_stack = self.probe.stack_size() > sample.memory / 2;
        }
        self.seen.cpu = self.seen.cpu.max(sample.cpu);
        let joint_memory = self.joint_memory(&sample);
        self.seen.memory = self.seen.memory.max(sample.memory).max(joint_memory);
    }

    /// What all its processes have held together since the last tick. It takes two looks, since a
    /// child that is being started seems for a moment to hold all that its parent does.
    fn joint_memory(&mut self, sample: &Sample) -> u64 {
        let is_in_doubt = sample.resident > self.limits.memory.max(sample.memory);
        let now = if is_in_doubt { self.probe.joint_memory() } else { sample.resident };
        now.min(mem::replace(&mut self.last_joint_memory, now))
    }

    /// The turn may pass between our two glances, so the program gets a second one.
    fn is_waiting_for_partner(&self) -> bool {
        self.is_kept_waiting.is_some_and(|is_waiting| is_waiting() || self.probe.sample().is_busy)
    }

    fn exceeded(&self) -> Option<Limit> {
        let Limits { cpu, idle, memory, output, .. } = self.limits;
        let file_size = || self.output_file?.metadata().ok().map(|file| file.len());
        if self.seen.cpu > cpu {
            Some(Limit::Cpu(cpu))
        } else if self.seen.idle > idle {
            Some(Limit::Idle(idle))
        } else if self.seen.memory > memory {
            Some(Limit::Memory { limit: memory, on_stack: self.on_stack })
        } else if self.output.max(file_size().unwrap_or(0)) > output {
            Some(Limit::Output(output))
        } else {
            None
        }
    }
}
