//! `problem.toml`: one type, which both reads and writes it.

mod values;

use std::collections::BTreeMap;
use std::num::NonZeroU8;
use std::path::Path;

use anyhow::{Context, Result, bail};
use serde::{Deserialize, Serialize};
use toml::Table;

use crate::util::decode::read_text;
use crate::util::text::{escape, show, suggest};
use crate::util::{files, toml_file};

pub use values::{Check, FileName, Objective, Protocol, Runs, Size, Time, Tolerance};

/// What one source of settings says: a file, the flags of a run, or a judge. `None` says nothing.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub struct Config {
    pub title: Option<String>,
    pub url: Option<String>,
    pub judge: Option<String>,
    pub time_limit: Option<Time>,
    pub memory_limit: Option<Size>,
    pub stack_limit: Option<Size>,
    pub output_limit: Option<Size>,
    /// What a solution writes to stderr counts towards that limit.
    pub count_stderr: Option<bool>,
    pub helper_time_limit: Option<Time>,
    pub check: Option<Check>,
    pub ignore_case: Option<bool>,
    pub absolute_error: Option<Tolerance>,
    pub relative_error: Option<Tolerance>,
    pub runs: Option<Runs>,
    pub overflow_checks: Option<bool>,
    /// Defines `ONLINE_JUDGE` for every program but the problem's own solution.
    pub online_judge: Option<bool>,
    /// Runs Python solutions under PyPy.
    pub pypy: Option<bool>,
    pub interactive: Option<bool>,
    pub protocol: Option<Protocol>,
    pub input_file: Option<FileName>,
    pub output_file: Option<FileName>,
    /// Makes it a scored problem.
    pub objective: Option<Objective>,
    /// The `LABEL` of the line `LABEL = N` in which one of AtCoder's tools gives the score.
    pub score_label: Option<String>,
    /// The most passes of a multi-pass problem.
    pub passes: Option<NonZeroU8>,
    pub checker_args: Option<Vec<String>>,
    pub validator_args: Option<Vec<String>>,
    /// Why no case can be judged, where a package needs something that we lack.
    pub unsupported: Option<String>,
    /// What may make a verdict differ from the judge's. It is shown with the verdicts.
    pub caveat: Option<String>,
    /// The points with which a helper gives a case full marks, by globs of the cases' names.
    pub full_marks: Option<BTreeMap<String, f64>>,
    pub groups: Option<Vec<Group>>,
}

/// One of `[[groups]]`: a subtask. A case may be in several groups. What a group sets outranks the
/// problem's own setting.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub struct Group {
    pub name: String,
    /// Given only if every case passes.
    pub points: Option<f64>,
    /// Globs of the names of its cases.
    pub cases: Vec<String>,
    /// The groups whose cases must pass too, for it to earn its points.
    pub requires: Option<Vec<String>>,
    pub checker_args: Option<Vec<String>>,
    pub validator_args: Option<Vec<String>>,
    pub absolute_error: Option<Tolerance>,
    pub relative_error: Option<Tolerance>,
    /// Why its cases cannot be judged.
    pub unsupported: Option<String>,
}

impl Config {
    /// Reads a file of settings. It is optional, but one that exists must be right.
    pub fn load(path: &Path) -> Result<Self> {
        if !files::is_taken(path) {
            return Ok(Self::default());
        }
        Self::parse(&read_text(path)?).with_context(|| show(path))
    }

    pub(crate) fn parse(text: &str) -> Result<Self> {
        let table: Table = text.parse()?;
        // Each key alone first, so that an error can name it.
        for (key, value) in &table {
            let alone = Table::from_iter([(key.clone(), value.clone())]);
            let Err(error) = alone.try_into::<Self>() else { continue };
            if !Self::keys().contains(key) {
                bail!("unknown key `{}`{}", escape(key), suggest(key, Self::keys()));
            }
            bail!("`{key} = {value}`: {}", error.message().trim_end());
        }
        Ok(table.try_into()?)
    }

    /// The text of a `problem.toml` that says just this.
    pub fn to_toml(&self) -> String {
        toml::to_string(self).expect("every setting is valid TOML")
    }

