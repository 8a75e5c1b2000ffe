//! Reports the run of a bundle. `test` has shown the same cases just before, so only failures are
//! news.

use anyhow::Result;

use super::console::Console;
use super::style::{hint, indent};
use super::view::{View, row};
use crate::evaluate::{Crash, Finding, Unknown};
use crate::problem::verdict::Verdict;
use crate::workflow::judging::CaseResult;
use crate::workflow::test::{Observer, Summary};
use crate::workflow::test_set::TestSet;
use crate::workflow::triage::Detail;

pub struct ProofReport {
    pub console: Console,
    pub view: View,
}

impl Observer for ProofReport {
    fn building(&mut self) {
        self.console.status("bundling");
    }

    fn problem(&mut self, _: &TestSet) {}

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

    fn finish(&mut self, _: &Summary) -> Result<()> {
        Ok(())
    }

    fn recorded(&mut self, _: &str, _: u32) {}
}
