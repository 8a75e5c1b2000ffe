//! `problem.toml`.

use std::path::{Component, Path};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};
use serde::Deserialize;
use toml::{Table, Value};

use crate::files;
use crate::text::{self, escape, show, units};

const KEYS: [&str; 18] = [
    "title",
    "url",
    "judge",
    "time-limit",
    "memory-limit",
    "stack-limit",
    "output-limit",
    "helper-time-limit",
    "check",
    "ignore-case",
    "absolute-error",
    "relative-error",
    "runs",
    "overflow-checks",
    "interactive",
    "protocol",
    "input-file",
    "output-file",
];

#[derive(Clone, Debug)]
pub struct Settings {
    pub judge: Option<String>,
    pub time_limit: Duration,
    pub memory_limit: u64,
    pub stack_limit: Option<u64>,
    pub output_limit: Option<u64>,
    pub helper_time_limit: Duration,
    pub check: Check,
    pub ignore_case: bool,
    pub absolute_error: Option<f64>,
    pub relative_error: Option<f64>,
    /// Runs on each side of the statistical check.
    pub runs: Option<u16>,
    pub overflow_checks: bool,
    pub interactive: bool,
    pub protocol: Protocol,
    pub input_file: Option<String>,
    pub output_file: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum Check {
    /// Line by line, apart from trailing blanks and empty lines at the end
    Lines,
    /// Token by token, whatever the whitespace
    Tokens,
    /// Byte by byte, apart from CRLF against LF
    Exact,
    /// Statistically, against the reference
    Distribution,
}

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum Protocol {
    Testlib,
    Kattis,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            judge: None,
            time_limit: Duration::from_secs(2),
            memory_limit: 256 << 20,
            stack_limit: None,
            output_limit: None,
            helper_time_limit: Duration::from_secs(10),
            check: Check::Lines,
            ignore_case: false,
            absolute_error: None,
            relative_error: None,
            runs: None,
            overflow_checks: true,
            interactive: false,
            protocol: Protocol::Testlib,
            input_file: None,
            output_file: None,
        }
    }
}

impl Settings {
    /// The file is optional, but one that exists must be right.
    pub fn load(path: &Path) -> Result<Self> {
        if !files::is_taken(path) {
            return Ok(Self::default());
        }
        Self::parse(&text::read(path)?).with_context(|| show(path))
    }

    fn parse(text: &str) -> Result<Self> {
        let mut settings = Self::default();
        for (key, value) in text.parse::<Table>()? {
            if !KEYS.contains(&key.as_str()) {
                bail!("unknown key `{}`{}", escape(&key), text::suggest(&key, KEYS));
            }
            settings.set(&key, &value).map_err(|cause| anyhow!("`{key} = {value}`: {cause}"))?;
        }
        Ok(settings)
    }

    fn set(&mut self, key: &str, value: &Value) -> Result<(), String> {
        // Quantities may be quoted or bare.
        let text = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        match key {
            // These are for people only.
            "title" | "url" => drop(typed::<String>(value)?),
            "judge" => self.judge = Some(typed::<String>(value)?.to_lowercase()),
            "time-limit" => self.time_limit = units::parse_time(&text)?,
            "memory-limit" => self.memory_limit = units::parse_size(&text)?,
            "stack-limit" => self.stack_limit = Some(units::parse_size(&text)?),
            "output-limit" => self.output_limit = Some(units::parse_size(&text)?),
            "helper-time-limit" => self.helper_time_limit = units::parse_time(&text)?,
            "check" => self.check = choice(&text)?,
            "ignore-case" => self.ignore_case = typed(value)?,
            "absolute-error" => self.absolute_error = Some(parse_tolerance(&text)?),
            "relative-error" => self.relative_error = Some(parse_tolerance(&text)?),
            "runs" => self.runs = Some(parse_runs(&text)?),
            "overflow-checks" => self.overflow_checks = typed(value)?,
            "interactive" => self.interactive = typed(value)?,
            "protocol" => self.protocol = choice(&text)?,
            "input-file" => self.input_file = Some(file_name(typed(value)?)?),
            "output-file" => self.output_file = Some(file_name(typed(value)?)?),
            _ => unreachable!("`{key}` is listed in KEYS"),
        }
        Ok(())
    }
}

pub fn parse_tolerance(text: &str) -> Result<f64, String> {
    let tolerance = text.parse().ok().filter(|e: &f64| e.is_finite() && *e >= 0.0);
    tolerance.ok_or_else(|| "expected a number that is not negative, such as 1e-6".into())
}

/// With fewer runs, even outputs that never agree might not reach significance.
fn parse_runs(text: &str) -> Result<u16, String> {
    let runs = text.parse().ok().filter(|runs| (50..=50_000).contains(runs));
    runs.ok_or_else(|| "expected a whole number from 50 to 50000".into())
}

/// Whether a name stays inside the folder that it is joined to, on every system.
pub fn is_file_name(name: &str) -> bool {
    let is_plain = matches!(Path::new(name).components().next(), Some(Component::Normal(_)));
    is_plain && !name.contains(|c: char| c.is_control() || "/\\:".contains(c))
}

fn file_name(name: String) -> Result<String, String> {
    is_file_name(&name).then_some(name).ok_or_else(|| "expected a file name, with no folder".into())
}

fn typed<'de, T: Deserialize<'de>>(value: &Value) -> Result<T, String> {
    value.clone().try_into().map_err(|error: toml::de::Error| error.message().to_owned())
}

fn choice<T: clap::ValueEnum>(text: &str) -> Result<T, String> {
    T::from_str(text, true).map_err(|_| {
        let values = T::value_variants().iter().filter_map(T::to_possible_value);
        let names: Vec<_> = values.map(|value| format!("\"{}\"", value.get_name())).collect();
        format!("expected one of {}", names.join(", "))
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seed::proptest_config())]

        #[test]
        fn any_value_is_taken_or_refused_by_its_key(
            key in prop::sample::select(KEYS.to_vec()),
            value in r#"-?[1-9][0-9]{0,12}|[0-9]\.[0-9]e-?[0-9]{1,2}|nan|inf|true|\[\]|"[a-z./ é]{0,5}""#,
        ) {
            if let Err(error) = Settings::parse(&format!("{key} = {value}")) {
                let start = format!("`{key} = ");
                prop_assert!(error.to_string().starts_with(&start), "{}", error);
            }
        }

        #[test]
        fn a_key_with_a_letter_missing_is_named(key in prop::sample::select(KEYS.to_vec()), at in 1..20usize) {
            prop_assume!(key.len() > 4);
            let mut typo = key.to_owned();
            typo.remove(1 + at % (key.len() - 1));
            let error = Settings::parse(&format!("{typo} = 1")).unwrap_err().to_string();
            let suggestion = format!("did you mean `{key}`");
            prop_assert!(error.contains(&suggestion), "{}", error);
        }
    }
}
