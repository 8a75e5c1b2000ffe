//! The one judging path: a program and a case in, an [`Outcome`] out.

mod capture;
mod checker;
mod crash;
mod execute;
mod helpers;
mod interact;
mod outcome;
mod random;

use std::fs::File;
use std::path::Path;
use std::sync::OnceLock;

use anyhow::{Result, bail};

use crate::build::Built;
use crate::case::Case;
use crate::check::{self, rules::Rules};
use crate::problem::{Problem, Role};
use crate::process::{Breach, Program};
use crate::scratch::Scratch;
use crate::settings::Check;
use crate::text::{Clean, show};
use crate::{parallel, seed};
use capture::Capture;
use execute::{Attempt, Entrant};

pub use crash::Crash;
pub use helpers::Reply;
pub use interact::Dialogue;
pub use outcome::{Finding, Outcome};

/// How much of an endless output is worth keeping.
const FLOOD_KEPT: u64 = 1 << 20;

/// Judges programs on one problem. Its helpers are built when first needed.
pub struct Judge {
    pub problem: Problem,
    /// Every `JUDGE_SEED` derives from this.
    pub seed: u64,
    /// How many runs of a statistical check, or inputs of a stress test, go at once.
    pub jobs: usize,
    helpers: [OnceLock<Result<Option<Program>, String>>; 5],
}

impl Judge {
    pub fn new(problem: Problem) -> Self {
        Self { problem, seed: 0, jobs: parallel::cores(), helpers: Default::default() }
    }

    pub fn evaluate(&self, solution: &Built, case: &Case) -> Outcome {
        match solution {
            Ok(program) => {
                self.evaluate_entrant(self.solution(program, case.answer.as_deref()), case)
            }
            Err(failure) => Outcome::new(failure.into()),
        }
    }

    /// Runs a solution without checking its output. If it runs well, the finding is `NoAnswer`
    /// and the output is in the outcome.
    pub fn try_out(&self, solution: &Built, input: &Path) -> Outcome {
        match solution {
            Ok(program) => {
                let entrant = self.solution(program, None);
                self.output_of(entrant, input).unwrap_or_else(|error| Outcome::unjudged(&error))
            }
            Err(failure) => Outcome::new(failure.into()),
        }
    }

    pub fn is_random(&self) -> bool {
        self.problem.settings.check == Check::Distribution
    }

    pub fn is_interactive(&self) -> bool {
        self.problem.settings.interactive || !matches!(self.helper(Role::Interactor), Ok(None))
    }

    fn solution<'a>(&self, program: &'a Program, answer: Option<&Path>) -> Entrant<'a> {
        let answer = answer.and_then(|answer| answer.metadata().ok());
        let limits = self.problem.limits(answer.map_or(0, |answer| answer.len()));
        Entrant { program, limits, is_reference: false }
    }

    fn evaluate_entrant(&self, entrant: Entrant, case: &Case) -> Outcome {
        self.decide(entrant, case).unwrap_or_else(|error| Outcome::unjudged(&error))
    }

    /// An `Err` here is our failure or the data's, never the solution's.
    fn decide(&self, entrant: Entrant, case: &Case) -> Result<Outcome> {
        if let Some(defect) = &case.defect {
            bail!("{defect}");
        }
        let (checker, interactor) = (self.helper(Role::Checker)?, self.helper(Role::Interactor)?);
        let home = || show(&self.problem.home);
        if self.is_random() && checker.or(interactor).is_some() {
            bail!("`check = \"distribution\"` cannot use the checker or interactor in {}", home());
        }
        let input = self.clean(&case.input, Clean::case_file)?;
        let (input, answer) = (input.path(), case.answer.as_deref());
        match interactor {
            Some(interactor) => self.interact(entrant, interactor, checker, input, answer),
            None if self.problem.settings.interactive => bail!(
                "the problem is interactive, so its samples are dialogues, not answers; \
                 write interactor.rs (or .cpp, .c, .py) in {}",
                home()
            ),
            None if self.is_random() && answer.is_none() => self.sample(entrant, input),
            None => self.run_once(entrant, checker, input, answer),
        }
    }

    fn output_of(&self, entrant: Entrant, input: &Path) -> Result<Outcome> {
        self.run_once(entrant, None, self.clean(input, Clean::case_file)?.path(), None)
    }

    fn run_once(
        &self,
        entrant: Entrant,
        checker: Option<&Program>,
        input: &Path,
        answer: Option<&Path>,
    ) -> Result<Outcome> {
        // A checker has the last word even on an output that equals the answer.
        let sink = || Capture::new(self.scratch(), answer.filter(|_| checker.is_none()));
        let seed = seed::derive(self.seed, 0);
        let Attempt { exit, mut output, fault } = self.execute(entrant, input, Some(seed), sink)?;
        if fault.is_none() && output.is_answer() {
            return Ok(Outcome::of_run(Finding::Accepted, exit));
        }
        let output = output.into_file()?;
        let finding = match (fault, checker, answer) {
            (Some(fault), ..) => Ok(fault),
            (None, Some(checker), _) => self.ask_checker(checker, input, &output, answer),
            (None, None, Some(answer)) => self.compare(answer, &output),
            (None, None, None) => Ok(Finding::NoAnswer),
        };
        let finding = match finding.unwrap_or_else(|error| Finding::unjudged(&error)) {
            Finding::Accepted if answer.is_none() => Finding::AcceptedUnaided,
            finding => finding,
        };
        if let Finding::Broke(Breach::Output(limit)) = finding {
            let file = File::options().write(true).open(&output)?;
            file.set_len(file.metadata()?.len().min(limit).min(FLOOD_KEPT))?;
        }
        let output =
            (!matches!(finding, Finding::Accepted | Finding::AcceptedUnaided)).then_some(output);
        Ok(Outcome { output, ..Outcome::of_run(finding, exit) })
    }

    fn compare(&self, answer: &Path, output: &Path) -> Result<Finding> {
        let mismatch = check::mismatch(Rules::of(&self.problem.settings), answer, output)?;
        Ok(mismatch.map_or(Finding::Accepted, |mismatch| Finding::Differs(mismatch.into())))
    }

    fn scratch(&self) -> &Scratch {
        &self.problem.workspace.scratch
    }
}
