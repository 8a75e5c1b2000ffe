//! Flags that several commands share.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Context, Result};
use judge_core::build::Debugging;
use judge_core::problem::Problem;
use judge_core::problem::config::{Check, Config, Size, Time, Tolerance};
use judge_core::problem::solution::{Solution, SolutionSource};
use judge_core::problem::workspace::Workspace;
use judge_core::process::{CommandLine, parallel};
use judge_core::util::files::IfExists;
use judge_core::view::choice;

// The flags that name a program to judge, in place of the problem's own.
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
            (Some(command), _) => {
                SolutionSource::Command(CommandLine::parse(command).context("--command")?)
            }
            (None, Some(file)) => SolutionSource::File(file.clone()),
            (None, None) => SolutionSource::Own,
        }))
    }

    /// These flags again.
    pub fn words(&self) -> Vec<String> {
        let solution = self.solution.as_ref().map(|path| path.display());
        [flag("--command", self.command.as_ref()), flag("--solution", solution)].concat()
    }
}

#[derive(clap::Args, Clone, Copy, Default)]
pub struct Debug {
    /// Build with debug assertions and debug information
    #[arg(long)]
    pub debug: bool,
}

impl Debug {
    /// The solution, to be built as this flag says.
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
    /// These flags as settings.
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

    /// These flags again.
    pub fn words(&self) -> Vec<String> {
        self.config().flags().expect("they came from flags")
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

/// The one problem that a word means. If the choice was ours, that is said on stderr.
pub fn chosen_problem(word: &str) -> Result<Problem> {
    let workspace = Workspace::find()?;
    let choice = workspace.choose(word)?;
    choice::note(&choice);
    Problem::named(&workspace, &choice.name)
}

/// The words of a flag that takes a value, if it was given.
pub fn flag(name: &str, value: Option<impl ToString>) -> Vec<String> {
    value.map_or(Vec::new(), |value| vec![name.to_owned(), value.to_string()])
}

/// The word of a flag that takes none, if it was given.
pub fn switch(name: &str, is_on: bool) -> Vec<String> {
    Vec::from_iter(is_on.then(|| name.to_owned()))
}

/// What `--force` says.
pub fn if_exists(force: bool) -> IfExists {
    if force { IfExists::Replace } else { IfExists::Refuse }
}
