//! The objects of `--json`. Scripts depend on every field.

use anyhow::Result;
use serde::Serialize;
use serde_json::Number;

use super::console::Console;
use super::explain::{self, explain};
use super::scores;
use super::settings::lax_defaults;
use super::style::plain;
use super::terminal::announce;
use crate::evaluate::{Finding, Outcome};
use crate::problem::verdict::Verdict;
use crate::process::{Limit, Usage};
use crate::util::units::milliseconds;
use crate::workflow::test::{CaseResult, Observer, Summary};
use crate::workflow::test_set::TestSet;

#[derive(Serialize)]
pub struct CaseObject<'a> {
    problem: &'a str,
    case: &'a str,
    verdict: Verdict,
    cpu_ms: u64,
    wall_ms: u64,
    memory_kib: u64,
    message: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    warnings: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    subtest: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<Number>,
    #[serde(skip_serializing_if = "Option::is_none")]
    ratio: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pass: Option<u8>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    groups: Vec<&'a str>,
}

impl<'a> CaseObject<'a> {
    /// For a verdict that is no one case's.
    pub fn new(problem: &'a str, verdict: Verdict, usage: Usage, message: String) -> Self {
        Self {
            problem,
            case: "",
            verdict,
            cpu_ms: milliseconds(usage.cpu),
            wall_ms: milliseconds(usage.wall),
            memory_kib: usage.memory / 1024,
            message,
            warnings: Vec::new(),
            score: None,
            ratio: None,
            subtest: None,
            pass: None,
            groups: Vec::new(),
        }
    }

    pub fn of(problem: &'a str, case: &'a str, outcome: &Outcome) -> Self {
        let message = plain(&explain(outcome, false).join("\n"));
        let warnings = outcome.warnings.iter().map(explain::warning).collect();
        let usage = outcome.usage.unwrap_or_default();
        let subtest = outcome.subtest.as_ref().map(|subtest| subtest.number);
        let pass = outcome.pass.as_ref().map(|pass| pass.number);
        let score = outcome.score().and_then(scores::json::score);
        Self {
            case,
            warnings,
            score,
            ratio: outcome.ratio,
            subtest,
            pass,
            ..Self::new(problem, outcome.verdict(), usage, message)
        }
    }
}

/// Prints one object a line for each case.
pub struct JsonReport(pub Console);

impl Observer for JsonReport {
    fn building(&mut self) {
        self.0.status("building");
    }

    fn problem(&mut self, set: &TestSet) {
        self.0.status("judging");
        announce(&self.0, set);
        set.runnable().and_then(lax_defaults).inspect(|note| self.0.warning(note));
    }

    /// The message holds no dialogue, but its advice depends on whether there is one.
    fn wants_details(&self, outcome: &Outcome) -> bool {
        matches!(outcome.finding, Finding::LimitExceeded(Limit::Idle(_)))
    }

    fn wants_subtests(&self) -> bool {
        true
    }

    fn case(&mut self, CaseResult { set, case, outcome }: &CaseResult) -> Result<()> {
        let mut object = CaseObject::of(&set.place.name, &case.name, outcome);
        for subtask in set.subtasks.iter().filter(|it| it.members.contains(&case.name)) {
            object.groups.push(&subtask.members.group.name);
        }
        self.0.json(&object)
    }

    fn finish(&mut self, _: &Summary) -> Result<()> {
        self.0.end_status();
        Ok(())
    }
}
