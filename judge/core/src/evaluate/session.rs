//! Runs a solution and an interactor joined by pipes.
//!
//! # Theory of operation
//!
//! ```text
//! solution ──queries──▶ interactor
//!          ◀──replies──
//! ```
//!
//! The two talk directly, which is as fast as on a judge. To record the dialogue, a relay thread is
//! put into the middle of each pipe.
//!
//! We keep a copy of each pipe's reading end, and drain it once its reader has ended. So neither
//! side ever sees a broken pipe.
//!
//! We also keep a copy of the writing end of the queries, so the interactor sees the end of its
//! input only when we close that. After a solution has crashed, we first wait until the interactor
//! has read everything and has either ended or gone to sleep. That tells a verdict on what the
//! solution said from a reaction to its silence, whichever of the two the scheduler favoured.
//!
//! A side that sleeps while the other is busy is waiting its turn. Any other sleep counts against
//! its wall-clock limit, and so does the solution's wait for room in a full pipe.

use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::sync::Mutex;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::thread::{self, Scope};

use anyhow::Result;

use super::transcript::{Speaker, Transcript};
use crate::process::{Control, Exit, Input, Limit, Output, Run, TICK, os};

/// For how many ticks in a row an interactor must sleep to count as waiting for more input.
const QUIET_TICKS: u32 = 5;

/// Whether the dialogue is written down. That slows it.
#[derive(Clone, Copy, PartialEq)]
pub enum Recording {
    Off,
    On,
}

/// One dialogue between a solution and an interactor.
pub struct Session {
    output_limit: u64,
    /// `None` if the dialogue is not recorded.
    transcript: Option<Mutex<Transcript>>,
    solution: Control,
    interactor: Control,
    /// The bytes of the solution that we have seen: all of them if it is recorded, and otherwise
    /// those that the interactor did not read.
    printed: AtomicU64,
}

/// How a session ended.
pub struct Ending {
    pub solution: Exit,
    pub interactor: Exit,
    /// The solution, if it failed while the interactor was waiting for more. What the interactor
    /// did after that means nothing.
    pub first_to_fail: Speaker,
    /// When the solution ended, the interactor had yet to read some of what it printed.
    pub had_unread_queries: bool,
}

impl Session {
    pub fn new(output_limit: u64, recording: Recording) -> Self {
        Self {
            output_limit,
            transcript: (recording == Recording::On).then(Mutex::default),
            solution: Control::default(),
            interactor: Control::default(),
            printed: AtomicU64::new(0),
        }
    }

    pub fn into_transcript(self) -> Option<Transcript> {
        self.transcript.map(|transcript| transcript.into_inner().unwrap())
    }

    /// Runs both sides. The solution is stopped as soon as the interactor ends without accepting.
    pub fn run(
        &self,
        solution: Run,
        interactor: Run,
        accepts: &(dyn Fn(&Exit) -> bool + Sync),
    ) -> Result<Ending> {
        thread::scope(|scope| {
            let (queries_in, to_interactor) = io::pipe()?;
            let (replies_in, to_solution) = io::pipe()?;
            let queries_out = self.relayed(scope, Speaker::Solution, to_interactor.try_clone()?)?;
            let replies_out = self.relayed(scope, Speaker::Interactor, to_solution)?;
            let unread_queries = queries_in.try_clone()?;
            let stdin = Input::Pipe(replies_in.try_clone()?);
            let stdout = Output::Pipe(queries_out.try_clone()?);
            let interactor = scope
                .spawn(move || self.run_interactor(interactor, queries_in, replies_out, accepts));

            let is_kept_waiting = || self.interactor.is_busy() && !os::is_full(&queries_out);
            let solution = solution.control(&self.solution).waits_for(&is_kept_waiting);
            let mut solution = solution.finish(stdin, stdout);
            scope.spawn(move || io::copy(&mut &replies_in, &mut io::sink()));
            if let Ok(exit) = &mut solution {
                self.apply_output_limit(exit);
            }
            let had_unread_queries = os::has_unread(&unread_queries);
            let was_waiting =
                self.let_interactor_catch_up(&solution, &unread_queries, &to_interactor);
            let was_running = !self.interactor.has_ended();
            drop((queries_out, to_interactor));

            let interactor = interactor.join().expect("a panic ends the process");
            let mut solution = solution?;
            // The last of its output may have been counted only after it ended.
            self.apply_output_limit(&mut solution);
            let first_to_fail = if was_waiting || (was_running && solution.exceeded.is_some()) {
                Speaker::Solution
            } else {
                Speaker::Interactor
            };
            Ok(Ending { solution, interactor: interactor?, first_to_fail, had_unread_queries })
        })
    }

