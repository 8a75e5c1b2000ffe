//! The recorded runs of a scored problem: `scores/1/`, `scores/2/` and so on, in its folder.
//!
//! A run's folder holds `run.json` and a copy of the solution. It is written under a hidden name
//! and then renamed, so it is there whole or not at all, and two runs at once get two numbers.

use std::collections::HashMap;
use std::fs;
use std::io::Read;
use std::path::PathBuf;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::config::{Config, Objective};
use super::helpers::Role;
use super::model::Problem;
use super::verdict::Verdict;
use super::workspace::Place;
use crate::util::decode::read_text;
use crate::util::files;
use crate::util::seed::stable_hash;
use crate::util::text::show;

const RUN_FILE: &str = "run.json";

/// One run of `test` on all the cases.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct RecordedRun {
    /// From 1. It is the name of its folder.
    #[serde(skip)]
    pub number: u32,
    pub label: Option<String>,
    /// When it started, in seconds since 1970.
    pub time: u64,
    /// The name of the copy of the solution.
    pub source: Option<String>,
    /// What the command line said about the solution and the limits.
    pub flags: Vec<String>,
    /// The [`scoring_hash`]. Runs from before we recorded it are taken to have had the same.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scoring: Option<u32>,
    pub cases: Vec<Entry>,
}

impl RecordedRun {
    /// Whether its scores can be held against those that this scoring gave.
    pub fn is_scored_like(&self, scoring: Option<u32>) -> bool {
        self.scoring.zip(scoring).is_none_or(|(own, other)| own == other)
    }
}

/// A hash of all that gives a problem's scores: its helpers' sources, apart from their spacing, and
/// their arguments.
pub fn scoring_hash(problem: &Problem) -> Result<u32> {
    let Config { checker_args, score_label, groups, .. } = &problem.config;
    let of_groups = groups.iter().flatten().flat_map(|group| &group.checker_args);
    let words = checker_args.iter().chain(of_groups).flatten().chain(score_label);
    let mut bytes: Vec<u8> = words.flat_map(|word| word.bytes()).collect();

    let tools = problem.place.home.join("tools").join("src");
    let mut programs = vec![&*tools];
    for role in [Role::Checker, Role::Interactor] {
        programs.extend(problem.helpers.source(role)?);
    }
    for program in programs {
        let mut sources = vec![program.to_owned()];
        if !program.is_file() {
            sources = files::below(program)?.into_iter().map(|file| program.join(file)).collect();
            sources.retain(|file| !file.iter().any(|part| part == "__pycache__"));
        }
        for source in sources {
            files::open(&source)?.read_to_end(&mut bytes)?;
        }
    }
    Ok(stable_hash(bytes.into_iter().filter(|byte| !byte.is_ascii_whitespace())))
}

/// How one case went in one run.
#[derive(Clone, Serialize, Deserialize)]
pub struct Entry {
    pub case: String,
    /// The [`input_hash`]. Scores for different inputs are never compared.
    pub input: u32,
    pub verdict: Verdict,
    /// `None` unless it passed.
    pub score: Option<f64>,
    pub cpu_ms: u64,
    pub wall_ms: u64,
}

/// Names one input: a case, as it was when it was judged.
#[derive(PartialEq, Eq, Hash)]
pub struct InputKey {
    case: String,
    hash: u32,
}

impl Entry {
    /// What must be the same for two scores to be compared.
    pub fn key(&self) -> InputKey {
        InputKey { case: self.case.clone(), hash: self.input }
    }

    /// An `ERR` says nothing about the solution.
    pub fn was_judged(&self) -> bool {
        self.verdict != Verdict::Err
    }
}

/// The best score for each input. There is none while nobody has said which scores are better.
pub struct Bests {
    objective: Option<Objective>,
    scores: HashMap<InputKey, f64>,
}

impl Bests {
    /// Among the runs that had this scoring.
    pub fn of(runs: &[RecordedRun], objective: Option<Objective>, scoring: Option<u32>) -> Self {
        let mut scores = HashMap::new();
        for entry in
            runs.iter().filter(|run| run.is_scored_like(scoring)).flat_map(|run| &run.cases)
        {
            let Some((score, objective)) = entry.score.zip(objective) else { continue };
            let best = scores.entry(entry.key()).or_insert(score);
            if objective.gain(*best, score) > 0.0 {
                *best = score;
            }
        }
        Self { objective, scores }
    }

    /// How an entry stands to the best for its input: over 1 if it is better, and 0 if it failed.
    /// `None` if there is no best yet, or if a ratio would mean nothing, as with negative scores.
    pub fn ratio(&self, entry: &Entry) -> Option<f64> {
        let best = *self.scores.get(&entry.key())?;
        let Some(score) = entry.score else { return entry.was_judged().then_some(0.0) };
        if score == best {
            return Some(1.0);
        }
        let (above, below) = match self.objective? {
            Objective::Max => (score, best),
            Objective::Min => (best, score),
        };
        (above >= 0.0 && below > 0.0).then(|| above / below)
    }
}

/// The folder of a problem's recorded runs.
pub fn folder(place: &Place) -> PathBuf {
    place.home.join("scores")
}

/// Every recorded run, the oldest first.
pub fn load(place: &Place) -> Result<Vec<RecordedRun>> {
    let mut runs = Vec::new();
    for (number, folder) in numbered(place)? {
        let path = folder.join(RUN_FILE);
        let advice = || format!("{} is damaged; mend or remove that folder", show(&folder));
        let run = serde_json::from_str(&read_text(&path).with_context(advice)?);
        runs.push(RecordedRun { number, ..run.with_context(advice)? });
    }
    Ok(runs)
}

/// Records a run, with the text of its source, under the next number. Returns that number.
pub fn save(place: &Place, run: &RecordedRun, source: &[u8]) -> Result<u32> {
    let folder = folder(place);
    let context = || format!("cannot record the run in {}", show(&folder));
    files::create_folder(&folder)?;
    let hidden = tempfile::Builder::new().prefix(".").tempdir_in(&folder).with_context(context)?;
    // A temporary folder is private, and one inside it is not.
    let draft = hidden.path().join("run");
    files::create(&draft.join(RUN_FILE), &serde_json::to_vec(run)?[..])?;
    if let Some(name) = &run.source {
        files::create(&draft.join(name), source)?;
    }
    let mut number = numbered(place)?.last().map_or(0, |(number, _)| *number);
    loop {
        number = number.checked_add(1).with_context(context)?;
        let path = folder.join(number.to_string());
        match fs::rename(&draft, &path) {
            // Another run took this number first.
            Err(_) if files::is_taken(&path) => {}
            renamed => return renamed.map(|()| number).with_context(context),
        }
    }
}

/// The folder of each run, with its number, in order.
fn numbered(place: &Place) -> Result<Vec<(u32, PathBuf)>> {
    let number = |path: PathBuf| Some((path.file_name()?.to_str()?.parse().ok()?, path));
    let mut found: Vec<_> =
        files::entries(&folder(place))?.into_iter().filter_map(number).collect();
    found.sort();
    Ok(found)
}
