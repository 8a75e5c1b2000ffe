//! The objects of `--json`. Scripts depend on every field.

use anyhow::Result;
use serde::Serialize;
use serde_json::Number;

use super::console::{self, Console};
use super::explain::{self, explain};
use super::scores;
use super::settings::caveats;
use super::style::{Verbosity, plain};
use super::terminal::announce;
use crate::diagnose::Diagnosis;
use crate::evaluate::Outcome;
use crate::problem::verdict::Verdict;
use crate::process::Usage;
use crate::util::units::milliseconds;
use crate::workflow::judging::CaseResult;
use crate::workflow::subtasks::Subtask;
use crate::workflow::test::{Observer, Summary};
use crate::workflow::test_set::TestSet;

/// The result of one case.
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

    pub fn of(problem: &'a str, case: &'a str, outcome: &Outcome, diagnosis: &Diagnosis) -> Self {
        let message = plain(&explain(outcome, diagnosis, Verbosity::Normal).join("\n"));
        Self {
            case,
            warnings: outcome.warnings.iter().map(explain::warning).collect(),
            subtest: diagnosis.subtest.as_ref().map(|subtest| subtest.number),
            score: outcome.score().and_then(scores::json::score),
            pass: outcome.pass.as_ref().map(|pass| pass.number),
            ..Self::new(problem, outcome.verdict(), outcome.usage.unwrap_or_default(), message)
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
        for note in set.runnable().into_iter().flat_map(caveats) {
            self.0.warning(&note);
        }
    }

    fn case(&mut self, result: &CaseResult) -> Result<()> {
        let CaseResult { set, case, outcome, diagnosis, .. } = result;
        let mut object = CaseObject::of(&set.place.name, &case.name, outcome, diagnosis);
        object.ratio = result.ratio;
        for Subtask { members, .. } in &set.subtasks {
            if members.counts(&case.name) {
                object.groups.push(&members.group.name);
            }
        }
        self.0.json(&object)
    }

    fn finish(&mut self, _: &Summary) -> Result<()> {
        self.0.end_status();
        Ok(())
    }

    fn recorded(&mut self, problem: &str, number: u32) {
        console::note(&scores::recorded(problem, number));
    }
}
