//! Builds a problem's helper programs, and runs the reference, the generator and the validator.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Error, Result, anyhow};
use tempfile::TempPath;

use super::capture::{Capture, Head};
use super::execute::Entrant;
use super::{Crash, Finding, Judge, Outcome};
use crate::case::Case;
use crate::problem::Role;
use crate::process::{Breach, Exit, Input, Output, Program, Run, Status};
use crate::settings::Protocol;
use crate::text::{Clean, show, units};
use crate::{build, files};

/// The exit status with which a reference says "too large for me".
const DECLINED: i32 = 3;

/// What the reference made of an input.
pub enum Reply<T> {
    Answered(T),
    Declined,
    /// It ran out of time or memory.
    Exhausted,
}

impl<T> Reply<T> {
    /// Tells a reference that gives up, which is no fault, from one that does not.
    fn of(outcome: Outcome, read: impl FnOnce(Outcome) -> Result<T>) -> Result<Self> {
        match outcome.finding {
            Finding::Crashed(Crash::Status(DECLINED)) => Ok(Self::Declined),
            Finding::Broke(Breach::Cpu(_) | Breach::Idle(_) | Breach::Memory { .. }) => {
                Ok(Self::Exhausted)
            }
            _ => read(outcome).map(Self::Answered),
        }
    }
}

impl Judge {
    pub fn helper(&self, role: Role) -> Result<Option<&Program>> {
        let built = self.helpers[role as usize]
            .get_or_init(|| self.build_helper(role).map_err(|error| format!("{error:#}")));
        built.as_ref().map(Option::as_ref).map_err(|cause| anyhow!("{cause}"))
    }

    /// A helper that the work cannot do without.
    pub fn required(&self, role: Role) -> Result<&Program> {
        self.helper(role)?.with_context(|| match self.problem.home.join(format!("{role}.rs")) {
            starter if starter.exists() => {
                format!("{} is untouched; fit it to the problem", show(&starter))
            }
            path => format!("there is no {role}; write {} (or .cpp, .c, .py)", show(&path)),
        })
    }

    /// Asks the reference for the answer to an input.
    pub fn answer(&self, input: &Path) -> Result<Reply<TempPath>> {
        self.answer_timed(input, &mut Duration::default())
    }

    /// The same, adding the CPU time that it took to `spent`.
    pub fn answer_timed(&self, input: &Path, spent: &mut Duration) -> Result<Reply<TempPath>> {
        let outcome = self.output_of(self.reference()?, input)?;
        *spent += outcome.usage.unwrap_or_default().cpu;
        Reply::of(outcome, |outcome| match outcome {
            Outcome { finding: Finding::NoAnswer, output: Some(output), .. } => Ok(output),
            Outcome { finding, stderr, .. } => {
                Err(self.failure(Role::Reference, &finding, &stderr))
            }
        })
    }

    /// Judges the reference as if it were a solution.
    pub fn evaluate_reference(&self, case: &Case) -> Result<Reply<Outcome>> {
        Reply::of(self.evaluate_entrant(self.reference()?, case), Ok)
    }

    pub fn generate(&self, seed: u64, size: u8) -> Result<TempPath> {
        let generator = self.required(Role::Generator)?.clone();
        let mut input = Capture::new(self.scratch(), None)?;
        let exit = (self.run_helper(generator.with([seed.to_string(), size.to_string()])))
            .finish(Input::Empty, Output::Sink(&mut input))?;
        if !exit.succeeded() {
            let error = self.failure_of(Role::Generator, &exit);
            return Err(error.context(format!("`generator {seed} {size}`")));
        }
        input.into_file()
    }

    /// The validator's objection to an input. With no validator there is none.
    pub fn objection(&self, input: &Path) -> Result<Option<String>> {
        let Some(validator) = self.helper(Role::Validator)? else { return Ok(None) };
        let input = self.clean(input, Clean::case_file)?;
        let mut stdout = Head::default();
        let exit = (self.run_helper(validator.clone()))
            .finish(Input::File(files::open(input.path())?), Output::Sink(&mut stdout))?;
        let is_kattis = self.problem.settings.protocol == Protocol::Kattis;
        if exit.breach.is_some() {
            return Err(self.failure_of(Role::Validator, &exit));
        }
        if exit.succeeded() || (is_kattis && exit.status == Status::Code(42)) {
            return Ok(None);
        }
        // A failed assertion is as good a way to object as any.
        Ok(Some(match Crash::of(&exit) {
            Some(Crash::Panic { message, place }) => format!("{message} (at {place})"),
            _ => first_said([&exit.stderr, &stdout.0, b"it gave no reason"]),
        }))
    }

    pub(super) fn reference(&self) -> Result<Entrant<'_>> {
        let program = self.required(Role::Reference)?;
        Ok(Entrant { program, limits: self.problem.helper_limits(), is_reference: true })
    }

    pub(super) fn run_helper<'a>(&self, program: Program) -> Run<'a> {
        Run::new(program, self.problem.helper_limits())
    }

    pub(super) fn failure_of(&self, role: Role, exit: &Exit) -> Error {
        let finding = Finding::fault(exit).unwrap_or(Finding::Crashed(Crash::Status(0)));
        self.failure(role, &finding, &exit.stderr)
    }

    /// A helper's fault is our error, and never a verdict.
    pub(super) fn failure(&self, role: Role, finding: &Finding, stderr: &[u8]) -> Error {
        let what = match finding {
            Finding::Broke(Breach::Cpu(limit) | Breach::Idle(limit)) => {
                format!("took over {}; mend it, or raise `helper-time-limit`", units::time(*limit))
            }
            Finding::Broke(Breach::Memory { limit, .. }) => {
                format!("used over {}", units::size(*limit))
            }
            Finding::Broke(Breach::Output(limit)) => {
                format!("printed over {}", units::size(*limit))
            }
            Finding::Crashed(Crash::Status(code)) => format!("failed with exit status {code}"),
            Finding::Crashed(Crash::Signal(name)) => format!("was ended by {name}"),
            _ => "crashed".to_owned(),
        };
        let source = self.problem.helper(role).ok().flatten().unwrap_or_default();
        let stderr = first_said([stderr]);
        let last: Vec<_> = stderr.lines().rev().take(6).collect();
        let last: String = last.iter().rev().map(|line| format!("\n{line}")).collect();
        anyhow!("the {role} {} {what}{last}", show(&source))
    }

    fn build_helper(&self, role: Role) -> Result<Option<Program>> {
        let Some(source) = self.problem.helper(role)? else { return Ok(None) };
        let overflow_checks = self.problem.settings.overflow_checks;
        let built = build::file(&self.problem.workspace, &source, overflow_checks);
        built.map(Some).map_err(|failure| anyhow!("the {role} {}: {failure}", show(&source)))
    }
}

/// The first of these that is not blank.
pub fn first_said<const N: usize>(texts: [&[u8]; N]) -> String {
    let said = texts.into_iter().map(<[u8]>::trim_ascii).find(|text| !text.is_empty());
    String::from_utf8_lossy(said.unwrap_or_default()).into_owned()
}
