//! Judges programs on one problem, whatever its task.

use std::io;
use std::path::Path;
use std::time::Duration;

use anyhow::{Result, anyhow, bail};
use tempfile::TempPath;

use super::backtrace::{Frame, own_frames};
use super::batch::{self, Unchecked};
use super::finding::Finding;
use super::helpers::{self, Arguments, Reply};
use super::outcome::Outcome;
use super::runner::{Contestant, Runner};
use super::transcript::Source;
use super::{distribution, interactive};
use crate::build::{Built, Program};
use crate::problem::Problem;
use crate::problem::case::Case;
use crate::problem::helpers::Role;
use crate::problem::task::{Checker, Task};
use crate::problem::verdict::Verdict;
use crate::process::{Exit, Input, Limit, Limits, Output};
use crate::util::files;

/// A replay of a deadlock need not wait out the limit again.
const REPLAY_IDLE: Duration = Duration::from_millis(500);

pub struct Evaluator {
    runner: Runner,
}

impl Evaluator {
    /// Every `JUDGE_SEED` derives from `seed`. A case that needs many runs has `jobs` at once.
    pub fn new(problem: Problem, seed: u64, jobs: usize) -> Self {
        Self { runner: Runner::new(problem, seed, jobs) }
    }

    pub fn problem(&self) -> &Problem {
        &self.runner.problem
    }

    pub fn jobs(&self) -> usize {
        self.runner.jobs
    }

    /// Judges a solution on one case. A failure of ours, of the data or of a helper is the verdict
    /// `ERR`, and never one that blames the solution.
    pub fn evaluate(&self, solution: &Built, case: &Case) -> Outcome {
        match solution {
            Ok(program) => self.judge(self.runner.solution(program, case.answer.as_deref()), case),
            Err(error) => Outcome::new(error.into()),
        }
    }

    /// Judges the reference as if it were a solution.
    pub fn evaluate_reference(&self, case: &Case) -> Result<Reply<Outcome>> {
        let outcome = self.judge(self.runner.reference()?, case);
        Ok(Reply::giving_up(&outcome.finding).unwrap_or(Reply::Answered(outcome)))
    }

    /// Runs a solution for its output, and looks only for a crash or an exceeded limit.
    pub fn run_unchecked(&self, solution: &Built, input: &Path) -> Result<Unchecked> {
        match solution {
            Ok(program) => {
                batch::run_unchecked(&self.runner, self.runner.solution(program, None), input)
            }
            Err(error) => Ok(Unchecked::Failed(Outcome::new(error.into()).into())),
        }
    }

    /// Runs a solution on the terminal, or with a case's input as its stdin. Nothing is checked,
    /// and only the stack and memory limits apply. An output file is printed when it ends.
    pub fn run_by_hand(
        &self,
        program: &Program,
        input: Option<&Path>,
        has_backtrace: bool,
    ) -> Result<Exit> {
        let runner = &self.runner;
        let mut contestant = Contestant { has_backtrace, ..runner.solution(program, None) };
        contestant.limits = Limits {
            cpu: Duration::MAX,
            idle: Duration::MAX,
            output: u64::MAX,
            ..contestant.limits
        };
        let Some(input) = input else {
            return contestant.prepare(None).finish(Input::Inherit, Output::Inherit);
        };
        let stage = runner.stage(input)?;
        let run = runner.prepare_on(&stage, contestant, Some(runner.first_seed()));
        let exit = run.finish(runner.stdin_of(contestant, input)?, Output::Inherit)?;
        if let Some(mut file) = stage.output.as_ref().and_then(|path| files::open(path).ok()) {
            io::copy(&mut file, &mut io::stdout())?;
        }
        Ok(exit)
    }

    /// Asks the reference for the answer to an input. Also returns the CPU time that it took.
    pub fn answer(&self, input: &Path) -> Result<(Reply<TempPath>, Duration)> {
        helpers::answer(&self.runner, input)
    }

    /// `None` if the shape that was asked for cannot meet the spec's conditions.
    pub fn generate(&self, arguments: Arguments) -> Result<Option<TempPath>> {
        helpers::generate(&self.runner, arguments)
    }

