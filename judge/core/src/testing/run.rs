//! Builds solutions, and judges them on all their cases.

use std::collections::{BTreeMap, HashSet};
use std::ops::ControlFlow;

use anyhow::Result;

use super::judging::{CaseResult, Job, Programs};
use super::scoreboard::Scoreboard;
use super::subtasks::Subtask;
use super::test_set::TestSet;
use super::triage::{Detail, Policy, Triage};
use crate::evaluate::{Finding, Unknown};
use crate::problem::case::Cases;
use crate::problem::solution::Solution;
use crate::problem::verdict::{ExitStatus, Verdict};
use crate::process::{Cancel, Usage, parallel};

/// Is told of a run as it goes, in the order of these methods. It has no say in the run.
pub trait Observer: Send {
    fn building(&mut self);
    /// A problem that is about to be judged, or whose cases could not be found.
    fn problem(&mut self, _set: &TestSet) {}
    fn case(&mut self, result: &CaseResult) -> Result<()>;
    fn finish(&mut self, _summary: &Summary) -> Result<()> {
        Ok(())
    }
    /// The run of a scored problem went into its history, under this number.
    fn recorded(&mut self, _problem: &str, _number: u32) {}
}

/// One solution, and the cases to judge it on.
pub struct TestRun<'a> {
    pub cancel: &'a Cancel,
    pub sets: &'a [TestSet],
    pub solution: &'a Solution,
    pub jobs: usize,
    pub policy: Policy,
}

impl<'a> TestRun<'a> {
    /// Judges every case, `jobs` at a time. Earlier `failures` go first, and are brought up to date.
    pub fn judge_all(
        &self,
        failures: &mut Failures,
        observer: &mut dyn Observer,
    ) -> Result<Summary> {
        observer.building();
        let programs = Programs::build(self.solution, self.sets);
        let mut summary = Summary::default();
        for set in self.sets {
            observer.problem(set);
            summary.expect(set)?;
        }

        let earlier = failures.clone();
        let failed_before = |set: &TestSet, case: &str| earlier.contains(set, case);
        let the_rest = |set: &TestSet, case: &str| !earlier.contains(set, case);
        let jobs = self.jobs_for(&failed_before).chain(self.jobs_for(&the_rest));

        let mut triage = Triage::new(self.policy);
        let mut linted = HashSet::new();
        parallel::in_order(
            self.jobs,
            self.cancel,
            jobs,
            |job| programs.judge(job),
            |result| {
                let detail = triage.detail(&result.outcome);
                let mut result = summary.record(programs.examine(result, detail));
                // The compiler's warnings are the same for every case of a problem.
                if !result.diagnosis.lints.is_empty() && !linted.insert(&result.set.place.name) {
                    result.diagnosis.lints.clear();
                }
                failures.update(&result);
                observer.case(&result)?;
                Ok(ControlFlow::<()>::Continue(()))
            },
        )?;
        observer.finish(&summary)?;
        Ok(summary)
    }

    /// A job for each wanted case of each set. They are made one by one, as there may be very many.
    fn jobs_for(
        &self,
        is_wanted: &'a (dyn Fn(&TestSet, &str) -> bool + Sync),
    ) -> impl Iterator<Item = Job<'a>> + Send + use<'a> {
        self.sets.iter().flat_map(move |set| {
            let wanted = move |cases: &'a Cases| cases.named(move |name| is_wanted(set, name));
            set.cases.iter().flat_map(wanted).map(move |case| Job { set, case })
        })
    }
}

/// What a whole run adds up to.
#[derive(Default)]
pub struct Summary {
    pub verdicts: BTreeMap<Verdict, usize>,
    /// Cases that passed with their output unchecked.
    pub unchecked: usize,
    /// Cases that are undecided only since several outputs are right.
    pub other_outputs: usize,
    /// The first case on which the solution wrote to stderr.
    pub first_with_stderr: Option<String>,
    pub worst: Usage,
    /// Failures that were only listed.
    pub listed: usize,
    /// Problems whose cases could not be found.
    pub unjudged_problems: usize,
    /// By problem, for those that have groups.
    pub subtasks: BTreeMap<String, Vec<Subtask>>,
    /// By problem, for those that are scored.
    pub scores: BTreeMap<String, Scoreboard>,
}

impl Summary {
    /// A run that judged nothing has not passed.
    pub fn exit_status(&self) -> ExitStatus {
        if self.unjudged_problems > 0 {
            return ExitStatus::Unjudged;
        }
        let worst = self.verdicts.keys().map(|verdict| verdict.exit_status()).max();
        worst.unwrap_or(ExitStatus::Unjudged)
    }

    /// Whether every case passed, but for those that `check = "any"` leaves open.
    pub fn has_no_other_doubt(&self) -> bool {
        let passed = self.verdicts.get(&Verdict::Ac).copied().unwrap_or(0);
        let judged: usize = self.verdicts.values().sum();
        self.unjudged_problems == 0 && judged > 0 && passed + self.other_outputs == judged
    }

    /// Makes room for a problem's points and scores.
    fn expect(&mut self, set: &TestSet) -> Result<()> {
        if set.cases.is_err() {
            self.unjudged_problems += 1;
        }
        if !set.subtasks.is_empty() {
            self.subtasks.insert(set.place.name.clone(), set.subtasks.clone());
        }
        if let Some(problem) = set.runnable()
            && let Some(board) = Scoreboard::start(problem)?
        {
            self.scores.insert(set.place.name.clone(), board);
        }
        Ok(())
    }

    /// Counts a result, and gives it back with its ratio to the best score.
    fn record<'a>(&mut self, mut result: CaseResult<'a>) -> CaseResult<'a> {
        let CaseResult { set, case, outcome, .. } = &result;
        *self.verdicts.entry(outcome.verdict()).or_default() += 1;
        self.worst = self.worst.max(outcome.usage.unwrap_or_default());
        self.unchecked += usize::from(matches!(outcome.finding, Finding::Unchecked));
        self.other_outputs += usize::from(outcome.unknown == Some(Unknown::OtherOutput));
        if self.first_with_stderr.is_none() && !outcome.stderr.is_empty() {
            self.first_with_stderr = Some(case.name.clone());
        }
        if result.detail == Detail::Listed {
            self.listed += 1;
        }
        for subtask in self.subtasks.get_mut(&set.place.name).into_iter().flatten() {
            subtask.add(&case.name, outcome);
        }
        if let Some(board) = self.scores.get_mut(&set.place.name)
            && let Some(input_hash) = result.input_hash
        {
            result.ratio = board.add(case, input_hash, outcome);
        }
        result
    }
}

/// The names of the cases that failed when they were last judged, by problem.
#[derive(Clone, Default)]
pub struct Failures(BTreeMap<String, HashSet<String>>);

impl Failures {
    fn contains(&self, set: &TestSet, case: &str) -> bool {
        self.0.get(&set.place.name).is_some_and(|cases| cases.contains(case))
    }

    fn update(&mut self, CaseResult { set, case, outcome, .. }: &CaseResult) {
        let cases = self.0.entry(set.place.name.clone()).or_default();
        match outcome.verdict() {
            // To begin with a TLE would only keep the other verdicts waiting.
            Verdict::Ac | Verdict::Tle => cases.remove(&case.name),
            // A compile error says nothing about one case rather than another.
            Verdict::Ce => return,
            _ => cases.insert(case.name.clone()),
        };
    }
}
