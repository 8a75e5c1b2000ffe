//! A problem's further solutions, and the verdicts that each is expected to get.
//!
//! A submission's folder gives its expectation, unless `submissions.toml` gives another.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::helpers::is_no_program;
use super::verdict::Verdict::{self, Ac, Mle, Ole, Re, Tle, Wa};
use crate::util::decode::read_text;
use crate::util::files;
use crate::util::text::{escape, show};

/// The name of the file that outranks the folders.
pub const FILE: &str = "submissions.toml";
/// The folder of submissions that have no expectation but their own.
pub const OTHER: &str = "other";

/// In seconds.
pub const TIME_RESOLUTIONS: RangeInclusive<f64> = 0.001..=1000.0;

/// The verdicts that a solution can earn on a case.
pub const ANY: &[Verdict] = &[Ac, Wa, Tle, Mle, Ole, Re];
const FAILURES: &[Verdict] = &[Wa, Tle, Mle, Ole, Re];
/// What Kattis calls a run-time error.
pub const CRASHES: &[Verdict] = &[Mle, Ole, Re];

/// A folder of submissions, and what is expected of those in it.
struct Folder {
    name: &'static str,
    permitted: &'static [Verdict],
    required: &'static [Verdict],
}

const FOLDERS: [Folder; 7] = [
    Folder { name: "accepted", permitted: &[Ac], required: &[] },
    Folder { name: "rejected", permitted: ANY, required: FAILURES },
    Folder { name: "wrong_answer", permitted: &[Ac, Wa], required: &[Wa] },
    Folder { name: "time_limit_exceeded", permitted: &[Ac, Tle], required: &[Tle] },
    Folder { name: "run_time_error", permitted: &[Ac, Mle, Ole, Re], required: CRASHES },
    Folder {
        name: "brute_force",
        permitted: &[Ac, Tle, Mle, Ole, Re],
        required: &[Tle, Mle, Ole, Re],
    },
    Folder { name: "partially_accepted", permitted: ANY, required: FAILURES },
];

/// The verdicts that a submission must get.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Expectation {
    /// Every case gets one of these.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub permitted: Vec<Verdict>,
    /// Some case gets one of these, if there are any.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub required: Vec<Verdict>,
    /// Why it is not to be run.
    pub skip: Option<String>,
}

/// What `submissions.toml` says.
#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "kebab-case", deny_unknown_fields)]
pub struct Expectations {
    /// The time limit is meant to be this many times the slowest accepted run.
    pub time_factor: Option<f64>,
    /// That limit is rounded up to a multiple of so many seconds, or else of 1.
    pub time_resolution: Option<f64>,
    /// By the name of the submission.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub expect: BTreeMap<String, Expectation>,
}

/// A further solution, which `verify` holds against its expectation.
#[derive(Clone)]
pub struct Submission {
    /// Such as `wrong_answer/greedy.cc`.
    pub name: String,
    pub path: PathBuf,
    pub expectation: Expectation,
}

impl Expectation {
    pub fn new(permitted: &[Verdict], required: &[Verdict]) -> Self {
        Self { permitted: permitted.to_vec(), required: required.to_vec(), skip: None }
    }

    pub fn skipped(reason: impl Into<String>) -> Self {
        Self { skip: Some(reason.into()), ..Self::default() }
    }

    /// What is expected of the submissions in a folder, if its name says.
    pub fn of_folder(name: &str) -> Option<Self> {
        let folder = FOLDERS.iter().find(|folder| folder.name == name)?;
        Some(Self::new(folder.permitted, folder.required))
    }

    pub fn is_accepted(&self) -> bool {
        self.permitted == [Ac]
    }

    /// Whether no verdict of a program that runs would go against it.
    pub fn permits_any(&self) -> bool {
        ANY.iter().all(|verdict| self.permitted.contains(verdict))
    }

    /// Whether it is only to fall short somehow.
    pub fn is_any_failure(&self) -> bool {
        self.permits_any() && self.required == FAILURES
    }
}

impl Expectations {
    /// Reads the file in a problem's folder. A missing one says nothing.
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
        let is_sane = all.time_resolution.is_none_or(|step| TIME_RESOLUTIONS.contains(&step));
        ensure!(is_sane, "`time-resolution` must be from 0.001 to 1000");
        for (name, expectation) in &all.expect {
            let says_something = expectation.skip.is_some() || !expectation.permitted.is_empty();
            ensure!(says_something, "`{}` needs `permitted` verdicts, or `skip`", escape(name));
            for verdict in expectation.permitted.iter().chain(&expectation.required) {
                let known = "AC, WA, TLE, MLE, OLE or RE";
                ensure!(
                    ANY.contains(verdict),
                    "`{}` cannot expect {verdict}, only {known}",
                    escape(name)
                );
            }
        }
        Ok(all)
    }

    /// The submissions in a problem's folder.
    pub fn submissions(&self, home: &Path) -> Result<Vec<Submission>> {
        let mut found = Vec::new();
        for folder in FOLDERS.map(|folder| folder.name).into_iter().chain([OTHER]) {
            for path in files::sorted_entries(&home.join(folder))? {
                let name = format!("{folder}/{}", path.file_name().unwrap_or_default().display());
                if is_no_program(&path) && !self.expect.contains_key(&name) {
                    continue;
                }
                let expectation = match (self.expect.get(&name), Expectation::of_folder(folder)) {
                    (Some(own), _) => own.clone(),
                    (None, Some(usual)) => usual,
                    (None, None) => Expectation::skipped(format!("{FILE} expects nothing of it")),
                };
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
