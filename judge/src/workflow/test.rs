//! Builds solutions, and judges them on all their cases.

use std::collections::{BTreeMap, HashSet};
use std::ops::ControlFlow;

use anyhow::Result;

use super::diagnose::diagnose;
use super::scores::Scoreboard;
use super::subtasks::Subtask;
use super::subtest::add_subtest;
use super::test_set::TestSet;
use crate::build::Built;
use crate::evaluate::Outcome;
use crate::problem::case::Case;
use crate::problem::history::input_hash;
use crate::problem::solution::Solution;
use crate::problem::verdict::{ExitStatus, Verdict};
use crate::process::{Usage, parallel};

/// Is told of a run as it goes: `building`, then `problem` for each, then `case` for each in
/// order, and last `finish`.
pub trait Observer: Send {
    fn building(&mut self);
    /// A problem that is about to be judged, or whose cases could not be found.
    fn problem(&mut self, set: &TestSet);
    /// A chance to correct an outcome, before anything else looks at it.
    fn amend(&self, _outcome: &mut Outcome) {}
    /// Whether the next case will be shown in full, and so is worth a diagnosis.
    fn wants_details(&self, outcome: &Outcome) -> bool;
    /// Whether it names the test that failed even in a case that is not shown in full.
    fn wants_subtests(&self) -> bool {
        false
    }
    fn case(&mut self, result: &CaseResult) -> Result<()>;
    fn finish(&mut self, summary: &Summary) -> Result<()>;
}

pub struct CaseResult<'a> {
    pub set: &'a TestSet,
    pub case: Case,
    pub outcome: Outcome,
}

/// What a whole run adds up to.
#[derive(Default)]
pub struct Summary {
    pub verdicts: BTreeMap<Verdict, usize>,
    pub worst: Usage,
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
        let worst = self.verdicts.keys().map(|verdict| verdict.exit_status()).max();
        worst.filter(|_| self.unjudged_problems == 0).unwrap_or(ExitStatus::Unjudged)
    }

    fn expect(&mut self, set: &TestSet) -> Result<()> {
        self.unjudged_problems += usize::from(set.cases.is_err());
        if !set.subtasks.is_empty() {
            self.subtasks.insert(set.place.name.clone(), set.subtasks.clone());
        }
        if let Some(board) = set.runnable().map(Scoreboard::start).transpose()?.flatten() {
            self.scores.insert(set.place.name.clone(), board);
        }
        Ok(())
    }

    fn add(&mut self, CaseResult { set, case, outcome }: &CaseResult) {
        *self.verdicts.entry(outcome.verdict()).or_default() += 1;
        self.worst = self.worst.max(outcome.usage.unwrap_or_default());
        for subtask in self.subtasks.get_mut(&set.place.name).into_iter().flatten() {
            subtask.add(&case.name, outcome.verdict());
        }
    }
}

/// The cases that failed when they were last judged, by problem and name.
#[derive(Clone, Default)]
pub struct Failures(HashSet<(String, String)>);

impl Failures {
    fn contains(&self, set: &TestSet, case: &str) -> bool {
        !self.0.is_empty() && self.0.contains(&(set.place.name.clone(), case.to_owned()))
    }

    fn update(&mut self, result: &CaseResult) {
        let key = (result.set.place.name.clone(), result.case.name.clone());
        match result.outcome.verdict() {
            Verdict::Ac => self.0.remove(&key),
            // A compile error says nothing about one case rather than another.
            Verdict::Ce => false,
            _ => self.0.insert(key),
        };
    }
}

/// Judges every case, `jobs` at a time. Earlier `failures` go first, and are brought up to date.
pub fn run(
    sets: &[TestSet],
    solution: &Solution,
    jobs: usize,
    failures: &mut Failures,
    observer: &mut dyn Observer,
) -> Result<Summary> {
    observer.building();
    let programs = solution.build_all(&sets.iter().map(TestSet::runnable).collect::<Vec<_>>());
    let mut summary = Summary::default();
    for set in sets {
        observer.problem(set);
        summary.expect(set)?;
    }
    let earlier = failures.clone();
    let has_failed = |set: &TestSet, case: &str| earlier.contains(set, case);
    let is_other = |set: &TestSet, case: &str| !earlier.contains(set, case);
    let failed_before = cases(sets, &programs, &has_failed);
    let rest = cases(sets, &programs, &is_other);

    let evaluate = |(set, program, case): (_, _, Case)| {
        let is_scored = TestSet::runnable(set).is_some_and(|it| it.config.objective.is_some());
        // An input that cannot be read makes the case ERR, and then its hash is never used.
        let input = is_scored.then(|| input_hash(&case.input).unwrap_or(0));
        (program, input, CaseResult { outcome: set.evaluate(program, &case), set, case })
    };
    let deliver = |(program, input, mut result): (_, Option<_>, CaseResult)| {
        let CaseResult { set, case, outcome } = &mut result;
        observer.amend(outcome);
        match &set.evaluator {
            Ok(evaluator) if observer.wants_details(outcome) => {
                diagnose(evaluator, solution, program, case, outcome)
            }
            Ok(evaluator) if observer.wants_subtests() => {
                add_subtest(evaluator, program, case, outcome)
            }
            _ => {}
        }
        if let Some((board, input)) = summary.scores.get_mut(&set.place.name).zip(input) {
            outcome.ratio = board.add(case, input, outcome);
        }
        summary.add(&result);
        failures.update(&result);
        observer.case(&result).map(ControlFlow::<()>::Continue)
    };
    parallel::in_order(jobs, failed_before.chain(rest), evaluate, deliver)?;
    observer.finish(&summary)?;
    Ok(summary)
}

/// The wanted cases of all sets, each with its set and its program.
fn cases<'a>(
    sets: &'a [TestSet],
    programs: &'a [Built],
    is_wanted: &'a (dyn Fn(&TestSet, &str) -> bool + Sync),
) -> impl Iterator<Item = (&'a TestSet, &'a Built, Case)> + Send {
    sets.iter().zip(programs).flat_map(move |(set, program)| {
        let cases =
            set.cases.iter().flat_map(move |cases| cases.named(move |name| is_wanted(set, name)));
        cases.map(move |case| (set, program, case))
    })
}
