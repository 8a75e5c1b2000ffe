//! The contracts of the reference, the generator and the validator. A spec stands in for the
//! last two.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use judge_spec::Shape;
use tempfile::TempPath;

use super::capture::{Capture, Head};
use super::crash::{Crash, has_crashed};
use super::finding::{Finding, HelperFailure};
use super::protocol::first_message;
use super::runner::Runner;
use crate::problem::Problem;
use crate::problem::config::Protocol;
use crate::problem::helpers::Role;
use crate::problem::spec_file::read_input;
use crate::process::{Input, Limit, Output};
use crate::util::shell::command;
use crate::util::text::show;

/// The exit status with which a reference says "too large for me".
const DECLINED: i32 = 3;

/// What decides a generated input.
#[derive(Clone, Copy, Default)]
pub struct InputPlan {
    pub seed: u64,
    pub size: u8,
    /// For a spec only. Without it, the seed chooses the shape.
    pub shape: Option<Shape>,
}

impl InputPlan {
    /// The command that makes the input again, on any machine.
    pub fn command(self, problem: &Problem) -> String {
        let Self { seed, size, shape } = self;

        let mut words = vec![problem.place.name.clone()];
        words.extend(["--seed".into(), seed.to_string(), "--size".into(), size.to_string()]);
        if let Some(shape) = shape {
            words.extend(["--shape".into(), shape.to_string()]);
        }
        command("generate", words)
    }
}

/// What the reference made of an input.
pub enum Reply<T> {
    Answered(T),
    Declined,
    /// It ran out of time or memory.
    Exhausted,
    /// It crashed, which declines the input too, but may be a fault of its own.
    Crashed(Box<HelperFailure>),
}

impl<T> Reply<T> {
    /// The reply of a reference that gave up, which is no fault of its own.
    pub(super) fn giving_up(finding: &Finding) -> Option<Self> {
        match finding {
            Finding::Crashed(Crash::Status(DECLINED)) => Some(Self::Declined),
            Finding::LimitExceeded(Limit::Cpu(_) | Limit::Idle(_) | Limit::Memory { .. })
            | Finding::Deadlock(_) => Some(Self::Exhausted),
            _ => None,
        }
    }
}

/// One run of the reference for an answer.
pub struct ReferenceRun {
    pub reply: Reply<TempPath>,
    /// How long it ran or slept.
    pub time: Duration,
}

/// Asks the reference for the answer to an input, and waits no longer than `patience`.
pub fn answer(runner: &Runner, input: &Path, patience: Duration) -> Result<ReferenceRun> {
    let mut reference = runner.reference()?;
    reference.limits.cpu = reference.limits.cpu.min(patience);
    reference.limits.idle = reference.limits.idle.min(patience);
    let sink = || Ok(Capture::new(runner.scratch()));
    let attempt = runner.execute(reference, input, Some(runner.first_seed()), sink)?;
    let reply = match &attempt.fault {
        None => Reply::Answered(attempt.output.into_file()?),
        Some(fault) => Reply::giving_up(fault).unwrap_or_else(|| {
            Reply::Crashed(runner.helper_failure(Role::Reference, &attempt.exit).into())
        }),
    };
    Ok(ReferenceRun { reply, time: attempt.exit.usage.cpu + attempt.exit.usage.idle })
}

/// Asks the spec or the generator for an input. `None` if the shape cannot meet the conditions.
pub fn generate(runner: &Runner, plan: InputPlan) -> Result<Option<TempPath>> {
    let InputPlan { seed, size, shape } = plan;
    let file = &runner.problem.spec;
    let Some(spec) = file.as_generator()? else {
        return run_generator(runner, seed, size).map(Some);
    };
    let should_stop = &|| runner.problem.workspace.cancel.check().is_err();
    let input = match shape {
        Some(shape) => spec.generate_shape(shape, seed, size.into(), should_stop),
        None => spec.generate(seed, size.into(), should_stop).map(Some),
    };
    let input = input.with_context(|| format!("{}, at size {size}", show(&file.path())))?;
    input.map(|input| runner.scratch().file_of(&input)).transpose()
}

fn run_generator(runner: &Runner, seed: u64, size: u8) -> Result<TempPath> {
    let command = runner.required(Role::Generator)?.command.clone();
    let generator = runner.prepare_helper(command.with([seed.to_string(), size.to_string()]));
    let mut input = Capture::new(runner.scratch());
    let exit = generator.finish(Input::Empty, Output::Sink(&mut input))?;
    if !exit.succeeded() {
        let failure = runner.helper_failure(Role::Generator, &exit);
        return Err(failure).context(format!("`generator {seed} {size}`"));
    }
    input.into_file()
}

/// Why a validator refuses an input, if one does. With no validator, every input is valid. A program
/// gets what `stdin` makes of the file.
pub fn validate(
    runner: &Runner,
    input: &Path,
    arguments: &[String],
    stdin: fn(&Runner, &Path) -> Result<Input>,
) -> Result<Option<String>> {
    if let Some(spec) = runner.problem.spec.as_validator()? {
        ensure!(
            arguments.is_empty(),
            "a spec takes no `validator-args`; write a validator program"
        );
        return Ok(spec.validate(&read_input(input)?).err().map(|refusal| refusal.to_string()));
    }
    let is_kattis = runner.problem.protocol() == Protocol::Kattis;
    let sources = runner.problem.helpers.sources(Role::Validator)?;
    for (validator, source) in runner.helpers(Role::Validator)?.iter().zip(&sources) {
        let mut stdout = Head::default();
        let command = validator.command.clone();
        // Kattis lets it read the files of its own folder.
        let run = if is_kattis && source.is_dir() {
            runner.prepare_helper(command.anchored().with(arguments)).folder(source)
        } else {
            runner.prepare_helper(command.with(arguments))
        };
        let exit = run.finish(stdin(runner, input)?, Output::Sink(&mut stdout))?;
        if exit.exceeded.is_some() {
            let failure = runner.helper_failure(Role::Validator, &exit);
            return Err(HelperFailure { source: source.into(), ..failure }.into());
        }
        let accepts = exit.succeeded() || (is_kattis && exit.code() == Some(42));
        if accepts && !has_crashed(&exit) {
            continue;
        }
        // A failed assertion is as good a way to refuse as any.
        let reason = match Crash::of(&exit) {
            Some(Crash::Panic { message, place }) => format!("{message} (at {place})"),
            _ => first_message(&[&exit.stderr, &stdout.0, b"it gave no reason"]),
        };
        return Ok(Some(if sources.len() > 1 {
            format!("{}: {reason}", show(source))
        } else {
            reason
        }));
    }
    Ok(None)
}