    /// Writes these settings into a file, and keeps its other keys and its comments.
    pub fn save(&self, path: &Path) -> Result<()> {
        toml_file::edit(path, |document| {
            for (key, mut item) in self.to_toml().parse::<toml_edit::DocumentMut>()?.into_table() {
                // A value carries the comment that follows it.
                if let Some(toml_edit::Item::Value(old)) = document.get(&key)
                    && let Some(new) = item.as_value_mut()
                {
                    *new.decor_mut() = old.decor().clone();
                }
                document[&key] = item;
            }
            Ok(())
        })
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// The keys that are set, with their values.
    pub fn entries(&self) -> Table {
        Table::try_from(self).expect("every setting is valid TOML")
    }

    /// These settings, with `fallback` for the keys that they do not set.
    pub fn or(&self, fallback: &Self) -> Self {
        let mut entries = fallback.entries();
        entries.extend(self.entries());
        entries.try_into().expect("what is written can be read")
    }

    /// The settings here that `other` does not have, or has another value for.
    pub fn without(&self, other: &Self) -> Self {
        let known = other.entries();
        let mut entries = self.entries();
        entries.retain(|key, value| known.get(key) != Some(value));
        entries.try_into().expect("what is written can be read")
    }

    /// The settings here that mean something by their absence: a package that lacks one is not to
    /// be judged with it. Those left out are labels, or have a default that does no harm.
    pub fn rules(&self) -> Self {
        Self {
            title: None,
            url: None,
            judge: None,
            time_limit: None,
            memory_limit: None,
            stack_limit: None,
            output_limit: None,
            count_stderr: None,
            helper_time_limit: None,
            runs: None,
            overflow_checks: None,
            online_judge: None,
            pypy: None,
            protocol: None,
            score_label: None,
            ..self.clone()
        }
    }

    /// The settings here that say how an output is compared with an answer.
    pub(crate) fn comparison(&self) -> Self {
        let Self { check, ignore_case, absolute_error, relative_error, .. } = *self;
        Self { check, ignore_case, absolute_error, relative_error, ..Self::default() }
    }

    /// The flags of a run that say just this. `None` if a setting has no flag.
    pub fn flags(&self) -> Option<Vec<String>> {
        let Self { time_limit, memory_limit, .. } = *self;
        let has_flags = *self == Self { time_limit, memory_limit, ..self.comparison() };
        if !has_flags
            || self.absolute_error != self.relative_error
            || self.ignore_case == Some(false)
        {
            return None;
        }
        let mut flags = Vec::new();
        for (flag, value) in [
            ("--time-limit", time_limit.map(|it| it.to_string())),
            ("--memory-limit", memory_limit.map(|it| it.to_string())),
            ("--check", self.check.map(|it| it.to_string())),
            ("--tolerance", self.absolute_error.map(|it| it.to_string())),
        ] {
            flags.extend(value.into_iter().flat_map(|value| [flag.to_owned(), value]));
        }
        flags.extend(self.ignore_case.map(|_| "--ignore-case".to_owned()));
        Some(flags)
    }

    fn keys() -> Vec<String> {
        toml_file::keys_of::<Self>()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig::with_cases(2000))]

        #[test]
        fn any_value_is_refused_by_its_key_or_written_back_with_the_same_meaning(
            key in prop::sample::select(Config::keys()),
            value in r#"-?[1-9][0-9]{0,12}|[0-9]\.[0-9]{1,9}(e-?[0-9]{1,2})?|nan|inf|true|\[\]|"[a-z./ é]{0,5}"|"[1-9][0-9]{0,5}(ms|KB|B)""#,
        ) {
            match Config::parse(&format!("{key} = {value}")) {
                Ok(config) => prop_assert_eq!(Config::parse(&config.to_toml()).unwrap(), config),
                Err(error) => {
                    let start = format!("`{key} = ");
                    prop_assert!(error.to_string().starts_with(&start), "{}", error);
                }
            }
        }

        #[test]
        fn a_key_with_a_letter_missing_is_named(key in prop::sample::select(Config::keys()), at in 1..20usize) {
            prop_assume!(key.len() > 4);
            let mut typo = key.clone();
            typo.remove(1 + at % (key.len() - 1));
            let error = Config::parse(&format!("{typo} = 1")).unwrap_err().to_string();
            let suggestion = format!("did you mean `{key}`");
            prop_assert!(error.contains(&suggestion), "{}", error);
        }
    }
}
