//! What a judge says about a case, and what that means for our exit status.

use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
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
    pub fn standing(self) -> Standing {
        match self {
            Self::Ac => Standing::Passed,
            Self::Err => Standing::Unjudged,
            _ => Standing::Failed,
        }
    }
}

impl std::fmt::Display for Verdict {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.pad(&format!("{self:?}").to_uppercase())
    }
}

/// How a command went. The values are the exit statuses, and the greatest one wins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing {
    #[default]
    Passed = 0,
    Failed = 1,
    Unjudged = 2,
}
