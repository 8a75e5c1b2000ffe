//! Judges programs on one problem, whatever its task.

use std::io;
use std::path::Path;
use std::time::Duration;

use anyhow::{Result, anyhow, bail};
use tempfile::TempPath;

use super::batch::{self, Unchecked};
use super::crash::Crash;
use super::finding::Finding;
use super::helpers::{self, InputPlan, ReferenceRun, Reply};
use super::outcome::Outcome;
use super::runner::{Contestant, Runner};
use super::session::Recording;
use super::unknown::Unknown;
use super::{distribution, doubts, interactive, unanswered};
use crate::build::{Built, Debugging, Program, Runtime};
use crate::problem::Problem;
use crate::problem::case::Case;
use crate::problem::config::{Config, Time};
use crate::problem::helpers::Role;
use crate::problem::task::{Checker, Task};
use crate::problem::verdict::Verdict;
use crate::process::{Input, Limit, Limits, Output};
use crate::util::{files, text};

/// A replay of a deadlock need not wait out the limit again.
const REPLAY_IDLE: Duration = Duration::from_millis(500);

/// Runs solutions and helpers for one problem. Each helper is built once, when first needed.
pub struct Evaluator {
    runner: Runner,
    /// The time limit that a TLE names. Runs may be given a margin over it.
    time_limit: Duration,
}

impl Evaluator {
    /// Every `JUDGE_SEED` derives from `seed`. A case that needs many runs has `jobs` at once.
    pub fn new(problem: Problem, seed: u64, jobs: usize) -> Self {
        Self::of(Runner::new(problem, seed, jobs))
    }

    fn of(runner: Runner) -> Self {
        Self { time_limit: runner.problem.limits(0).cpu, runner }
    }

    /// The same evaluator, with the limits that these settings name in place of the problem's.
    pub fn with_limits(&self, limits: &Config) -> Self {
        let mut runner = self.runner.clone();
        runner.problem.config = limits.or(&runner.problem.config);
        Self::of(runner)
    }

    /// The same evaluator, with no more stack than the problem's judge gives.
    pub fn with_judges_stack(&self) -> Self {
        let problem = self.problem();
        let stack_limit = problem.site.stack.filter(|theirs| theirs.0 < problem.limits(0).stack);
        self.with_limits(&Config { stack_limit, ..Config::default() })
    }

    /// The same evaluator, but a run gets TLE only if it takes `factor` times the limit.
    pub fn with_time_margin(&self, factor: f64) -> Self {
        let time_limit = Some(Time(self.time_limit.mul_f64(factor)));
        let lenient = self.with_limits(&Config { time_limit, ..Config::default() });
        Self { time_limit: self.time_limit, ..lenient }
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
        let program = match solution {
            Ok(program) => program,
            Err(error) => return Outcome::new(Finding::of_build(error, self.problem())),
        };
        self.try_evaluate(program, case).unwrap_or_else(Outcome::unjudged)
    }

    fn try_evaluate(&self, program: &Program, case: &Case) -> Result<Outcome> {
        case.check()?;
        let answer = unanswered::from_reference(&self.runner, case)?;
        let case = &Case {
            answer: answer.as_deref().map(Into::into).or(case.answer.clone()),
            ..case.clone()
        };
        let judge =
            |program| self.judge(self.runner.solution(program, case.answer.as_deref()), case);
        let outcome = judge(program)?;
        // The judge's build has no overflow checks, and the program may rely on that.
        if outcome.is_overflow()
            && outcome.unknown.is_none()
            && let Some(wrapping) = program.wrapping()
            && may_be_right(&judge(wrapping)?)
        {
            return Ok(outcome.undecided(Unknown::Wrapping));
        }
        Ok(outcome)
    }

    /// Judges the reference as if it were a solution.
    pub fn evaluate_reference(&self, case: &Case) -> Result<Reply<Outcome>> {
        let outcome = self.judge(self.runner.reference()?, case).unwrap_or_else(Outcome::unjudged);
        Ok(Reply::giving_up(&outcome.finding).unwrap_or(Reply::Answered(outcome)))
    }

    /// Runs a solution for its output, and looks only for a crash or an exceeded limit.
    pub fn run_unchecked(&self, solution: &Built, input: &Path) -> Result<Unchecked> {
        let program = match solution {
            Ok(program) => program,
            Err(error) => {
                return Ok(Unchecked::Failed(
                    Outcome::new(Finding::of_build(error, self.problem())).into(),
                ));
            }
        };
        let contestant = self.runner.solution(program, None);
        Ok(match batch::run_unchecked(&self.runner, contestant, input)? {
            Unchecked::Failed(outcome) => {
                let outcome = self.in_users_terms(program, *outcome);
                let unknown = doubts::of_run(self.problem(), contestant, &outcome);
                Unchecked::Failed(Outcome { unknown, ..outcome }.into())
            }
            finished => finished,
        })
    }

