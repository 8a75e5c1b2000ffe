//! Records the run of a scored problem in its history, if it is whole.

use std::collections::BTreeMap;
use std::fs;
use std::time::UNIX_EPOCH;

use anyhow::{Result, ensure};
use judge_core::build::language;
use judge_core::problem::Problem;
use judge_core::problem::history::{self, RecordedRun};
use judge_core::problem::solution::Solution;
use judge_core::problem::verdict::Verdict;
use judge_core::testing::run::Observer;
use judge_core::testing::scoreboard::Scoreboard;
use judge_core::testing::test_set::TestSet;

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

    /// Records each run that judged something.
    pub fn finish(
        self,
        boards: &BTreeMap<String, Scoreboard>,
        observer: &mut dyn Observer,
    ) -> Result<()> {
        for PendingRun { set, run, source } in self.0 {
            let cases = boards[&set.place.name].entries.clone();
            let has_run =
                cases.iter().any(|entry| entry.was_judged() && entry.verdict != Verdict::Ce);
            if has_run {
                let number = history::save(&set.place, &RecordedRun { cases, ..run }, &source)?;
                observer.recorded(&set.place.name, number);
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
