//! `problem.yaml`: the kind of problem, and its limits.

use std::collections::BTreeMap;
use std::num::NonZeroU8;

use anyhow::{Context, Result, ensure};
use judge_core::problem::config::{Objective, Protocol, Size};
use judge_core::problem::submissions::TIME_RESOLUTIONS;
use judge_core::util::text::{self, escape};
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::load;
use crate::import::formats::contents::Package;
use crate::import::formats::tree::{Files, Tree};
use crate::import::formats::yaml::{Value, Words, quantity};

/// The keys that bear on no case's verdict: credits, what is shown, what may be submitted, and how
/// tools choose a time limit. We let any solution write files.
const HARMLESS: &str = "uuid version credits author source source_url license rights_owner \
    embargo_until keywords languages allow_file_writing show_test_data_groups code \
    compilation_time compilation_memory validation_memory validation_output \
    time_safety_margin time_limit_to_tle";

/// The keys of `domjudge-problem.ini` that we read, or that bear on no verdict.
const KNOWN_IN_INI: [&str; 9] = [
    "timelimit",
    "name",
    "probid",
    "externalid",
    "short-name",
    "color",
    "points",
    "allow_submit",
    "allow_judge",
];

const VERSIONS: [&str; 3] = ["legacy", "2023-07", "2025-09"];

/// The words of `type` and of `validation`.
const KINDS: [&str; 7] =
    ["pass-fail", "scoring", "interactive", "multi-pass", "default", "custom", "score"];

#[derive(Default, Deserialize)]
struct ProblemFile {
    problem_format_version: Option<String>,
    name: Option<Value>,
    r#type: Option<Words>,
    validation: Option<Words>,
    validator_flags: Option<Words>,
    limits: Option<Limits>,
    constants: Option<BTreeMap<String, Constant>>,
    scoring: Option<Scoring>,
    /// The older name of `scoring`.
    grading: Option<Scoring>,
}

/// Only a constant's name matters, since a file that uses one is refused. A bare `IgnoredAny`
/// would count as an unknown key.
#[derive(Deserialize)]
#[serde(untagged)]
enum Constant {
    Any(IgnoredAny),
}

#[derive(Default, Deserialize)]
struct Limits {
    time_limit: Option<String>,
    memory: Option<String>,
    output: Option<String>,
    validation_time: Option<String>,
    validation_passes: Option<NonZeroU8>,
    time_resolution: Option<f64>,
    time_multiplier: Option<f64>,
    time_multipliers: Option<TimeMultipliers>,
}

#[derive(Deserialize)]
struct TimeMultipliers {
    ac_to_time_limit: Option<f64>,
}

#[derive(Deserialize)]
struct Scoring {
    objective: Option<Objective>,
}

/// What `problem.yaml` says that the rest of the package depends on.
pub struct Metadata {
    pub is_legacy: bool,
    /// Its groups are scored by the keys of that version, and its output limit covers stderr.
    pub is_2025: bool,
    pub is_interactive: bool,
    /// Its subtasks have points. A legacy problem with `score` is a scored one instead.
    pub is_scoring: bool,
    /// `validation: custom`, which only a legacy package needs.
    pub is_custom: bool,
    /// It has an output validator, or is meant to have one. This is set once its files are read.
    pub has_checker: bool,
    /// These come before each group's own.
    pub validator_flags: Vec<String>,
    constants: Vec<String>,
}