    /// Runs a solution on the terminal, or with a case's input as its stdin. An output file is
    /// printed when it ends. Nothing is checked, and only the stack and memory limits apply, so
    /// `Accepted` means only that it ended well.
    pub fn run_by_hand(
        &self,
        program: &Program,
        input: Option<&Path>,
        debugging: Debugging,
    ) -> Result<Outcome> {
        let runner = &self.runner;
        let mut contestant = runner.solution(program, None);
        let limits = contestant.limits;
        contestant.has_backtrace = debugging == Debugging::Full;
        contestant.limits =
            Limits { cpu: Duration::MAX, idle: Duration::MAX, output: u64::MAX, ..limits };

        let exit = match input {
            None => contestant.prepare(None).finish(Input::Inherit, Output::Inherit)?,
            Some(input) => {
                let stage = runner.stage(contestant, input)?;
                let run = runner.prepare_on(&stage, contestant, Some(runner.first_seed()));
                let exit = run.finish(runner.stdin_of(contestant, input)?, Output::Inherit)?;
                if let Some(Ok(mut file)) = stage.output.as_deref().map(files::open) {
                    io::copy(&mut file, &mut io::stdout())?;
                }
                exit
            }
        };
        let mut outcome = Outcome::of_run(Finding::fault(&exit).unwrap_or(Finding::Accepted), exit);
        if outcome.verdict() == Verdict::Re {
            outcome.unknown =
                doubts::of_run(self.problem(), Contestant { limits, ..contestant }, &outcome);
        }
        Ok(outcome)
    }

    /// Asks the reference for the answer to an input. It gets a helper's time, or `patience` if
    /// that is less.
    pub fn answer(&self, input: &Path, patience: Duration) -> Result<ReferenceRun> {
        helpers::answer(&self.runner, input, patience)
    }

    /// Fails if the checker rejects this answer of the reference's.
    pub fn confirm_answer(&self, input: &Path, answer: &Path) -> Result<()> {
        unanswered::confirm_answer(&self.runner, "", input, answer)
    }

    /// Makes an input. `None` if the shape that was asked for cannot meet the spec's conditions.
    pub fn generate(&self, plan: InputPlan) -> Result<Option<TempPath>> {
        helpers::generate(&self.runner, plan)
    }

    /// Why the validator refuses an input, if it does. The input is in no group.
    pub fn validate(&self, input: &Path) -> Result<Option<String>> {
        self.validate_case("", input)
    }

    /// The same for the input of the case with this name, under each of its groups' arguments.
    pub fn validate_case(&self, name: &str, input: &Path) -> Result<Option<String>> {
        for arguments in self.problem().groups.validator_args(name) {
            if let Some(reason) = helpers::validate(&self.runner, input, arguments, Runner::stdin)?
            {
                return Ok(Some(reason));
            }
        }
        Ok(None)
    }

    /// Whether a validator refuses the very bytes of a file.
    pub fn refuses_as_it_is(&self, input: &Path) -> Result<bool> {
        let arguments = self.problem().config.validator_args.as_deref().unwrap_or_default();
        Ok(helpers::validate(&self.runner, input, arguments, Runner::raw_stdin)?.is_some())
    }

    /// What a solution would get that printed this file.
    pub fn check_output(&self, case: &Case, output: &Path) -> Result<Finding> {
        let task = self.problem().task;
        let (Task::Batch(checker), None) = (task, task.grading().passes) else {
            bail!("an output alone cannot be checked in a problem of this kind");
        };
        let copy = self.runner.scratch().file_of(&fs_err::read(output)?)?;
        batch::check(&self.runner, case, checker, &copy)
    }

    /// Differs once the spec or one of these helpers does. It builds them.
    pub fn digest(&self, roles: &[Role]) -> Result<Vec<u64>> {
        let mut digests = Vec::from_iter(files::digest(&self.problem().spec.path()).ok());
        for &role in roles {
            for helper in self.runner.helpers(role)? {
                digests.extend(helper.digest()?);
            }
        }
        Ok(digests)
    }

    /// Builds whichever of these helpers the problem has.
    pub fn build(&self, roles: &[Role]) -> Result<()> {
        roles.iter().try_for_each(|&role| self.runner.helpers(role).map(drop))
    }

    /// Fails unless the problem has this helper, and it builds.
    pub fn require(&self, role: Role) -> Result<()> {
        self.runner.required(role).map(drop)
    }

    /// Judges an interactive case again, and this time records the dialogue.
    pub(crate) fn replay(
        &self,
        program: &Program,
        case: &Case,
        first: &Outcome,
    ) -> Result<Outcome> {
        let mut contestant = self.runner.solution(program, case.answer.as_deref());
        if matches!(first.finding, Finding::Deadlock(_) | Finding::Unread(_)) {
            contestant.limits.idle = REPLAY_IDLE;
        }
        interactive::evaluate(&self.runner, contestant, case, Recording::On)
    }

