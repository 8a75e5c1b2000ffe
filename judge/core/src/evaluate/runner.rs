//! Runs a problem's programs: solutions as its judge would, and helpers.
//!
//! No program is ever handed a case's own file. Each gets a normalized copy, so that nothing it
//! does can harm the user's data, or change what the next program reads.

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use anyhow::{Context, Result, anyhow};
use tempfile::{TempDir, TempPath};

use super::capture::Capture;
use super::finding::{Finding, HelperFailure};
use super::outcome::{Outcome, RunFile};
use crate::build::{BuildError, Built, Debugging, Program, Runtime, language};
use crate::problem::Problem;
use crate::problem::helpers::Role;
use crate::problem::tools::Tool;
use crate::process::{Cancel, CommandLine, Exit, Input, Limits, Output, Run, os};
use crate::util::scratch::Scratch;
use crate::util::text::show;
use crate::util::{decode, files, seed};

/// What the JVM may use beside its heap: its own memory, and a full stack.
const JVM_MEMORY: u64 = 128 << 20;

/// What every task needs to run a problem's programs. A clone shares the built helpers.
#[derive(Clone)]
pub struct Runner {
    pub problem: Problem,
    /// Every `JUDGE_SEED` derives from this.
    pub seed: u64,
    /// How many runs of a statistical check, or inputs of a stress test, go at once.
    pub jobs: usize,
    /// By role, each built when it is first needed.
    helpers: Arc<[OnceLock<BuiltHelpers>; Role::ALL.len()]>,
}

/// The programs in one role, or why they could not be built.
type BuiltHelpers = Result<Vec<Program>, String>;

/// A program that answers cases, and the terms on which it runs.
#[derive(Clone, Copy)]
pub struct Contestant<'a> {
    pub program: &'a Program,
    pub limits: Limits,
    /// The reference may use stdin and stdout even where a solution must use named files.
    pub is_reference: bool,
    /// A backtrace takes a panic from 2 MB to 37 MB, so a run that is judged prints none.
    pub has_backtrace: bool,
    pub cancel: &'a Cancel,
}

/// One run of a contestant, with its output in a sink of type `S`.
pub struct Attempt<S> {
    pub exit: Exit,
    pub output: S,
    pub stderr_file: Option<TempPath>,
    /// Why the output is not worth checking.
    pub fault: Option<Finding>,
}

/// The named files of one run, removed when it is over.
#[derive(Default)]
pub struct Stage {
    folder: Option<TempDir>,
    /// A file that replaces stdout if the program creates it.
    pub output: Option<PathBuf>,
    /// Removes that file, if it is not in the folder.
    _output_path: Option<TempPath>,
}

impl Contestant<'_> {
    /// A run with this `JUDGE_SEED`, or with none.
    pub fn prepare<'a>(&self, seed: Option<u64>) -> Run<'a> {
        self.prepare_command(self.program.command.clone(), seed)
    }

    fn prepare_command<'a>(&self, command: CommandLine, seed: Option<u64>) -> Run<'a> {
        let mut run = Run::new(command, self.limits)
            .cancelled_by(self.cancel)
            .shows_memory(!self.is_reference);
        for (name, value) in &self.program.env {
            run = run.env(name, Some(value.into()));
        }
        run.env(seed::VARIABLE, seed.map(|seed| seed.to_string().into()))
            .env("RUST_BACKTRACE", self.has_backtrace.then(|| "1".into()))
            // No judge is known to set these, and the first would hide a thread's stack overflow.
            .env("RUST_MIN_STACK", None)
            .env("OUTPUT_PATH", None)
    }
}

impl<S> Attempt<S> {
    pub fn into_outcome(self, finding: Finding) -> Outcome {
        let stderr_file = self.stderr_file.map(RunFile::Temporary);
        Outcome { stderr_file, ..Outcome::of_run(finding, self.exit) }
    }

    /// Parts the output from the rest.
    pub fn split(self) -> (S, Attempt<()>) {
        let Self { exit, output, stderr_file, fault } = self;
        (output, Attempt { exit, output: (), stderr_file, fault })
    }
}

impl Runner {
    pub fn new(problem: Problem, seed: u64, jobs: usize) -> Self {
        Self { problem, seed, jobs, helpers: Default::default() }
    }

