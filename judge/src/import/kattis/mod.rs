//! Kattis and ICPC packages, in the versions legacy, 2023-07 and 2025-09.

mod data;
mod programs;
mod settings;

use anyhow::{Context, Result};
use yaml_rust2::Yaml;

use super::contents::Package;
use super::tree::Tree;
use super::yaml;
use crate::problem::config::{Objective, Protocol, Size};
use crate::util::text::escape;

/// The keys of `problem.yaml` that we read, and those that bear on no verdict.
const KNOWN_KEYS: &str = "problem_format_version type validation validator_flags limits constants name \
    grading scoring uuid version credits author source source_url license rights_owner \
    embargo_until keywords languages allow_file_writing";

/// Folders that change how a submission is judged.
const UNSUPPORTED_FOLDERS: [(&str, &str); 4] = [
    ("graders", "it has a grader of its own"),
    ("include", "it compiles files of its own with each submission"),
    ("static_validator", "it judges the source of a submission"),
    ("static_validators", "it judges the source of a submission"),
];

/// What `problem.yaml` says that the rest of the package depends on.
struct Metadata {
    is_legacy: bool,
    /// Its groups are scored by the keys of 2025-09.
    has_max_scores: bool,
    is_interactive: bool,
    /// Its subtasks have points, and not scores that the output validator gives.
    is_scoring: bool,
    /// `validation: custom`, which only a legacy package needs.
    is_custom: bool,
    /// It has an output validator, or is meant to have one.
    has_checker: bool,
    /// These come before each group's own.
    validator_flags: Vec<String>,
    constants: Vec<String>,
}

pub fn read(tree: &mut Tree) -> Result<Package> {
    let mut package = Package::new("Kattis");
    let problem = load(tree, "problem.yaml")?;
    let mut metadata = Metadata::read(&problem, &mut package).context("problem.yaml")?;
    read_limits(&problem["limits"], &metadata, &mut package).context("problem.yaml")?;
    read_time_limit(tree, &mut package)?;
    for (folder, reason) in UNSUPPORTED_FOLDERS {
        if tree.has_folder(folder) {
            package.unsupported.push(format!("{reason}, in {folder}/"));
        }
    }
    metadata.has_checker = programs::add_output_validator(tree, &metadata, &mut package)?;
    data::add_cases(tree, &metadata, &mut package)?;
    programs::add_input_validators(tree, &metadata, &mut package)?;
    programs::add_submissions(tree, &metadata, &mut package)?;
    Ok(package)
}

/// A file that is absent has no keys.
fn load(tree: &mut Tree, path: &str) -> Result<Yaml> {
    yaml::parse(&tree.text(path)?.unwrap_or_default()).with_context(|| escape(path))
}

impl Metadata {
    fn read(problem: &Yaml, package: &mut Package) -> Result<Self> {
        let version: String =
            yaml::value(problem, "problem_format_version", "")?.unwrap_or("legacy".into());
        if !["legacy", "2023-07", "2025-09"].iter().any(|known| version.starts_with(known)) {
            package.unsupported.push(format!("its format version is {version}"));
        }
        let mut kinds = yaml::words(problem, "type")?.unwrap_or_default();
        kinds.extend(yaml::words(problem, "validation")?.unwrap_or_default());
        let known = "pass-fail scoring interactive multi-pass default custom score";
        for kind in kinds.iter().filter(|kind| !known.split(' ').any(|known| known == *kind)) {
            package.unsupported.push(format!("its type is {kind}"));
        }
        for (key, _) in yaml::entries(problem) {
            if !KNOWN_KEYS.split(' ').any(|known| known == key) {
                package.notes.push(format!("`{key}` in problem.yaml is not known, and not used"));
            }
        }
        let is = |kind: &str| kinds.iter().any(|other| other == kind);
        let config = &mut package.config;
        config.title = title(&problem["name"]);
        config.protocol = Some(Protocol::Kattis);
        config.interactive = is("interactive").then_some(true);
        if is("score") {
            let is_min = ["scoring", "grading"]
                .iter()
                .any(|key| problem[*key]["objective"].as_str() == Some("min"));
            config.objective = Some(if is_min { Objective::Min } else { Objective::Max });
        }
        if is("multi-pass") {
            let most = yaml::value(&problem["limits"], "validation_passes", "")?;
            config.passes = most.or(2.try_into().ok());
        }
        Ok(Self {
            is_legacy: version.starts_with("legacy"),
            has_max_scores: version.starts_with("2025"),
            is_interactive: is("interactive"),
            has_checker: false,
            is_scoring: is("scoring") && !is("score"),
            is_custom: is("custom") || is("interactive") || is("multi-pass"),
            validator_flags: yaml::words(problem, "validator_flags")?.unwrap_or_default(),
            constants: yaml::entries(&problem["constants"])
                .into_iter()
                .map(|(name, _)| name)
                .collect(),
        })
    }

    /// The first of its constants that a text uses, as `{{NAME}}`.
    fn constant_in(&self, text: &[u8]) -> Option<String> {
        let has = |mark: String| memchr::memmem::find(text, mark.as_bytes()).is_some();
        let is_used =
            |name: &&String| ["}}", "."].iter().any(|end| has(format!("{{{{{name}{end}")));
        self.constants.iter().find(is_used).map(|name| format!("{{{{{name}}}}}"))
    }
}

/// A name is text, or text for each language.
fn title(name: &Yaml) -> Option<String> {
    let first = yaml::entries(name).first().map_or(name, |(_, text)| *text);
    yaml::scalar(&name["en"]).or(yaml::scalar(first))
}

fn read_limits(limits: &Yaml, metadata: &Metadata, package: &mut Package) -> Result<()> {
    let config = &mut package.config;
    let memory = Size(if metadata.is_legacy { 1 << 30 } else { 2 << 30 });
    config.time_limit = yaml::value(limits, "time_limit", "s")?;
    config.memory_limit = yaml::value(limits, "memory", "MB")?.or(Some(memory));
    config.helper_time_limit = yaml::value(limits, "validation_time", "s")?;
    // Counting what an interactive solution prints would slow every exchange.
    if !metadata.is_interactive {
        config.output_limit = yaml::value(limits, "output", "MB")?.or(Some(Size(8 << 20)));
    }
    let factor: Option<f64> = yaml::value(limits, "time_multiplier", "")?.or(yaml::value(
        &limits["time_multipliers"],
        "ac_to_time_limit",
        "",
    )?);
    let factor = factor.filter(|factor| (1.0..=1000.0).contains(factor));
    package.expectations.time_factor = factor.or(Some(if metadata.is_legacy { 5.0 } else { 2.0 }));
    Ok(())
}

/// Looks where DOMjudge keeps the limit. Only a package with none needs its time factor.
fn read_time_limit(tree: &mut Tree, package: &mut Package) -> Result<()> {
    let ini = tree.text("domjudge-problem.ini")?.unwrap_or_default();
    let mut settings = ini.lines().filter_map(|line| line.split_once('='));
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
    } else {
        let note = "it has no time limit, so the default applies; `verify` prints the one that \
                    its accepted solutions imply";
        package.notes.push(note.into());
    }
    Ok(())
}
