//! What a judge says about a case, and what that means for our exit status.

use serde::{Deserialize, Serialize};

/// The result of one case, in a judge's own abbreviations.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
pub enum Verdict {
    Ac,
    Wa,
    Tle,
    Mle,
    Ole,
    Re,
    Ce,
    /// Could not be judged: never a pass, and never the solution's fault.
    Err,
}

impl Verdict {
    /// How a command went, if this is its worst verdict.
    pub fn exit_status(self) -> ExitStatus {
        match self {
            Self::Ac => ExitStatus::Passed,
            Self::Err => ExitStatus::Unjudged,
            _ => ExitStatus::Failed,
        }
    }
}

impl std::fmt::Display for Verdict {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.pad(&format!("{self:?}").to_uppercase())
    }
}

/// How a command went. Where several apply, the greatest wins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum ExitStatus {
    #[default]
    Passed = 0,
    Failed = 1,
    Unjudged = 2,
}