    fn run_interactor(
        &self,
        interactor: Run,
        queries: PipeReader,
        replies: PipeWriter,
        accepts: &(dyn Fn(&Exit) -> bool + Sync),
    ) -> Result<Exit> {
        let is_kept_waiting = || self.solution.is_busy();
        let interactor = interactor.control(&self.interactor).waits_for(&is_kept_waiting);
        let exit = interactor.finish(Input::Pipe(queries.try_clone()?), Output::Pipe(replies));
        if !exit.as_ref().is_ok_and(accepts) {
            self.solution.stop();
        }
        let mut buffer = [0; 16 << 10];
        while let Ok(length @ 1..) = (&queries).read(&mut buffer) {
            if self.transcript.is_none() {
                self.count_printed(length);
            }
        }
        exit
    }

    /// After the solution has failed, lets the interactor judge what it had said by then. Returns
    /// whether the interactor was still waiting for more, in which case it is stopped.
    fn let_interactor_catch_up(
        &self,
        solution: &Result<Exit>,
        queries: &PipeReader,
        to_interactor: &PipeWriter,
    ) -> bool {
        let mut quiet_ticks = match solution {
            Ok(exit) if exit.succeeded() => return false,
            // It has had the whole time limit already.
            Ok(Exit { exceeded: Some(Limit::Cpu(_) | Limit::Idle(_)), .. }) | Err(_) => QUIET_TICKS,
            Ok(_) => 0,
        };
        while quiet_ticks < QUIET_TICKS && !self.interactor.has_ended() {
            thread::sleep(TICK);
            os::wait_until_read(to_interactor);
            let is_quiet = !os::has_unread(queries) && !self.interactor.is_busy();
            quiet_ticks = if is_quiet { quiet_ticks + 1 } else { 0 };
        }
        let is_waiting = !self.interactor.has_ended();
        self.interactor.stop();
        is_waiting
    }

    /// Where a side writes to reach the pipe `to`: the pipe itself, or a relay that records it.
    fn relayed<'scope>(
        &'scope self,
        scope: &'scope Scope<'scope, '_>,
        speaker: Speaker,
        mut to: PipeWriter,
    ) -> io::Result<PipeWriter> {
        let Some(transcript) = &self.transcript else { return Ok(to) };
        let (reader, writer) = io::pipe()?;
        scope.spawn(move || {
            let mut buffer = [0; 16 << 10];
            while let Ok(length @ 1..) = (&reader).read(&mut buffer) {
                let length =
                    if speaker == Speaker::Solution { self.count_printed(length) } else { length };
                transcript.lock().unwrap().record(speaker, &buffer[..length]);
                let _ = to.write_all(&buffer[..length]);
            }
        });
        Ok(writer)
    }

    /// Counts bytes of the solution's, and returns how many of them are within the output limit.
    fn count_printed(&self, length: usize) -> usize {
        let room = self.output_limit.saturating_sub(self.printed.fetch_add(length as u64, Relaxed));
        if room < length as u64 {
            self.solution.stop();
        }
        room.min(length as u64) as usize
    }

    fn apply_output_limit(&self, solution: &mut Exit) {
        if self.printed.load(Relaxed) > self.output_limit {
            solution.exceeded.get_or_insert(Limit::Output(self.output_limit));
        }
    }
}
