//! The values of settings. Each is parsed from text, so a flag and a key take the same, and in a
//! file a quantity may be quoted or bare.

use std::fmt::{self, Display};
use std::path::{Component, Path};
use std::str::FromStr;
use std::time::Duration;

use clap::ValueEnum;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use toml::Value;

use crate::util::units;

/// A limit on time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Time(pub Duration);

/// A limit on size, in bytes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Size(pub u64);

/// The largest error that a number may have. With `None`, written `none`, numbers are compared as
/// text: that undoes a default.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tolerance(pub Option<f64>);

/// Runs on each side of the statistical check.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Runs(pub u16);

/// A name that stays inside the folder that it is joined to, on every system.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct FileName(pub String);

/// How an output is checked where there is no checker.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Check {
    /// Line by line, apart from trailing blanks and empty lines at the end
    Lines,
    /// Token by token, whatever the whitespace
    Tokens,
    /// Byte by byte, apart from CRLF against LF
    Exact,
    /// Several outputs are right, and there is no checker: one unlike the answer is undecided
    Any,
    /// Statistically, against the reference
    Distribution,
}

/// How a checker and an interactor are called.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Protocol {
    #[default]
    Testlib,
    Kattis,
    /// AtCoder's heuristic tools, in the problem's `tools/` folder.
    Ahc,
}

/// Which scores are better.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Objective {
    Max,
    Min,
}

impl Objective {
    /// By how much `new` is better than `old`.
    pub fn gain(self, old: f64, new: f64) -> f64 {
        match self {
            Self::Max => new - old,
            Self::Min => old - new,
        }
    }
}

impl FromStr for Time {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        units::parse_time(text).map(Self)
    }
}

impl FromStr for Size {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        units::parse_size(text).map(Self)
    }
}

impl FromStr for Tolerance {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.parse::<f64>() {
            Ok(error) if error.is_finite() && error >= 0.0 => Ok(Self(Some(error))),
            _ if text == "none" => Ok(Self(None)),
            _ => Err("expected a number that is not negative, such as 1e-6".into()),
        }
    }
}

impl FromStr for Runs {
    type Err = String;

    /// With fewer runs, even outputs that never agree might not reach significance.
    fn from_str(text: &str) -> Result<Self, String> {
        let runs = text.parse().ok().filter(|runs| (50..=50_000).contains(runs));
        runs.map(Self).ok_or_else(|| "expected a whole number from 50 to 50000".into())
    }
}

impl TryFrom<String> for FileName {
    type Error = &'static str;

    fn try_from(name: String) -> Result<Self, Self::Error> {
        let is_plain = matches!(Path::new(&name).components().next(), Some(Component::Normal(_)));
        if !is_plain || name.contains(|c: char| c.is_control() || "/\\:".contains(c)) {
            return Err("expected a file name, with no folder");
        }
        Ok(Self(name))
    }
}

impl Display for Time {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}s", self.0.as_nanos() as f64 / 1e9)
    }
}

impl Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.0.trailing_zeros() {
            20.. => write!(f, "{}MB", self.0 >> 20),
            10.. => write!(f, "{}KB", self.0 >> 10),
            _ => write!(f, "{}B", self.0),
        }
    }
}

impl Display for Tolerance {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.0 {
            Some(error) => write!(f, "{error:e}"),
            None => f.write_str("none"),
        }
    }
}

impl Display for Check {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&format!("{self:?}").to_lowercase())
    }
}

impl Serialize for Time {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl Serialize for Size {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl Serialize for Tolerance {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Some(error) => serializer.serialize_f64(error),
            None => serializer.collect_str(self),
        }
    }
}

/// One of an enum's names, in any capitals.
fn choice<T: ValueEnum>(text: &str) -> Result<T, String> {
    T::from_str(text, true).map_err(|_| {
        let values = T::value_variants().iter().filter_map(T::to_possible_value);
        let names: Vec<_> = values.map(|value| format!("\"{}\"", value.get_name())).collect();
        format!("expected one of {}", names.join(", "))
    })
}

/// Reads each type from the text of a TOML value, with the given function.
macro_rules! deserialize_from_text {
    ($($type:ty: $parse:expr),*) => {$(
        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let value = Value::deserialize(deserializer)?;
                let text = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
                $parse(&text).map_err(de::Error::custom)
            }
        }
    )*};
}

deserialize_from_text! {
    Time: str::parse, Size: str::parse, Tolerance: str::parse, Runs: str::parse,
    Check: choice, Protocol: choice, Objective: choice
}
