//! Tests the tests: what the helper programs of a problem claim about its cases.

use std::ops::ControlFlow::{Break, Continue};
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail};

use crate::batch::{Batch, Solution};
use crate::build::Built;
use crate::case::Case;
use crate::evaluate::{Finding, Judge, Outcome, Reply};
use crate::parallel;
use crate::problem::Role;
use crate::verdict::{Standing, Verdict};

#[derive(Clone)]
pub enum Claim {
    /// The validator accepts every input.
    Validator,
    /// The reference agrees with every answer that it can reach.
    Reference,
    /// This solution passes every case.
    Accepted(PathBuf),
    /// This solution compiles, and fails some case.
    Rejected(PathBuf),
}

pub enum Evidence {
    Holds {
        cases: usize,
        out_of_reach: usize,
    },
    Caught(Case, Verdict),
    /// Inputs, and the validator's objection to each.
    Illegal(Vec<(Case, String)>),
    /// The first case that went wrong.
    Fails(Box<(Case, Outcome)>),
    Survives,
    Unknown(anyhow::Error),
}

impl Evidence {
    pub fn standing(&self) -> Standing {
        match self {
            Self::Holds { .. } | Self::Caught(..) => Standing::Passed,
            Self::Fails(failure) => failure.1.verdict().standing(),
            Self::Survives => Standing::Failed,
            Self::Illegal(_) | Self::Unknown(_) => Standing::Unjudged,
        }
    }
}

pub fn claims(batch: &Batch) -> Result<Vec<Claim>> {
    let problem = &batch.judge()?.problem;
    let mut claims = Vec::new();
    claims.extend(problem.helper(Role::Validator)?.map(|_| Claim::Validator));
    claims.extend(problem.helper(Role::Reference)?.map(|_| Claim::Reference));
    claims.extend(problem.solutions_in("accepted")?.into_iter().map(Claim::Accepted));
    claims.extend(problem.solutions_in("rejected")?.into_iter().map(Claim::Rejected));
    Ok(claims)
}

impl Claim {
    /// Such as `validator` or `rejected/swapped_xy.rs`.
    pub fn name(&self) -> String {
        let within = |folder, path: &Path| {
            format!("{folder}/{}", path.file_name().unwrap_or_default().display())
        };
        match self {
            Self::Validator => "validator".into(),
            Self::Reference => "reference".into(),
            Self::Accepted(path) => within("accepted", path),
            Self::Rejected(path) => within("rejected", path),
        }
    }

    /// The program that this claim runs as a solution.
    pub fn source(&self, batch: &Batch) -> Option<PathBuf> {
        match self {
            Self::Validator => None,
            Self::Reference => batch.judge().ok()?.problem.helper(Role::Reference).ok()?,
            Self::Accepted(path) | Self::Rejected(path) => Some(path.clone()),
        }
    }

    pub fn check(&self, batch: &Batch, jobs: usize) -> Evidence {
        self.try_check(batch, jobs).unwrap_or_else(Evidence::Unknown)
    }

    fn try_check(&self, batch: &Batch, jobs: usize) -> Result<Evidence> {
        batch.cases.as_ref().map_err(|error| anyhow!("{error:#}"))?;
        let judge = batch.judge()?;
        let build = |path: &PathBuf| Solution::File(path.clone()).build_for(judge);
        match self {
            Self::Validator => all_legal(batch, judge, jobs),
            Self::Reference => self.all_pass(batch, jobs, |case| ask_reference(judge, case)),
            Self::Accepted(path) => {
                let solution = build(path);
                self.all_pass(batch, jobs, |case| Ok(Some(judge.evaluate(&solution, case))))
            }
            Self::Rejected(path) => some_fails(batch, judge, &build(path), jobs),
        }
    }

    /// `evaluate` gives `None` for a case that is out of the program's reach.
    fn all_pass(
        &self,
        batch: &Batch,
        jobs: usize,
        evaluate: impl Fn(&Case) -> Result<Option<Outcome>> + Sync,
    ) -> Result<Evidence> {
        let (mut cases, mut out_of_reach) = (0, 0);
        let work = |case: Case| (evaluate(&case), case);
        let failure = parallel::in_order(jobs, batch.cases(), work, |(outcome, case)| {
            match outcome? {
                Some(outcome) if outcome.verdict() != Verdict::Ac => {
                    return Ok(Break((case, outcome)));
                }
                Some(_) => cases += 1,
                None => out_of_reach += 1,
            }
            Ok(Continue(()))
        })?;
        let Some((case, mut outcome)) = failure else {
            return Ok(Evidence::Holds { cases, out_of_reach });
        };
        outcome.keep_output(&batch.outputs.join(self.name()).join(format!("{}.got", case.name)))?;
        Ok(Evidence::Fails(Box::new((case, outcome))))
    }
}

fn ask_reference(judge: &Judge, case: &Case) -> Result<Option<Outcome>> {
    // Comparing the reference's distribution with its own would show nothing.
    if judge.is_random() && case.answer.is_none() && case.defect.is_none() {
        return Ok(None);
    }
    Ok(match judge.evaluate_reference(case)? {
        Reply::Answered(outcome) if !matches!(outcome.finding, Finding::NoAnswer) => Some(outcome),
        _ => None,
    })
}

fn all_legal(batch: &Batch, judge: &Judge, jobs: usize) -> Result<Evidence> {
    let (mut cases, mut illegal) = (0, Vec::new());
    let work = |case: Case| match &case.defect {
        Some(defect) => bail!("{defect}"),
        None => Ok(judge.objection(&case.input)?.map(|objection| (case, objection))),
    };
    parallel::in_order(jobs, batch.cases(), work, |objection| {
        cases += 1;
        illegal.extend(objection?);
        Ok(Continue::<()>(()))
    })?;
    Ok(if illegal.is_empty() {
        Evidence::Holds { cases, out_of_reach: 0 }
    } else {
        Evidence::Illegal(illegal)
    })
}

fn some_fails(batch: &Batch, judge: &Judge, solution: &Built, jobs: usize) -> Result<Evidence> {
    // A case that cannot be judged catches nothing, but might have.
    let mut otherwise = Evidence::Survives;
    let work = |case: Case| (judge.evaluate(solution, &case), case);
    let found = parallel::in_order(jobs, batch.cases(), work, |(outcome, case)| {
        Ok(match outcome.verdict() {
            Verdict::Ac => Continue(()),
            Verdict::Ce => Break(Evidence::Fails(Box::new((case, outcome)))),
            Verdict::Err => {
                otherwise = Evidence::Fails(Box::new((case, outcome)));
                Continue(())
            }
            verdict => Break(Evidence::Caught(case, verdict)),
        })
    })?;
    Ok(found.unwrap_or(otherwise))
}
