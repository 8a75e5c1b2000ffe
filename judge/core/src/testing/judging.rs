//! The two steps that every case goes through: it is judged, and then examined as closely as its
//! reader wants. `test`, `cargo test`, `add` and `bundle` all take them.

use std::collections::HashMap;

use super::quick_build::QuickBuild;
use super::test_set::TestSet;
use super::triage::Detail;
use crate::diagnose::{Diagnosis, Investigation};
use crate::evaluate::Outcome;
use crate::problem::Problem;
use crate::problem::case::{Case, input_hash};
use crate::problem::solution::Solution;

/// A solution, built for each problem of a run.
pub struct Programs {
    solution: Solution,
    by_problem: HashMap<String, QuickBuild>,
}

/// One case to judge.
pub struct Job<'a> {
    pub set: &'a TestSet,
    pub case: Case,
}

/// A case that has been judged, and all that is known about it.
pub struct CaseResult<'a> {
    pub set: &'a TestSet,
    pub case: Case,
    pub outcome: Outcome,
    /// What a history of scores knows the input by, in a scored problem.
    pub input_hash: Option<u32>,
    /// How its score stands to the best so far: over 1 if it is better.
    pub ratio: Option<f64>,
    pub detail: Detail,
    pub diagnosis: Diagnosis,
}

impl Programs {
    /// Builds the solution for each of these sets that has something to run.
    pub fn build<'a>(solution: &Solution, sets: impl IntoIterator<Item = &'a TestSet>) -> Self {
        let problems: Vec<&Problem> = sets.into_iter().filter_map(TestSet::runnable).collect();
        let mut by_problem = HashMap::new();
        if let [problem] = problems[..] {
            by_problem.insert(problem.place.name.clone(), QuickBuild::new(solution, problem));
        } else {
            for (name, built) in solution.build_all(&problems) {
                by_problem.insert(name, QuickBuild::of_full(solution, built));
            }
        }
        Self { by_problem, solution: solution.clone() }
    }

    /// Judges one case, and keeps its output if it fails or has a score.
    pub fn judge<'a>(&self, Job { set, case }: Job<'a>) -> CaseResult<'a> {
        let is_scored = set.runnable().is_some_and(|problem| problem.task.is_scored());
        // An input that cannot be read makes the case ERR, and then its hash is never used.
        let input_hash = is_scored.then(|| input_hash(&case.input).unwrap_or(0));
        let judged = set.evaluator().and_then(|evaluator| {
            let outcome = self.by_problem[&set.place.name].evaluate(evaluator, &case);
            outcome.kept_in(&set.place.outputs, &case.name)
        });
        CaseResult {
            set,
            case,
            outcome: judged.unwrap_or_else(Outcome::unjudged),
            input_hash,
            ratio: None,
            detail: Detail::VerdictOnly,
            diagnosis: Diagnosis::default(),
        }
    }

    /// Finds out what `detail` calls for. That may take further runs, and another build.
    pub fn examine<'a>(&self, result: CaseResult<'a>, detail: Detail) -> CaseResult<'a> {
        let Ok(evaluator) = &result.set.evaluator else { return CaseResult { detail, ..result } };
        let investigation = Investigation {
            evaluator,
            solution: &self.solution,
            built: self.by_problem[&result.set.place.name].program(),
            case: &result.case,
            outcome: &result.outcome,
        };
        let diagnosis = match detail {
            Detail::Full => investigation.diagnose(),
            Detail::Subtest => {
                Diagnosis { subtest: investigation.subtest(), ..Diagnosis::default() }
            }
            Detail::Listed | Detail::VerdictOnly => Diagnosis::default(),
        };
        CaseResult { detail, diagnosis, ..result }
    }
}
