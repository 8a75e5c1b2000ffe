//! Reads the recorded runs of a problem.

use std::collections::HashMap;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use judge_core::problem::Problem;
use judge_core::problem::config::Objective;
use judge_core::problem::history::{self, Bests, RecordedRun};
use judge_core::util::shell::command;
use judge_core::util::text::show;

use super::compare::Comparison;

/// The recorded runs of a problem.
pub struct History {
    pub problem: String,
    pub objective: Option<Objective>,
    pub runs: Vec<RecordedRun>,
    /// For each scoring that a run had.
    bests: HashMap<Option<u32>, Bests>,
    folder: PathBuf,
}

impl History {
    pub fn load(Problem { place, task, .. }: &Problem) -> Result<Self> {
        let settings = show(&place.settings());
        ensure!(task.is_scored(), "{} has no scores; set `objective` in {settings}", place.name);
        let objective = task.grading().objective;
        let runs = history::load(place)?;
        ensure!(
            !runs.is_empty(),
            "no run is recorded yet; `{}` records one",
            command("test", [&place.name])
        );
        let mut bests = HashMap::new();
        for run in &runs {
            bests.entry(run.scoring).or_insert_with(|| Bests::of(&runs, objective, run.scoring));
        }
        let folder = history::folder(place);
        Ok(Self { problem: place.name.clone(), objective, runs, bests, folder })
    }

    /// The best scores that a run's can be held against.
    pub fn bests(&self, run: &RecordedRun) -> &Bests {
        &self.bests[&run.scoring]
    }

    /// Where the copy of a run's solution is.
    pub fn source(&self, run: &RecordedRun) -> Option<PathBuf> {
        Some(self.folder.join(run.number.to_string()).join(run.source.as_ref()?))
    }

    /// Compares the two runs with these numbers or labels, or else the last two, if there are two.
    pub fn compare(&self, names: &[String]) -> Result<Option<Comparison<'_>>> {
        let (old, new) = match (names, &self.runs[..]) {
            ([old, new], _) => (self.find(old)?, self.find(new)?),
            (_, [.., old, new]) => (old, new),
            _ => return Ok(None),
        };
        Ok(Some(Comparison::new(old, new, self.objective)))
    }

    /// The run with this number, or the last with this label.
    fn find(&self, name: &str) -> Result<&RecordedRun> {
        let numbered = self.runs.iter().find(|run| run.number.to_string() == name);
        let labelled = self.runs.iter().rfind(|run| run.label.as_deref() == Some(name));
        numbered.or(labelled).with_context(|| {
            let list = command("scores", [&self.problem]);
            format!("no run has the number or the label `{name}`; `{list}` lists them")
        })
    }
}
