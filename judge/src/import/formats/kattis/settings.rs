//! What `testdata.yaml`, `test_group.yaml` and a case's own file say about the cases below them.

use std::collections::HashMap;

use anyhow::Result;
use judge_core::problem::config::{Check, Tolerance};
use serde::Deserialize;

use super::load;
use crate::import::formats::contents::Package;
use crate::import::formats::paths::{join, parent};
use crate::import::formats::tree::Tree;
use crate::import::formats::yaml::{Value, Words};

/// The keys that bear on no verdict. A static validator is refused by its folder.
const HARMLESS: &str = "hint description full_feedback range input_visualizer_args \
    output_visualizer_args static_validator_args static_validation_score";

/// The file of a folder or of a case, in any version.
#[derive(Default, Deserialize)]
pub struct SettingsFile {
    args: Option<Words>,
    output_validator_args: Option<Words>,
    input_validator_args: Option<Value>,
    pub max_score: Option<String>,
    pub score_aggregation: Option<Aggregation>,
    pub require_pass: Option<Words>,

    // The legacy format's.
    output_validator_flags: Option<Words>,
    input_validator_flags: Option<Value>,
    grading: Option<Grader>,
    pub grader_flags: Option<Words>,
    pub on_reject: Option<OnReject>,
    pub accept_score: Option<f64>,
    pub reject_score: Option<f64>,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Aggregation {
    PassFail,
    Sum,
    Min,
}

#[derive(PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Grader {
    Default,
    Custom,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum OnReject {
    Break,
    Continue,
}

/// The files of the folders that have cases below them.
#[derive(Default)]
pub struct Folders {
    /// By the folder's path within `data/`. `None` if it has no file.
    files: HashMap<String, Option<SettingsFile>>,
    absent: SettingsFile,
    pub has_unknown_keys: bool,
}

/// A folder or a case inherits each of these from the folder above.
#[derive(Clone, Default, PartialEq)]
pub struct Settings {
    pub checker_args: Vec<String>,
    pub validator_args: Vec<String>,
    /// The validators take different arguments, which we cannot express.
    pub has_args_by_validator: bool,
    pub unsupported: Option<String>,
}

/// What the flags of Kattis's default output validator come to.
#[derive(Clone, Copy, PartialEq)]
pub struct DefaultValidator {
    pub check: Check,
    pub ignore_case: bool,
    pub absolute: Option<Tolerance>,
    pub relative: Option<Tolerance>,
}

impl Folders {
    /// The settings of a case, by its path within `data/`. This reads the files that it needs.
    pub fn settings_of(
        &mut self,
        tree: &mut Tree,
        case: &str,
        package: &mut Package,
    ) -> Result<Settings> {
        let mut settings = Settings::default();
        for folder in ancestors(parent(case)).into_iter().rev() {
            if !self.files.contains_key(folder) {
                let [old, new] = ["testdata.yaml", "test_group.yaml"]
                    .map(|file| join("data", &join(folder, file)));
                let path = if tree.position(&new).is_some() { new } else { old };
                let file = self.read(tree, &path, package)?;
                self.files.insert(folder.to_owned(), file);
            }
            settings.update(self.file(folder));
        }
        if let Some(own) = self.read(tree, &format!("data/{case}.yaml"), package)? {
            settings.update(&own);
        }
        if tree.has_folder(&format!("data/{case}.files")) {
            settings.unsupported = Some("it gives files to the submission".into());
        }
        Ok(settings)
    }

    pub fn file(&self, folder: &str) -> &SettingsFile {
        self.files.get(folder).and_then(Option::as_ref).unwrap_or(&self.absent)
    }

    pub fn has_file(&self, folder: &str) -> bool {
        matches!(self.files.get(folder), Some(Some(_)))
    }

    /// Whether a folder below `outer`, down to `inner`, has a file, and so is a group of its own.
    pub fn has_file_between(&self, outer: &str, inner: &str) -> bool {
        ancestors(inner)
            .into_iter()
            .take_while(|folder| *folder != outer)
            .any(|folder| self.has_file(folder))
    }

    /// A key's value in a folder, or else in the nearest above it that has one.
    pub fn inherited<'a, T>(
        &'a self,
        folder: &str,
        key: impl Fn(&'a SettingsFile) -> Option<T>,
    ) -> Option<T> {
        ancestors(folder).into_iter().find_map(|folder| key(self.file(folder)))
    }

    /// Whether some folder has the grader accept a submission that fails a case.
    pub fn forgives_failures(&self) -> bool {
        let mut flags = self.files.values().flatten().filter_map(|file| file.grader_flags.as_ref());
        flags.any(|flags| flags.has("always_accept") || flags.has("accept_if_any_accepted"))
    }

    fn read(
        &mut self,
        tree: &mut Tree,
        path: &str,
        package: &mut Package,
    ) -> Result<Option<SettingsFile>> {
        if tree.position(path).is_none() {
            return Ok(None);
        }
        let parsed = load(tree, path, HARMLESS)?;
        self.has_unknown_keys |= !parsed.unknown_keys.is_empty();
        package.add_unknown_keys(path, parsed.unknown_keys);
        Ok(Some(parsed.value))
    }
}

impl SettingsFile {
    /// `None` if it is `unbounded`, or not stated.
    pub fn max_score(&self) -> Option<f64> {
        self.max_score.as_ref()?.parse().ok().filter(|score: &f64| score.is_finite())
    }
}

impl Settings {
    /// Takes what a file further down says.
    fn update(&mut self, file: &SettingsFile) {
        if let Some(words) =
            file.output_validator_args.as_ref().or(file.output_validator_flags.as_ref())
        {
            self.checker_args = words.0.clone();
        }
        match file.input_validator_args.as_ref().or(file.input_validator_flags.as_ref()) {
            Some(Value::Map(_)) => self.has_args_by_validator = true,
            Some(shared) => self.validator_args = shared.words(),
            None => {}
        }
        if file.args.as_ref().is_some_and(|words| !words.0.is_empty()) {
            self.unsupported = Some("it gives arguments to the submission".into());
        }
        if file.grading == Some(Grader::Custom) {
            self.unsupported = Some("it has a grader of its own".into());
        }
    }
}

impl DefaultValidator {
    pub const DEFAULT: Self =
        Self { check: Check::Tokens, ignore_case: true, absolute: None, relative: None };

    /// The error is the flag that we do not understand.
    pub fn of(flags: &[String]) -> Result<Self, &String> {
        let mut comparison = Self::DEFAULT;
        let mut flags = flags.iter();
        while let Some(flag) = flags.next() {
            let mut tolerance =
                || flags.next().and_then(|word| word.parse().ok()).map(Some).ok_or(flag);
            match flag.as_str() {
                "case_sensitive" => comparison.ignore_case = false,
                "space_change_sensitive" => comparison.check = Check::Exact,
                "float_absolute_tolerance" => comparison.absolute = tolerance()?,
                "float_relative_tolerance" => comparison.relative = tolerance()?,
                "float_tolerance" => {
                    comparison.absolute = tolerance()?;
                    comparison.relative = comparison.absolute;
                }
                _ => return Err(flag),
            }
        }
        Ok(comparison)
    }
}

/// A folder and those above it, from the nearest.
fn ancestors(mut folder: &str) -> Vec<&str> {
    let mut all = vec![folder];
    while !folder.is_empty() {
        folder = parent(folder);
        all.push(folder);
    }
    all
}
