//! The cases of a workspace, for a test runner that asks for them one at a time and in any order.

use std::sync::Mutex;

use anyhow::Result;

use super::judging::{CaseResult, Job, Programs};
use super::test_set::{Options, TestSet};
use super::triage::{Policy, Triage};
use crate::problem::workspace::Workspace;

/// Every problem of a workspace, under its own settings.
pub struct Suite {
    pub sets: Vec<TestSet>,
    triage: Mutex<Triage>,
}

impl Suite {
    pub fn load(workspace: &Workspace) -> Result<Self> {
        let mut sets = Vec::new();
        for name in workspace.resolve_all(&[])? {
            sets.push(TestSet::load(workspace, workspace.place(&name), &Options::default()));
        }
        Ok(Self { sets, triage: Mutex::new(Triage::new(Policy::SeparateTests)) })
    }

    /// Judges one case, and diagnoses it if it is among the first to fail.
    pub fn judge<'a>(&self, programs: &Programs, job: Job<'a>) -> CaseResult<'a> {
        let result = programs.judge(job);
        let detail = self.triage.lock().unwrap().detail(&result.outcome);
        programs.examine(result, detail)
    }
}
