//! Interactive problems. We relay between the solution and the interactor, to record the dialogue
//! and to spare both of them a broken pipe.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::path::Path;
use std::sync::{Mutex, OnceLock, mpsc};
use std::thread;
use std::time::Duration;

use anyhow::{Result, ensure};

use super::checker::Hearing;
use super::crash::is_accident;
use super::execute::Entrant;
use super::{Finding, Judge, Outcome};
use crate::problem::Role;
use crate::process::{Breach, Exit, Input, Link, Output, Program, Run};
use crate::seed;
use crate::settings::Protocol;

const LINES_KEPT: usize = 60;
const MONOLOGUE: usize = 6;
const LINE_BYTES_KEPT: usize = 200;

/// How long the end of one side's output is held back. If that side is exiting, its partner must
/// not react, and exit, before we have seen who was first.
const GRACE: Duration = Duration::from_millis(500);

/// The last lines that the two sides exchanged.
#[derive(Debug, Default)]
pub struct Dialogue {
    pub lines: VecDeque<Said>,
    pub dropped: u64,
    solution_bytes: u64,
}

#[derive(Debug, Default)]
pub struct Said {
    pub by_solution: bool,
    pub text: Vec<u8>,
    /// How many lines of the same speaker were dropped just before this one.
    pub skipped: u64,
    is_complete: bool,
}

/// What the two runs share.
#[derive(Default)]
struct Table {
    link: Link,
    output_limit: u64,
    dialogue: Mutex<Dialogue>,
    solution_ended_first: OnceLock<bool>,
}

impl Judge {
    pub(super) fn interact(
        &self,
        entrant: Entrant,
        interactor: &Program,
        checker: Option<&Program>,
        input: &Path,
        answer: Option<&Path>,
    ) -> Result<Outcome> {
        ensure!(
            checker.is_none() || self.problem.settings.protocol == Protocol::Testlib,
            "a Kattis interactor gives the verdict alone; remove the checker beside it"
        );
        let hearing = Hearing::new(self, Role::Interactor)?;
        File::create(hearing.log())?;
        let interactor =
            self.run_helper(hearing.call(interactor, input, &hearing.log(), answer)?);
        let table = Table { output_limit: entrant.limits.output, ..Table::default() };
        let is_settled = |exit: &Exit| !matches!(hearing.ruling(exit, b""), Ok(Finding::Accepted));
        let solution = entrant.run(Some(seed::derive(self.seed, 0)));
        let [mut solution, interactor] = table.converse(solution, interactor, is_settled)?;

        let dialogue = table.dialogue.into_inner().unwrap();
        let has_flooded = dialogue.solution_bytes > table.output_limit;
        if has_flooded {
            solution.breach.get_or_insert(Breach::Output(entrant.limits.output));
        }
        let solution_first = table.solution_ended_first.get() == Some(&true);
        let finding = match (hearing.ruling(&interactor, b""), Finding::fault(&solution)) {
            // An interactor that trips over the silence of a dead solution is not the culprit.
            (Err(_), Some(fault))
                if (solution_first || has_flooded) && is_accident(&interactor) =>
            {
                Ok(fault)
            }
            (Err(failure), _) => Err(failure),
            (Ok(refusal @ Finding::Refused(..)), _) if !solution_first => Ok(refusal),
            (Ok(_), Some(fault)) => Ok(fault),
            (Ok(Finding::Accepted), None) => checker.map_or(Ok(Finding::Accepted), |checker| {
                self.ask_checker(checker, input, &hearing.log(), answer)
            }),
            (ruling, None) => ruling,
        };
        let finding = finding.unwrap_or_else(|error| Finding::unjudged(&error));
        Ok(Outcome { dialogue: Some(dialogue), ..Outcome::of_run(finding, solution) })
    }
}

impl Table {
    /// Runs both sides. The solution is stopped once the interactor's exit `is_settled`.
    fn converse<'a>(
        &'a self,
        solution: Run<'a>,
        interactor: Run<'a>,
        is_settled: impl Fn(&Exit) -> bool + Send,
    ) -> Result<[Exit; 2]> {
        let (solution_hears, to_solution) = io::pipe()?;
        let (interactor_hears, to_interactor) = io::pipe()?;
        thread::scope(|scope| {
            let interactor = scope.spawn(move || {
                self.speak(interactor, false, interactor_hears, to_solution, is_settled)
            });
            let solution = self.speak(solution, true, solution_hears, to_interactor, |_| false);
            Ok([solution?, interactor.join().expect("the interactor's thread does not panic")?])
        })
    }

    fn speak<'a>(
        &'a self,
        run: Run<'a>,
        is_solution: bool,
        hears: PipeReader,
        partner: PipeWriter,
        is_settled: impl Fn(&Exit) -> bool,
    ) -> Result<Exit> {
        let (says, stdout) = io::pipe()?;
        let (running, ended) = mpsc::channel::<()>();
        thread::scope(|scope| {
            scope.spawn(move || {
                let _held_open = self.relay(says, is_solution, partner);
                let _ = ended.recv_timeout(GRACE);
            });
            let exit = run.link(&self.link).finish(Input::Pipe(hears), Output::Pipe(stdout));
            self.solution_ended_first.get_or_init(|| is_solution);
            if exit.as_ref().map_or(true, is_settled) {
                self.link.cancel();
            }
            drop(running);
            exit
        })
    }

    fn relay(&self, mut from: PipeReader, by_solution: bool, mut to: PipeWriter) -> PipeWriter {
        let mut buffer = [0; 16 << 10];
        while let Ok(length @ 1..) = from.read(&mut buffer) {
            let mut dialogue = self.dialogue.lock().unwrap();
            dialogue.record(by_solution, &buffer[..length]);
            if dialogue.solution_bytes > self.output_limit {
                self.link.cancel();
            }
            drop(dialogue);
            // If the partner has gone, keep reading: the speaker must not see a broken pipe.
            if to.write_all(&buffer[..length]).is_ok() && !by_solution {
                self.link.beat();
            }
        }
        to
    }
}

impl Dialogue {
    fn record(&mut self, by_solution: bool, bytes: &[u8]) {
        self.solution_bytes += if by_solution { bytes.len() as u64 } else { 0 };
        for part in bytes.split_inclusive(|&byte| byte == b'\n') {
            let goes_on = |last: &Said| last.by_solution == by_solution && !last.is_complete;
            if !self.lines.back().is_some_and(goes_on) {
                self.lines.push_back(Said { by_solution, ..Said::default() });
                self.shorten_monologue();
            }
            let line = self.lines.back_mut().expect("just pushed");
            let text = part.strip_suffix(b"\n");
            line.is_complete = text.is_some();
            line.text.extend(text.unwrap_or(part).iter().take(LINE_BYTES_KEPT - line.text.len()));
            if self.lines.len() > LINES_KEPT {
                self.dropped += self.lines.pop_front().map_or(0, |line| 1 + line.skipped);
            }
        }
    }

    /// Drops from the middle of one side's long run of lines, so that the other's stay in view.
    fn shorten_monologue(&mut self) {
        let Some(start) = self.lines.len().checked_sub(MONOLOGUE + 1) else { return };
        if self.lines.range(start..).all(|line| line.by_solution == self.lines[start].by_solution) {
            let dropped = self.lines.remove(start + 2).map_or(0, |line| 1 + line.skipped);
            self.lines[start + 2].skipped += dropped;
        }
    }
}
