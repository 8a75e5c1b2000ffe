//! What `testdata.yaml` and `test_group.yaml` say about the cases below them.

use anyhow::Result;
use yaml_rust2::Yaml;

use super::Metadata;
use crate::import::yaml;
use crate::problem::config::{Check, Tolerance};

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

impl Settings {
    /// These settings, with what a file further down says.
    pub fn with(mut self, file: &Yaml) -> Result<Self> {
        for key in ["output_validator_flags", "output_validator_args"] {
            self.checker_args = yaml::words(file, key)?.unwrap_or(self.checker_args);
        }
        for key in ["input_validator_flags", "input_validator_args"] {
            if file[key].is_hash() {
                self.has_args_by_validator = true;
            } else if let Some(words) = yaml::words(file, key)? {
                self.validator_args = words;
            }
        }
        if yaml::words(file, "args")?.is_some_and(|words| !words.is_empty()) {
            self.unsupported = Some("it gives arguments to the submission".into());
        }
        if file["grading"].as_str() == Some("custom") {
            self.unsupported = Some("it has a grader of its own".into());
        }
        Ok(self)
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

/// The points of a folder, by its own file and by `inherited`, the files above it from the nearest.
/// `None` unless they are all or nothing.
pub fn points(file: &Yaml, inherited: &[&Yaml], metadata: &Metadata) -> Result<Option<f64>> {
    let points = if metadata.has_max_scores || !yaml::is_absent(&file["max_score"]) {
        max_score(file)
    } else {
        accept_score(file, inherited)?
    };
    Ok(points.filter(|points| points.is_finite() && *points >= 0.0))
}

/// The points as version 2025-09 states them.
fn max_score(file: &Yaml) -> Option<f64> {
    let is_whole = matches!(file["score_aggregation"].as_str(), None | Some("pass-fail" | "min"));
    if !is_whole || !yaml::is_absent(&file["require_pass"]) {
        return None;
    }
    yaml::value(file, "max_score", "").ok()?
}

/// The points as the legacy format states them: each case scores, and the grader takes the least.
fn accept_score(file: &Yaml, inherited: &[&Yaml]) -> Result<Option<f64>> {
    let nearest = |key: &str| {
        let mut files = [file].into_iter().chain(inherited.iter().copied());
        files.find(|file| !yaml::is_absent(&file[key])).unwrap_or(file)
    };
    let flags = yaml::words(nearest("grader_flags"), "grader_flags")?.unwrap_or_default();
    let rejected: f64 = yaml::value(nearest("reject_score"), "reject_score", "")?.unwrap_or(0.0);
    let accepted = yaml::value(nearest("accept_score"), "accept_score", "")?.unwrap_or(1.0);
    let takes_least = flags.iter().any(|flag| flag == "min");
    Ok((takes_least && rejected == 0.0).then_some(accepted))
}
