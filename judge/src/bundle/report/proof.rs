//! Reports the run of a bundle. `test` has shown the same cases just before, so only failures are
//! news.

use anyhow::Result;
use judge_core::evaluate::{Crash, Finding, Unknown};
use judge_core::problem::verdict::Verdict;
use judge_core::testing::judging::CaseResult;
use judge_core::testing::run::Observer;
use judge_core::testing::triage::Detail;
use judge_core::view::case::{View, row};
use judge_core::view::console::Console;
use judge_core::view::style::{hint, indent};

pub struct ProofReport {
    pub console: Console,
    pub view: View,
}

impl Observer for ProofReport {
    fn building(&mut self) {
        self.console.status("bundling");
    }

    fn case(&mut self, result: &CaseResult) -> Result<()> {
        let CaseResult { set, case, outcome, diagnosis, detail, .. } = result;
        if outcome.verdict() == Verdict::Ac || outcome.unknown == Some(Unknown::OtherOutput) {
            return Ok(());
        }
        let mut text = row(&set.place.name, &case.name, outcome);
        if *detail == Detail::Full {
            text += &self.view.in_full(&set.place.name, case, outcome, diagnosis);
            if matches!(
                outcome.finding,
                Finding::Crashed(Crash::StackOverflow { in_main_thread: true })
            ) {
                text +=
                    &indent([hint("recurse less, or run in a thread with a larger `stack_size`")]);
            }
        }
        self.console.say(&text)
    }
}
