//! The answer to "can I submit?", and its one line.

use std::time::Duration;

use judge_core::problem::verdict::Verdict;
use judge_core::util::units;
use judge_core::view::style::{BAD, DIM, GOOD, WARN, paint};

use super::report::is_tight;

/// What is known of a solution.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Checks {
    /// All its cases, apart from those that `stress` saved.
    pub samples: Check,
    pub limits: Check,
    pub answers: Check,
}

/// What one kind of check has shown.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Check {
    #[default]
    NotMade,
    /// With the reason, or the way to have it made.
    Lacking(String),
    Running,
    Passed,
    /// It has passed, and its slowest run took this much of the time limit.
    InTime {
        cpu: Duration,
        limit: Duration,
        checks_overflow: bool,
    },
    /// So many answers agree with the reference's.
    Agrees(u64),
    Failed(Verdict),
    Undecided,
}

impl Checks {
    /// Such as `samples ✓ · limits ✓ 16 ms of 2 s · answers not checked`.
    pub fn line(&self) -> String {
        let all =
            [("samples", &self.samples), ("limits", &self.limits), ("answers", &self.answers)];
        all.map(|(name, check)| check.words(name)).join(" · ")
    }
}

impl Check {
    /// That of a run which ended with this verdict.
    pub fn of(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Ac => Self::Passed,
            Verdict::Err => Self::Undecided,
            verdict => Self::Failed(verdict),
        }
    }

    pub fn has_passed(&self) -> bool {
        matches!(self, Self::Passed | Self::InTime { .. } | Self::Agrees(_))
    }

    fn words(&self, name: &str) -> String {
        let (style, words) = match *self {
            Self::NotMade => (DIM, "not checked".to_owned()),
            Self::Lacking(ref why) => (WARN, format!("not checked: {why}")),
            Self::Running => (DIM, "…".to_owned()),
            Self::Passed => (GOOD, "✓".to_owned()),
            Self::InTime { cpu, limit, checks_overflow } => {
                let wraps = if checks_overflow { "" } else { ", overflow not checked" };
                let time = format!("✓ {} of {}{wraps}", units::time(cpu), units::time(limit));
                if is_tight(cpu, limit) {
                    (WARN, time + ", tight on a slow judge")
                } else {
                    (GOOD, time)
                }
            }
            Self::Agrees(count) => (GOOD, format!("✓ {count} agree")),
            Self::Failed(verdict) => (BAD, format!("✗ {verdict}")),
            Self::Undecided => (WARN, "undecided".to_owned()),
        };
        paint(style, format_args!("{name} {words}"))
    }
}

#[cfg(test)]
mod tests {
    use judge_core::view::style::plain;

    use super::*;

    #[test]
    fn over_half_of_the_time_limit_is_worth_a_word() {
        let line = |millis| {
            let (cpu, limit) = (Duration::from_millis(millis), Duration::from_secs(2));
            let limits = Check::InTime { cpu, limit, checks_overflow: true };
            plain(&Checks { samples: Check::Passed, limits, ..Checks::default() }.line())
        };
        assert_eq!(line(16), "samples ✓ · limits ✓ 16 ms of 2 s · answers not checked");
        assert!(!line(1000).contains("tight") && line(1001).contains("tight on a slow judge"));
    }
}
