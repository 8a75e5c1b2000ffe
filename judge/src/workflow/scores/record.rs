//! Gathers the scores of a run as it goes, and records it when it is whole.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;
use std::time::UNIX_EPOCH;

use anyhow::{Result, ensure};

use crate::build::language;
use crate::evaluate::Outcome;
use crate::problem::Problem;
use crate::problem::case::Case;
use crate::problem::history::{self, Bests, Entry, RecordedRun};
use crate::problem::solution::Solution;
use crate::problem::verdict::Verdict;
use crate::process::interrupt;
use crate::util::units::milliseconds;
use crate::workflow::test_set::TestSet;

/// The scores of one problem in the run that is going on.
pub struct Scoreboard {
    /// From earlier runs only, so a ratio over 1 is a new best.
    pub bests: Bests,
    pub entries: Vec<Entry>,
    /// Where the outputs are kept.
    pub outputs: PathBuf,
}

impl Scoreboard {
    /// `None` for a problem that is not scored.
    pub fn start(problem: &Problem) -> Result<Option<Self>> {
        let Problem { place, task, .. } = problem;
        if !task.is_scored() {
            return Ok(None);
        }
        let scoring = Some(history::scoring_hash(problem)?);
        let bests = Bests::of(&history::load(place)?, task.grading().objective, scoring);
        Ok(Some(Self { bests, entries: Vec::new(), outputs: place.outputs.clone() }))
    }

    /// Notes a case whose input had this hash, and returns its ratio to the best.
    pub fn add(&mut self, case: &Case, input: u32, outcome: &Outcome) -> Option<f64> {
        let usage = outcome.usage.unwrap_or_default();
        let entry = Entry {
            case: case.name.clone(),
            input,
            verdict: outcome.verdict(),
            score: outcome.score(),
            cpu_ms: milliseconds(usage.cpu),
            wall_ms: milliseconds(usage.wall),
        };
        let ratio = entry.score.and(self.bests.ratio(&entry));
        self.entries.push(entry);
        ratio
    }
}

/// The records that a run of `test` will leave.
pub struct Recorder<'a>(Vec<PendingRun<'a>>);

/// The record of one problem's run, which still lacks its cases.
struct PendingRun<'a> {
    set: &'a TestSet,
    run: RecordedRun,
    source: Vec<u8>,
}

impl<'a> Recorder<'a> {
    /// Reads the sources now, since their author goes on editing during a long run.
    pub fn start(
        sets: &'a [TestSet],
        solution: &Solution,
        label: Option<&str>,
        flags: &[String],
    ) -> Result<Self> {
        let time = UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
        let mut pending = Vec::new();
        for set in sets.iter().filter(|set| set.is_whole()) {
            let Some(problem) = set.runnable().filter(|problem| problem.task.is_scored()) else {
                continue;
            };
            let (name, source) = read_source(solution, problem).unzip();
            let label = label.map(str::to_owned);
            let run = RecordedRun {
                label,
                time,
                source: name,
                flags: flags.to_vec(),
                scoring: Some(history::scoring_hash(problem)?),
                ..RecordedRun::default()
            };
            pending.push(PendingRun { set, run, source: source.unwrap_or_default() });
        }
        // A problem that did not load has a better message of its own.
        let has_loaded = sets.iter().all(|set| set.runnable().is_some());
        ensure!(
            label.is_none() || !pending.is_empty() || !has_loaded,
            "--label would be lost: only a run of all the cases of a problem with `objective` is recorded"
        );
        Ok(Self(pending))
    }

    /// Records each run that judged something, and passes its problem and its number to `recorded`.
    pub fn finish(
        self,
        boards: &BTreeMap<String, Scoreboard>,
        recorded: &mut dyn FnMut(&str, u32),
    ) -> Result<()> {
        for PendingRun { set, run, source } in self.0 {
            let cases = boards[&set.place.name].entries.clone();
            let has_run =
                cases.iter().any(|entry| entry.was_judged() && entry.verdict != Verdict::Ce);
            if has_run && interrupt::check().is_ok() {
                let number = history::save(&set.place, &RecordedRun { cases, ..run }, &source)?;
                recorded(&set.place.name, number);
            }
        }
        Ok(())
    }
}

/// The name and the text of the solution's main file.
fn read_source(solution: &Solution, problem: &Problem) -> Option<(String, Vec<u8>)> {
    let script = || solution.named_files().into_iter().find(|file| language::is_source(file));
    let path = solution.main_file(problem).or_else(script)?;
    Some((path.file_name()?.to_string_lossy().into_owned(), fs::read(&path).ok()?))
}