    /// Why the validator refuses an input, if it does. The input is in no group.
    pub fn validate(&self, input: &Path) -> Result<Option<String>> {
        self.validate_case("", input)
    }

    /// The same for the input of the case with this name, under each of its groups' arguments.
    pub fn validate_case(&self, name: &str, input: &Path) -> Result<Option<String>> {
        for arguments in self.problem().groups.validator_args(name) {
            if let Some(reason) = helpers::validate(&self.runner, input, arguments)? {
                return Ok(Some(reason));
            }
        }
        Ok(None)
    }

    /// Fails unless the problem has this helper, and it builds.
    pub fn require(&self, role: Role) -> Result<()> {
        self.runner.required(role).map(drop)
    }

    /// Gives an interactive outcome its dialogue, from a second run. The verdict stands.
    pub fn add_transcript(&self, program: &Program, case: &Case, outcome: &mut Outcome) {
        if self.problem().task != Task::Interactive
            || outcome.transcript.is_some()
            || outcome.usage.is_none()
        {
            return;
        }
        let mut contestant = self.runner.solution(program, case.answer.as_deref());
        if matches!(outcome.finding, Finding::LimitExceeded(Limit::Idle(_)) | Finding::Unread(_)) {
            contestant.limits.idle = REPLAY_IDLE;
        }
        let Ok(replay) = interactive::evaluate(&self.runner, contestant, case, true) else {
            return;
        };
        let source = Source::Replay { has_same_verdict: replay.verdict() == outcome.verdict() };
        outcome.transcript = replay.transcript;
        outcome.transcript.iter_mut().for_each(|transcript| transcript.source = source);
    }

    /// Runs a solution that panicked again, and returns the frames in the user's own files. The
    /// program needs line tables. `seed` is that of the run which panicked, if it had its own.
    pub fn backtrace(
        &self,
        program: &Program,
        case: &Case,
        seed: Option<u64>,
    ) -> Result<Vec<Frame>> {
        let mut contestant = self.runner.solution(program, case.answer.as_deref());
        contestant.has_backtrace = true;
        // Reading the line tables takes time and memory.
        contestant.limits.memory += 256 << 20;
        contestant.limits.cpu += Duration::from_secs(2);
        let problem = self.problem();
        let stderr = if problem.task == Task::Interactive || problem.config.passes.is_some() {
            self.run_task(contestant, case)?.stderr
        } else {
            let seed = seed.or(Some(self.runner.first_seed()));
            self.runner.execute(contestant, &case.input, seed, || Ok(io::sink()))?.exit.stderr
        };
        Ok(own_frames(&String::from_utf8_lossy(&stderr), &std::env::current_dir()?))
    }

    fn judge(&self, contestant: Contestant, case: &Case) -> Outcome {
        let mut outcome = self.run_task(contestant, case).unwrap_or_else(Outcome::unjudged);
        let is_scored = self.problem().config.objective.is_some();
        if is_scored && outcome.verdict() == Verdict::Ac && outcome.score().is_none() {
            outcome.finding = Finding::Unjudged(anyhow!(
                "it is accepted with no score; under `objective`, the checker or the interactor must \
                 give one: a line `Score = N`, testlib's `quitp`, or Kattis's score.txt"
            ));
        }
        outcome.warn(contestant.limits);
        outcome
    }

    fn run_task(&self, contestant: Contestant, case: &Case) -> Result<Outcome> {
        if let Some(defect) = &case.defect {
            bail!("{defect}");
        }
        let runner = &self.runner;
        if let Some(reason) = runner.problem.groups.unsupported(&case.name) {
            bail!("not supported: {reason}");
        }
        let outcome = match runner.problem.task {
            Task::Batch(checker) => batch::evaluate(runner, contestant, case, checker),
            Task::Interactive => interactive::evaluate(runner, contestant, case, false),
            Task::Distribution(rules) if case.answer.is_some() => {
                batch::evaluate(runner, contestant, case, Checker::Compare(rules))
            }
            Task::Distribution(_) => distribution::evaluate(runner, contestant, case),
        };
        contestant.program.check_unchanged()?;
        outcome
    }
}
