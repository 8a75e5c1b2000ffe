//! Flags that several commands share.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use crate::build::{Debugging, Program};
use crate::problem::Problem;
use crate::problem::config::{Check, Config, Size, Time, Tolerance};
use crate::problem::helpers::Role;
use crate::problem::solution::{Solution, Source};
use crate::problem::task::Task;
use crate::process::{CommandLine, parallel};
use crate::report::view::Rerun;
use crate::util::text::show;

#[derive(clap::Args, Default)]
pub struct Which {
    /// Judge this command instead; it is split into words, and run without a shell
    #[arg(long, short, value_name = "CMD", conflicts_with = "solution")]
    command: Option<String>,
    /// Judge this source file instead
    #[arg(long, short, value_name = "FILE")]
    solution: Option<PathBuf>,
}

impl Which {
    pub fn solution(&self) -> Result<Solution> {
        Ok(Solution::from(match (&self.command, &self.solution) {
            (Some(command), _) => Source::Program(Program::in_place(
                CommandLine::parse(command).context("--command")?,
            )),
            (None, Some(file)) => Source::File(file.clone()),
            (None, None) => Source::Own,
        }))
    }

    /// The file that `--solution` names.
    pub fn file(&self) -> Option<&Path> {
        self.solution.as_deref()
    }

    /// These flags again.
    pub fn words(&self) -> Vec<String> {
        let solution = self.solution.as_ref().map(|path| path.display());
        [flag("--command", self.command.as_ref()), flag("--solution", solution)].concat()
    }

    /// How to repeat a failure of this solution, with these further flags.
    pub fn rerun(&self, flags: Vec<String>) -> Rerun {
        match self.words() {
            words if words.is_empty() => Rerun::Own(flags),
            words => Rerun::Foreign([words, flags].concat()),
        }
    }
}

#[derive(clap::Args, Clone, Copy, Default)]
pub struct Debug {
    /// Build with debug assertions and debug information
    #[arg(long)]
    debug: bool,
}

impl Debug {
    pub fn apply(self, solution: Solution) -> Solution {
        Solution {
            debugging: if self.debug { Debugging::Full } else { Debugging::Off },
            ..solution
        }
    }

    /// This flag again.
    pub fn words(self) -> Vec<String> {
        switch("--debug", self.debug)
    }
}

#[derive(clap::Args, Default)]
#[command(next_help_heading = "Instead of problem.toml")]
pub struct Overrides {
    /// CPU time, such as 2s or 500ms
    #[arg(long, value_name = "TIME")]
    time_limit: Option<Time>,
    /// Peak resident memory, such as 256MB
    #[arg(long, value_name = "SIZE")]
    memory_limit: Option<Size>,
    /// How output is compared
    #[arg(long, value_name = "MODE")]
    check: Option<Check>,
    /// Accept numbers within this absolute or relative error
    #[arg(long, value_name = "E")]
    tolerance: Option<Tolerance>,
    /// Treat upper and lower case as the same
    #[arg(long)]
    ignore_case: bool,
}

impl Overrides {
    pub fn config(&self) -> Config {
        Config {
            time_limit: self.time_limit,
            memory_limit: self.memory_limit,
            check: self.check,
            absolute_error: self.tolerance,
            relative_error: self.tolerance,
            ignore_case: self.ignore_case.then_some(true),
            ..Config::default()
        }
    }

    /// Fails if the problem has a checker, which these flags would not reach.
    pub fn check_effect(&self, problem: &Problem) -> Result<()> {
        if (self.check.is_some() || self.tolerance.is_some() || self.ignore_case)
            && let Some(checker) = problem.helpers.source(Role::Checker)?
            && !matches!(problem.task, Task::Distribution(_))
        {
            let flags = "--check, --tolerance and --ignore-case";
            bail!("{} decides what is right, so {flags} would do nothing", show(checker));
        }
        Ok(())
    }

    /// These flags again.
    pub fn words(&self) -> Vec<String> {
        [
            flag("--time-limit", self.time_limit),
            flag("--memory-limit", self.memory_limit),
            flag("--check", self.check),
            flag("--tolerance", self.tolerance.map(|error| format!("{:e}", error.0))),
            switch("--ignore-case", self.ignore_case),
        ]
        .concat()
    }
}

#[derive(clap::Args, Default)]
pub struct Jobs {
    /// How many programs run at once [default: one a core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
}

impl Jobs {
    pub fn count(&self) -> usize {
        parallel::jobs(self.jobs.map(usize::from))
    }
}

/// The words of a flag that takes a value, if it was given.
pub fn flag(name: &str, value: Option<impl ToString>) -> Vec<String> {
    value.map_or(Vec::new(), |value| vec![name.to_owned(), value.to_string()])
}

/// The word of a flag that takes none, if it was given.
pub fn switch(name: &str, is_on: bool) -> Vec<String> {
    Vec::from_iter(is_on.then(|| name.to_owned()))
}
