//! Runs the solution and the reference many times on one case, and measures each run.

use std::io;
use std::ops::ControlFlow::{self, Break, Continue};

use anyhow::Result;
use judge_compare::statistics::features::FeatureExtractor;
use judge_compare::statistics::tally::Cohort;

use super::runs::{Measured, Runs};
use crate::evaluate::capture::Capture;
use crate::evaluate::finding::Finding;
use crate::evaluate::outcome::{Outcome, RunFile};
use crate::evaluate::protocol::ask_checker;
use crate::evaluate::runner::{Attempt, Contestant, Runner};
use crate::problem::case::Case;
use crate::problem::helpers::Role;
use crate::problem::verdict::Verdict;
use crate::process::{Usage, parallel};
use crate::util::{files, seed};

/// The source of runs for one case.
pub struct Sampler<'a> {
    runner: &'a Runner,
    solution: Contestant<'a>,
    reference: Contestant<'a>,
    case: &'a Case,
    has_checker: bool,
    /// Of all the solution's runs so far.
    worst: Usage,
}

impl<'a> Sampler<'a> {
    pub fn new(runner: &'a Runner, solution: Contestant<'a>, case: &'a Case) -> Result<Self> {
        let has_checker = runner.helper(Role::Checker)?.is_some();
        Ok(Self {
            runner,
            solution,
            reference: runner.reference()?,
            case,
            has_checker,
            worst: Usage::default(),
        })
    }

    /// The `JUDGE_SEED` of a run. No two runs share one.
    fn seed(&self, cohort: Cohort, index: usize) -> Option<u64> {
        let derive = |offset| Some(seed::derive(self.runner.seed, 2 * index as u64 + offset));
        match cohort {
            Cohort::Seeded => derive(1),
            Cohort::Reference => derive(2),
            Cohort::Unseeded => None,
        }
    }

    /// The length of one output of the reference.
    pub fn pilot_length(&self) -> Result<u64> {
        Ok(self.run_reference(Some(self.runner.first_seed()))?.output.length())
    }

    fn measure(&self, cohort: Cohort, index: usize) -> Result<ControlFlow<Outcome, Measured>> {
        let seed = self.seed(cohort, index);
        let mut output_file = None;
        let (extractor, mut attempt) = match cohort {
            Cohort::Reference => self.run_reference(seed)?.split(),
            _ if !self.has_checker => self.extract(self.solution, seed)?.split(),
            _ => {
                let (output, mut attempt) = self.capture_solution(seed)?.split();
                let output = output.into_file()?;
                if attempt.fault.is_none() {
                    attempt.fault = match ask_checker(self.runner, self.case, &output)? {
                        finding if finding.verdict() == Verdict::Ac => None,
                        rejection => Some(rejection),
                    };
                }
                let mut extractor = FeatureExtractor::default();
                io::copy(&mut files::open(&output)?, &mut extractor)?;
                output_file = Some(RunFile::Temporary(output));
                (extractor, attempt)
            }
        };
        Ok(match attempt.fault.take() {
            Some(fault) => Break(Outcome { seed, output_file, ..attempt.into_outcome(fault) }),
            None => Continue(Measured {
                cohort,
                index,
                features: extractor.finish(),
                usage: attempt.exit.usage,
            }),
        })
    }

    fn run_reference(&self, seed: Option<u64>) -> Result<Attempt<FeatureExtractor>> {
        let attempt = self.extract(self.reference, seed)?;
        if attempt.fault.is_some() {
            return Err(self.runner.helper_failure(Role::Reference, &attempt.exit).into());
        }
        Ok(attempt)
    }

    fn extract(
        &self,
        contestant: Contestant,
        seed: Option<u64>,
    ) -> Result<Attempt<FeatureExtractor>> {
        self.runner.execute(contestant, &self.case.input, seed, || Ok(FeatureExtractor::default()))
    }

    fn capture_solution(&self, seed: Option<u64>) -> Result<Attempt<Capture>> {
        let sink = || Ok(Capture::new(self.runner.scratch()));
        self.runner.execute(self.solution, &self.case.input, seed, sink)
    }
}

impl Runs for Sampler<'_> {
    fn sample(
        &mut self,
        plan: impl Iterator<Item = (Cohort, usize)> + Send,
        receive: &mut (dyn FnMut(Measured) -> ControlFlow<()> + Send),
    ) -> Result<Option<Outcome>> {
        let jobs = self.runner.jobs;
        let mut worst = self.worst;
        let measure = |(cohort, index)| self.measure(cohort, index);
        let end = parallel::in_order_within(
            jobs + 4,
            jobs,
            &self.runner.problem.workspace.cancel,
            plan,
            measure,
            |run| {
                let run = match run? {
                    Continue(run) => run,
                    Break(failure) => return Ok(Break(Some(failure))),
                };
                if run.cohort != Cohort::Reference {
                    worst = worst.max(run.usage);
                }
                Ok(receive(run).map_break(|()| None))
            },
        )?;
        self.worst = worst;
        Ok(end.flatten())
    }

    fn with_example(&self, finding: Finding, cohort: Cohort, index: usize) -> Result<Outcome> {
        let seed = self.seed(cohort, index);
        let (output, example) = self.capture_solution(seed)?.split();
        let output_file = Some(RunFile::Temporary(output.into_file()?));
        Ok(Outcome { seed, output_file, usage: Some(self.worst), ..example.into_outcome(finding) })
    }

    fn worst(&self) -> Usage {
        self.worst
    }
}
