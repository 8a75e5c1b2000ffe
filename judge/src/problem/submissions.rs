//! A problem's further solutions, and the verdicts that each is expected to get.
//!
//! A submission's folder gives its expectation, unless `submissions.toml` gives another.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use Expected::{Ac, Mle, Ole, Re, Tle, Wa};
use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::helpers::{is_no_program, sorted_entries};
use crate::util::files;
use crate::util::normalize::read_text;
use crate::util::text::{escape, show};

pub const FILE: &str = "submissions.toml";
/// The folder of submissions that have no expectation but their own.
pub const OTHER: &str = "other";

pub const ANY: &[Expected] = &[Ac, Wa, Tle, Mle, Ole, Re];
const FAILURES: &[Expected] = &[Wa, Tle, Mle, Ole, Re];
/// What Kattis calls a run-time error.
pub const CRASHES: &[Expected] = &[Mle, Ole, Re];

/// Each folder, with its permitted and its required verdicts.
const FOLDERS: [(&str, &[Expected], &[Expected]); 7] = [
    ("accepted", &[Ac], &[]),
    ("rejected", ANY, FAILURES),
    ("wrong_answer", &[Ac, Wa], &[Wa]),
    ("time_limit_exceeded", &[Ac, Tle], &[Tle]),
    ("run_time_error", &[Ac, Mle, Ole, Re], CRASHES),
    ("brute_force", &[Ac, Tle, Mle, Ole, Re], &[Tle, Mle, Ole, Re]),
    ("partially_accepted", ANY, FAILURES),
];

/// The verdicts that a solution can earn on a case.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
pub enum Expected {
    Ac,
    Wa,
    Tle,
    Mle,
    Ole,
    Re,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Expectation {
    /// Every case gets one of these.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub permitted: Vec<Expected>,
    /// Some case gets one of these, if there are any.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub required: Vec<Expected>,
    /// Why it is not to be run.
    pub skip: Option<String>,
}

/// What `submissions.toml` says.
#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "kebab-case", deny_unknown_fields)]
pub struct Expectations {
    /// The time limit is meant to be this many times the slowest accepted run.
    pub time_factor: Option<f64>,
    /// By the name of the submission.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub expect: BTreeMap<String, Expectation>,
}

#[derive(Clone)]
pub struct Submission {
    /// Such as `wrong_answer/greedy.cc`.
    pub name: String,
    pub path: PathBuf,
    pub expectation: Expectation,
}

impl Expectation {
    pub fn new(permitted: &[Expected], required: &[Expected]) -> Self {
        Self { permitted: permitted.to_vec(), required: required.to_vec(), skip: None }
    }

    pub fn skipped(reason: impl Into<String>) -> Self {
        Self { skip: Some(reason.into()), ..Self::default() }
    }

    pub fn of_folder(folder: &str) -> Option<Self> {
        let (_, permitted, required) = FOLDERS.iter().find(|(name, ..)| *name == folder)?;
        Some(Self::new(permitted, required))
    }

    pub fn is_accepted(&self) -> bool {
        self.permitted == [Ac]
    }

    pub fn permits_any(&self) -> bool {
        ANY.iter().all(|verdict| self.permitted.contains(verdict))
    }
}

impl Expectations {
    pub fn load(home: &Path) -> Result<Self> {
        let path = home.join(FILE);
        if !files::is_taken(&path) {
            return Ok(Self::default());
        }
        Self::parse(&read_text(&path)?).with_context(|| show(&path))
    }

    fn parse(text: &str) -> Result<Self> {
        let all: Self = toml::from_str(text)?;
        let is_sane = all.time_factor.is_none_or(|factor| (1.0..=1000.0).contains(&factor));
        ensure!(is_sane, "`time-factor` must be from 1 to 1000");
        for (name, expectation) in &all.expect {
            let says_something = expectation.skip.is_some() || !expectation.permitted.is_empty();
            ensure!(says_something, "`{}` needs `permitted` verdicts, or `skip`", escape(name));
        }
        Ok(all)
    }

    /// The submissions in a problem's folder.
    pub fn submissions(&self, home: &Path) -> Result<Vec<Submission>> {
        let mut found = Vec::new();
        for folder in FOLDERS.map(|(name, ..)| name).into_iter().chain([OTHER]) {
            for path in sorted_entries(&home.join(folder))? {
                let name = format!("{folder}/{}", path.file_name().unwrap_or_default().display());
                if is_no_program(&path) && !self.expect.contains_key(&name) {
                    continue;
                }
                let expectation = (self.expect.get(&name).cloned())
                    .or_else(|| Expectation::of_folder(folder))
                    .unwrap_or_else(|| {
                        Expectation::skipped(format!("{FILE} expects nothing of it"))
                    });
                found.push(Submission { name, path, expectation });
            }
        }
        for name in self.expect.keys() {
            ensure!(
                found.iter().any(|submission| submission.name == *name),
                "{} names `{}`, which is no submission; mend or remove the entry",
                show(&home.join(FILE)),
                escape(name)
            );
        }
        Ok(found)
    }
}