    pub fn scratch(&self) -> &Arc<Scratch> {
        &self.problem.workspace.scratch
    }

    /// The `JUDGE_SEED` of a case that needs only one run.
    pub fn first_seed(&self) -> u64 {
        seed::derive(self.seed, 0)
    }

    /// A solution under the problem's limits. A large answer raises the output limit.
    pub fn solution<'a>(&'a self, program: &'a Program, answer: Option<&Path>) -> Contestant<'a> {
        let answer = answer.and_then(|answer| answer.metadata().ok());
        let mut limits = self.problem.limits(answer.map_or(0, |answer| answer.len()));
        if program.runtime == Runtime::Jvm {
            limits.memory += JVM_MEMORY;
        }
        Contestant {
            program,
            limits,
            is_reference: false,
            has_backtrace: false,
            cancel: &self.problem.workspace.cancel,
        }
    }

    /// The reference under a helper's limits.
    pub fn reference(&self) -> Result<Contestant<'_>> {
        let program = self.required(Role::Reference)?;
        let limits = self.problem.helper_limits();
        Ok(Contestant {
            program,
            limits,
            is_reference: true,
            has_backtrace: false,
            cancel: &self.problem.workspace.cancel,
        })
    }

    /// One run on an input. Its output goes to a new `sink`, wherever it was written.
    pub fn execute<S: Write>(
        &self,
        contestant: Contestant,
        input: &Path,
        seed: Option<u64>,
        sink: impl Fn() -> Result<S>,
    ) -> Result<Attempt<S>> {
        let stage = self.stage(contestant, input)?;
        let mut output = sink()?;
        let mut stderr = Capture::new(self.scratch());
        let run = self.prepare_on(&stage, contestant, seed).stderr(&mut stderr);
        let exit = run.finish(self.stdin_of(contestant, input)?, Output::Sink(&mut output))?;
        let mut fault = Finding::fault(&exit);
        if let Some(path) = stage.output.as_ref().filter(|path| path.is_file()) {
            output = sink()?;
            io::copy(&mut files::open(path)?.take(contestant.limits.output), &mut output)?;
        } else if !contestant.is_reference
            && let Some(name) = &self.problem.config.output_file
        {
            fault = fault.or(Some(Finding::MissingFile(name.0.clone())));
        }
        Ok(Attempt { exit, output, stderr_file: stderr.into_file_if_any()?, fault })
    }

    /// A stage with no files. A pass gets a folder of its own, so that it leaves the next one nothing.
    pub fn empty_stage(&self, contestant: Contestant) -> Result<Stage> {
        let has_passes = self.problem.task.grading().passes.is_some();
        let has_folder = has_passes || contestant.program.is_isolated;
        let folder = if has_folder { Some(self.scratch().folder()?) } else { None };
        Ok(Stage { folder, ..Stage::default() })
    }

    /// Sets out the files that the problem uses in place of stdin and stdout.
    pub fn stage(&self, contestant: Contestant, input: &Path) -> Result<Stage> {
        let config = &self.problem.config;
        let mut stage = self.empty_stage(contestant)?;
        if config.input_file.is_some() || config.output_file.is_some() {
            let folder = match stage.folder.take() {
                Some(folder) => folder,
                None => self.scratch().folder()?,
            };
            if let Some(name) = &config.input_file {
                copy_case_file(input, &mut fs_err::File::create(folder.path().join(&name.0))?)?;
            }
            stage.output = config.output_file.as_ref().map(|name| folder.path().join(&name.0));
            stage.folder = Some(folder);
        }
        if stage.output.is_none() && self.problem.site.output_path {
            let file = self.scratch().file()?;
            stage.output = Some(file.to_path_buf());
            stage._output_path = Some(file);
        }
        Ok(stage)
    }

    /// A run that finds its named files on this stage.
    pub fn prepare_on<'a>(
        &self,
        stage: &'a Stage,
        contestant: Contestant,
        seed: Option<u64>,
    ) -> Run<'a> {
        let mut run = match &stage.folder {
            Some(folder) => {
                let command = contestant.program.command.clone().anchored();
                let run = contestant.prepare_command(command, seed).folder(folder.path());
                run.env("TMPDIR", Some(folder.path().into()))
            }
            None => contestant.prepare(seed),
        };
        if let Some(path) = &stage.output {
            let variable = self.problem.site.output_path.then(|| path.into());
            run = run.output_file(path).env("OUTPUT_PATH", variable);
        }
        run
    }

    /// The input, unless the contestant must read it from a named file.
    pub fn stdin_of(&self, contestant: Contestant, input: &Path) -> Result<Input> {
        if self.problem.config.input_file.is_some() && !contestant.is_reference {
            return Ok(Input::Empty);
        }
        self.stdin(input)
    }

    /// A copy of a case's file. It is a regular file, which fast readers may map or seek in.
    pub fn stdin(&self, path: &Path) -> Result<Input> {
        self.stdin_from(|copy| copy_case_file(path, copy))
    }

    /// The same byte for byte, since a line's end may be what is wrong with an input.
    pub fn raw_stdin(&self, path: &Path) -> Result<Input> {
        self.stdin_from(|copy| Ok(io::copy(&mut files::open(path)?, copy).map(drop)?))
    }

    fn stdin_from(&self, write: impl FnOnce(&mut File) -> Result<()>) -> Result<Input> {
        let mut copy = os::anonymous_file(self.scratch()).context("cannot make a scratch file")?;
        write(&mut copy)?;
        copy.rewind()?;
        Ok(Input::File(copy))
    }

    /// A helper, built, if the problem has one.
    pub fn helper(&self, role: Role) -> Result<Option<&Program>> {
        Ok(self.helpers(role)?.first())
    }

    /// Every program in a role, built. Only validators may be several.
    pub fn helpers(&self, role: Role) -> Result<&[Program]> {
        let build = || self.build_helpers(role).map_err(|error| format!("{error:#}"));
        let built = self.helpers[role as usize].get_or_init(build);
        let programs = built.as_ref().map_err(|cause| anyhow!("{cause}"))?;
        programs.iter().try_for_each(Program::check_unchanged)?;
        Ok(programs)
    }

    /// A helper that the work cannot do without.
    pub fn required(&self, role: Role) -> Result<&Program> {
        self.helper(role)?.with_context(|| {
            match self.problem.place.home.join(format!("{role}.rs")) {
                starter if starter.exists() => {
                    format!("{} is still the starter; fit it to the problem, and delete its `todo!` line", show(&starter))
                }
                path => format!(
                    "there is no {role}; write {} ({})",
                    show(&path),
                    language::extensions()
                ),
            }
        })
    }

    /// A run under a helper's limits.
    pub fn prepare_helper<'a>(&self, command: CommandLine) -> Run<'a> {
        Run::new(command, self.problem.helper_limits())
            .cancelled_by(&self.problem.workspace.cancel)
            .env("RUST_BACKTRACE", None)
    }

    /// Blames the helper in this role for a run that ended like this.
    pub fn helper_failure(&self, role: Role, exit: &Exit) -> HelperFailure {
        let tool = Tool::of(&self.problem, role).ok().flatten().map(|tool| tool.source);
        let source = tool.as_deref().or(self.problem.helpers.source(role).ok().flatten());
        HelperFailure {
            role,
            source: source.map(Path::to_owned).unwrap_or_default(),
            exit: exit.clone(),
            is_other_protocol: false,
        }
    }

    fn build_helpers(&self, role: Role) -> Result<Vec<Program>> {
        let builder = self.problem.workspace.builder();
        let explain = |built: Built, source: &Path| {
            let cause = |error| match error {
                BuildError::Compile(message) => anyhow!("it does not compile\n{message}"),
                BuildError::Other(cause) => anyhow!(cause),
            };
            built.map_err(cause).with_context(|| format!("the {role} {}", show(source)))
        };
        let sources = self.problem.helpers.sources(role)?;
        if let Some(Tool { package, source }) = &Tool::of(&self.problem, role)? {
            return Ok(vec![explain(builder.foreign_binary(package, source), source)?]);
        }
        let profile = self.problem.profile(Debugging::Off);
        let conventions = self.problem.helper_conventions();
        let build = |source| explain(builder.helper(source, profile, conventions), source);
        sources.into_iter().map(build).collect()
    }
}

/// Writes a case's file to `target`, normalized.
pub fn copy_case_file(path: &Path, target: &mut impl Write) -> Result<()> {
    let text = decode::case_file(path)?;
    text.copy_to(target).with_context(|| format!("cannot copy {} for the run", show(path)))
}
