//! Chooses the cases that get a diagnosis. Nobody reads the hundredth failure, so it is only listed.

use crate::evaluate::Outcome;
use crate::problem::verdict::Verdict;

/// Failures after this many are only listed.
pub const SHOWN_IN_FULL: usize = 5;

/// Which cases of a run are worth a closer look.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Policy {
    /// The first few failures, and every compile error. A repeated cause is given once.
    FirstFailures,
    /// Every case, even one that passes. A repeated cause is given once.
    EveryCase,
    /// The first few failures, repeated or not, since each is read apart from the others.
    SeparateTests,
    /// Every case, but only for the number of the test that failed.
    Subtests,
}

/// How much is found out and said about one case.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Detail {
    Full,
    Subtest,
    /// A failure that comes after those shown in full.
    Listed,
    /// A pass, or a failure whose cause was just given.
    VerdictOnly,
}

/// Applies a policy to the outcomes of a run, in the order in which they are shown.
pub struct Triage {
    policy: Policy,
    failures_in_full: usize,
    last_cause: Option<String>,
}

impl Triage {
    pub fn new(policy: Policy) -> Self {
        Self { policy, failures_in_full: 0, last_cause: None }
    }

    /// What the next outcome gets.
    pub fn detail(&mut self, outcome: &Outcome) -> Detail {
        let verdict = outcome.verdict();
        let has_room = self.failures_in_full < SHOWN_IN_FULL;
        let is_repeat = self.repeats_cause(outcome);
        let detail = match self.policy {
            Policy::Subtests => Detail::Subtest,
            Policy::FirstFailures | Policy::EveryCase if is_repeat => Detail::VerdictOnly,
            Policy::EveryCase => Detail::Full,
            _ if verdict == Verdict::Ac => Detail::VerdictOnly,
            // No later case will repeat the compiler's message.
            Policy::FirstFailures if verdict == Verdict::Ce => Detail::Full,
            _ if has_room => Detail::Full,
            _ => Detail::Listed,
        };
        if detail == Detail::Full && verdict != Verdict::Ac {
            self.failures_in_full += 1;
        }
        detail
    }

    /// Whether it has the same compile error, or the same bad settings, as the last that had any.
    fn repeats_cause(&mut self, outcome: &Outcome) -> bool {
        let Some(cause) = outcome.finding.shared_cause() else { return false };
        let is_repeat = self.last_cause.as_ref() == Some(&cause);
        self.last_cause = Some(cause);
        is_repeat
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::evaluate::{Crash, Finding};

    /// `.` passes, `x` crashes, and any other letter is the message of a compile error. What comes
    /// back is the initial of each detail.
    fn details(policy: Policy, run: &str) -> String {
        let mut triage = Triage::new(policy);
        let mut initials = String::new();
        for letter in run.chars() {
            let finding = match letter {
                '.' => Finding::Accepted,
                'x' => Finding::Crashed(Crash::Status(1)),
                message => Finding::CompileError(message.into()),
            };
            initials += &format!("{:?}", triage.detail(&Outcome::new(finding)))[..1];
        }
        initials
    }

    #[test]
    fn each_policy_picks_its_cases() {
        for (policy, run, expected) in [
            (Policy::FirstFailures, ".xxxx.xxx", "VFFFFVFLL"),
            (Policy::FirstFailures, "aaxa.bb", "FVFVVFV"),
            (Policy::FirstFailures, "xxxxxxaab", "FFFFFLFVF"),
            (Policy::EveryCase, ".xxxxxxaa", "FFFFFFFFV"),
            (Policy::SeparateTests, ".aaaaaab", "VFFFFFLL"),
            (Policy::Subtests, ".xaa", "SSSS"),
        ] {
            assert_eq!(details(policy, run), expected, "{policy:?} on {run}");
        }
    }

    #[test]
    fn of_a_thousand_failures_five_are_shown_and_the_rest_listed() {
        let expected = "F".repeat(5) + &"L".repeat(995);
        assert_eq!(details(Policy::FirstFailures, &"x".repeat(1000)), expected);
    }
}