    /// Runs a solution again with `RUST_BACKTRACE` set, and returns its stderr. `seed` is that of
    /// the run to repeat, if it had its own.
    pub(crate) fn backtrace(
        &self,
        program: &Program,
        case: &Case,
        seed: Option<u64>,
    ) -> Result<Vec<u8>> {
        let mut contestant = self.runner.solution(program, case.answer.as_deref());
        contestant.has_backtrace = true;
        // Reading the line tables takes time and memory.
        contestant.limits.memory += 256 << 20;
        contestant.limits.cpu += Duration::from_secs(2);
        if !self.problem().task.reads_only_the_case() {
            return Ok(self.run_task(contestant, case)?.stderr);
        }
        let seed = seed.or(Some(self.runner.first_seed()));
        Ok(self.runner.execute(contestant, &case.input, seed, || Ok(io::sink()))?.exit.stderr)
    }

    fn judge(&self, contestant: Contestant, case: &Case) -> Result<Outcome> {
        let problem = self.problem();
        let mut outcome = self.in_users_terms(contestant.program, self.run_task(contestant, case)?);
        let lacks_score = problem.task.is_scored() && outcome.score().is_none();
        if lacks_score && outcome.verdict() == Verdict::Ac {
            outcome.finding = Finding::Unjudged(anyhow!(
                "it is accepted with no score; under `objective`, the checker or the interactor must \
                 give one: a line `Score = N`, testlib's `quitp`, or Kattis's score.txt"
            ));
        }
        if matches!(outcome.finding, Finding::NoAnswer) && case.is_unchecked() {
            outcome.finding = Finding::Unchecked;
        }
        outcome.unknown = doubts::of_case(problem, case, &outcome)?
            .or(outcome.unknown.clone())
            .or_else(|| doubts::of_run(problem, contestant, &outcome));
        Ok(outcome)
    }

    fn run_task(&self, contestant: Contestant, case: &Case) -> Result<Outcome> {
        case.check()?;
        let runner = &self.runner;
        if let Some(reason) = runner.problem.groups.unsupported(&case.name) {
            bail!("not supported: {reason}");
        }
        let outcome = match runner.problem.task {
            Task::Batch(checker) => batch::evaluate(runner, contestant, case, checker),
            Task::Interactive(_) => interactive::evaluate(runner, contestant, case, Recording::Off),
            Task::Distribution(rules) if case.answer.is_some() => {
                batch::evaluate(runner, contestant, case, Checker::Compare(rules))
            }
            Task::Distribution(_) => distribution::evaluate(runner, contestant, case),
        };
        contestant.program.check_unchanged()?;
        outcome
    }

    /// Makes an outcome name the user's own limits, and for a bundle, the user's own files.
    fn in_users_terms(&self, program: &Program, mut outcome: Outcome) -> Outcome {
        if let Finding::LimitExceeded(Limit::Cpu(limit)) = &mut outcome.finding {
            *limit = self.time_limit;
        }
        if program.runtime == Runtime::Jvm && has_filled_the_jvm(&outcome) {
            let limit = self.problem().limits(0).memory;
            outcome.finding = Finding::LimitExceeded(Limit::Memory { limit, on_stack: false });
        }
        if let Finding::LimitExceeded(Limit::Memory { limit, .. }) = &mut outcome.finding {
            *limit = self.problem().config.memory_limit.map_or(*limit, |stated| stated.0);
        }
        let Some(source_map) = &program.source_map else { return outcome };
        if let Finding::Crashed(Crash::Panic { place, .. }) = &mut outcome.finding {
            *place = source_map.relocate(place);
        }
        if let Ok(stderr) = str::from_utf8(&outcome.stderr) {
            outcome.stderr = source_map.relocate(stderr).into();
        }
        outcome
    }
}

/// Whether an output was checked, and passed or may well pass on the judge.
fn may_be_right(outcome: &Outcome) -> bool {
    match &outcome.unknown {
        Some(unknown) => matches!(unknown, Unknown::Comparison(_) | Unknown::OtherOutput),
        None => outcome.verdict() == Verdict::Ac && !matches!(outcome.finding, Finding::Unchecked),
    }
}

/// A JVM whose heap is full throws an error. In a second thread, that only cuts the output short.
fn has_filled_the_jvm(outcome: &Outcome) -> bool {
    let has_thrown = text::contains(&outcome.stderr, b"java.lang.OutOfMemoryError");
    match outcome.verdict() {
        Verdict::Re | Verdict::Wa => has_thrown,
        verdict => verdict == Verdict::Mle,
    }
}