impl Metadata {
    /// Also gives the package its title, its kind and its limits.
    pub fn read(tree: &mut Tree, package: &mut Package) -> Result<Self> {
        let parsed = load(tree, "problem.yaml", HARMLESS)?;
        package.add_unknown_keys("problem.yaml", parsed.unknown_keys);
        let file: ProblemFile = parsed.value;

        let version = file.problem_format_version.unwrap_or("legacy".into());
        if !VERSIONS.iter().any(|known| version.starts_with(known)) {
            package.unsupported.push(format!("its format version is {version}"));
        }
        let kinds = [file.r#type, file.validation].into_iter().flatten();
        let kinds = Words(kinds.flat_map(|words| words.0).collect());
        for kind in kinds.0.iter().filter(|kind| !KINDS.contains(&kind.as_str())) {
            package.unsupported.push(format!("its type is {kind}"));
        }
        let metadata = Self {
            is_legacy: version.starts_with("legacy"),
            is_2025: version.starts_with("2025"),
            is_interactive: kinds.has("interactive"),
            has_checker: false,
            is_scoring: kinds.has("scoring") && !kinds.has("score"),
            is_custom: kinds.has("custom") || kinds.has("interactive") || kinds.has("multi-pass"),
            validator_flags: file.validator_flags.map(|flags| flags.0).unwrap_or_default(),
            constants: file.constants.unwrap_or_default().into_keys().collect(),
        };

        let limits = file.limits.unwrap_or_default();
        let config = &mut package.config;
        config.title = file.name.and_then(title);
        config.protocol = Some(Protocol::Kattis);
        config.interactive = metadata.is_interactive.then_some(true);
        if kinds.has("score") {
            let stated = file.scoring.or(file.grading).and_then(|scoring| scoring.objective);
            config.objective = stated.or(Some(Objective::Max));
        }
        if kinds.has("multi-pass") {
            config.passes = limits.validation_passes.or(NonZeroU8::new(2));
        }
        limits.apply(&metadata, package).context("problem.yaml")?;
        read_time_limit(tree, package)?;
        Ok(metadata)
    }

    /// The first of its constants that a text uses, as `{{NAME}}`.
    pub fn constant_in(&self, text: &[u8]) -> Option<String> {
        let has = |mark: String| text::contains(text, mark);
        let is_used =
            |name: &&String| ["}}", "."].iter().any(|end| has(format!("{{{{{name}{end}")));
        self.constants.iter().find(is_used).map(|name| format!("{{{{{name}}}}}"))
    }

    pub fn constant_in_program(&self, program: &Files) -> Option<String> {
        program.values().find_map(|bytes| self.constant_in(bytes))
    }
}

impl Limits {
    fn apply(&self, metadata: &Metadata, package: &mut Package) -> Result<()> {
        let config = &mut package.config;
        let memory = Size(if metadata.is_legacy { 1 << 30 } else { 2 << 30 });
        config.time_limit = quantity("time_limit", &self.time_limit, "s")?;
        config.memory_limit = quantity("memory", &self.memory, "MB")?.or(Some(memory));
        config.helper_time_limit = quantity("validation_time", &self.validation_time, "s")?;
        // Counting what an interactive solution prints would slow every exchange.
        if !metadata.is_interactive {
            config.output_limit = quantity("output", &self.output, "MB")?.or(Some(Size(8 << 20)));
            config.count_stderr = metadata.is_2025.then_some(true);
        }
        let newer = self.time_multipliers.as_ref().and_then(|factors| factors.ac_to_time_limit);
        let factor =
            self.time_multiplier.or(newer).filter(|factor| (1.0..=1000.0).contains(factor));
        package.expectations.time_factor =
            factor.or(Some(if metadata.is_legacy { 5.0 } else { 2.0 }));
        let is_sane = self.time_resolution.is_none_or(|step| TIME_RESOLUTIONS.contains(&step));
        ensure!(is_sane, "`time_resolution` must be from 0.001 to 1000");
        package.expectations.time_resolution = self.time_resolution;
        Ok(())
    }
}

/// Looks where DOMjudge keeps the limit. Only a package with none needs its time factor.
fn read_time_limit(tree: &mut Tree, package: &mut Package) -> Result<()> {
    let ini = tree.text("domjudge-problem.ini")?.unwrap_or_default();
    let mut settings = ini
        .lines()
        .filter(|line| !line.starts_with([';', '#']))
        .filter_map(|line| line.split_once('='));
    let keys = settings.clone().map(|(key, _)| key.trim());
    let unknown = keys.filter(|key| !KNOWN_IN_INI.contains(key)).map(str::to_owned);
    package.add_unknown_keys("domjudge-problem.ini", unknown.collect());
    let in_ini =
        settings.find(|(key, _)| key.trim() == "timelimit").map(|(_, value)| value.to_owned());
    if package.config.time_limit.is_none()
        && let Some(seconds) = tree.text(".timelimit")?.or(in_ini)
    {
        let seconds = seconds.trim().trim_matches(['\'', '"']);
        let limit = format!("{seconds}s").parse().ok();
        let failure = || {
            format!("`{}` is no time limit, in .timelimit or domjudge-problem.ini", escape(seconds))
        };
        package.config.time_limit = Some(limit.with_context(failure)?);
    }
    if package.config.time_limit.is_some() {
        package.expectations.time_factor = None;
        package.expectations.time_resolution = None;
    } else {
        let note =
            "it has no time limit; `verify` prints the one that its accepted solutions imply";
        package.notes.push(note.into());
    }
    Ok(())
}

/// A name is text, or text for each language, of which English comes first.
fn title(name: Value) -> Option<String> {
    match name {
        Value::Text(text) => Some(text),
        Value::Map(mut names) => title(names.remove("en").or(names.into_values().next())??),
        Value::List(_) => None,
    }
}
