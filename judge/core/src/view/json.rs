//! The objects of `--json`. Scripts depend on every field.

use std::ops::Not;

use anyhow::Result;
use serde::Serialize;
use serde_json::Number;

use super::case::View;
use super::console::{self, Console};
use super::explain::explain;
use super::settings::caveats;
use super::style::{Verbosity, plain};
use super::text::announce;
use super::{scores, undecided};
use crate::diagnose::Diagnosis;
use crate::evaluate::{Finding, Outcome, Unknown};
use crate::problem::case::Case;
use crate::problem::verdict::Verdict;
use crate::process::Usage;
use crate::testing::judging::CaseResult;
use crate::testing::run::{Observer, Summary};
use crate::testing::subtasks::Subtask;
use crate::testing::test_set::TestSet;
use crate::util::units::milliseconds;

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
    #[serde(flatten)]
    undecided: Option<UndecidedFields>,
    #[serde(skip_serializing_if = "Not::not")]
    output_unchecked: bool,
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

/// What an undecided result adds to its object.
#[derive(Serialize)]
pub struct UndecidedFields {
    unknown: &'static str,
    remedy: String,
}

impl UndecidedFields {
    pub(crate) fn new(unknown: &Unknown, remedy: &[String]) -> Self {
        Self { unknown: undecided::name(unknown), remedy: remedy.join(" ") }
    }
}

impl<'a> CaseObject<'a> {
    /// The same, where the whole of a command is undecided for want of this.
    pub fn undecided(self, unknown: &Unknown) -> Self {
        let remedy = undecided::remedy(unknown, &[self.problem.to_owned()]);
        let message = [plain(&undecided::heading(unknown)), self.message].join("\n");
        let undecided = Some(UndecidedFields::new(unknown, &remedy));
        Self { verdict: Verdict::Err, message: message.trim_end().into(), undecided, ..self }
    }

    /// The same, for a result that is no stored case's.
    pub fn nameless(self) -> Self {
        Self { case: "", ..self }
    }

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
            undecided: None,
            output_unchecked: false,
            score: None,
            ratio: None,
            subtest: None,
            pass: None,
            groups: Vec::new(),
        }
    }

    pub fn of(
        problem: &'a str,
        case: &'a Case,
        outcome: &Outcome,
        diagnosis: &Diagnosis,
        view: &View,
    ) -> Self {
        let message = plain(&explain(outcome, diagnosis, Verbosity::Normal).join("\n"));
        Self {
            case: &case.name,
            undecided: (outcome.unknown.as_ref())
                .map(|unknown| UndecidedFields::new(unknown, &view.remedy(problem, case, outcome))),
            output_unchecked: matches!(outcome.finding, Finding::Unchecked),
            subtest: diagnosis.subtest.as_ref().map(|subtest| subtest.number),
            score: outcome.score().and_then(score),
            pass: outcome.pass.as_ref().map(|pass| pass.number),
            ..Self::new(problem, outcome.verdict(), outcome.usage.unwrap_or_default(), message)
        }
    }
}

/// Prints one object a line for each case.
pub struct JsonReport {
    pub console: Console,
    pub view: View,
}

impl Observer for JsonReport {
    fn building(&mut self) {
        self.console.status("building");
    }

    fn problem(&mut self, set: &TestSet) {
        self.console.status("judging");
        announce(&self.console, set);
        for note in set.runnable().into_iter().flat_map(caveats) {
            self.console.warning(&note);
        }
    }

    fn case(&mut self, result: &CaseResult) -> Result<()> {
        let CaseResult { set, case, outcome, diagnosis, .. } = result;
        let mut object = CaseObject::of(&set.place.name, case, outcome, diagnosis, &self.view);
        object.ratio = result.ratio;
        for Subtask { members, .. } in &set.subtasks {
            if members.counts(&case.name) {
                object.groups.push(&members.group.name);
            }
        }
        self.console.json(&object)
    }

    fn finish(&mut self, _: &Summary) -> Result<()> {
        self.console.end_status();
        Ok(())
    }

    fn recorded(&mut self, problem: &str, number: u32) {
        console::note(&scores::recorded(problem, number));
    }
}

/// A whole score is written without `.0`, so that a script may read it as an integer.
pub fn score(score: f64) -> Option<Number> {
    let whole = score as i64;
    if whole as f64 == score { Some(whole.into()) } else { Number::from_f64(score) }
}
