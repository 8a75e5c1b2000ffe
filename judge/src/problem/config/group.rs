//! `[[groups]]`: the subtasks of a problem.

use serde::{Deserialize, Serialize};

use super::values::Tolerance;

/// Some of a problem's cases. A case may be in several groups. What a group sets outranks the
/// problem's own setting.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub struct Group {
    pub name: String,
    /// Given only if every case passes.
    pub points: Option<f64>,
    /// Globs of the names of its cases.
    pub cases: Vec<String>,
    pub checker_args: Option<Vec<String>>,
    pub validator_args: Option<Vec<String>>,
    pub absolute_error: Option<Tolerance>,
    pub relative_error: Option<Tolerance>,
    /// Why its cases cannot be judged.
    pub unsupported: Option<String>,
}
