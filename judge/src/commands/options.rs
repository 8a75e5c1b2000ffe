//! Flags that several commands share.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use clap::ValueEnum;

use crate::batch::Solution;
use crate::parallel;
use crate::problem::{Problem, Role};
use crate::process::Program;
use crate::settings::{Check, parse_tolerance};
use crate::text::{show, units};

#[derive(clap::Args)]
pub struct Which {
    /// Judge this command instead; it is split into words, and run without a shell
    #[arg(long, short, value_name = "CMD", conflicts_with = "solution")]
    command: Option<String>,
    /// Judge this .rs, .cpp, .cc, .c or .py file instead
    #[arg(long, short, value_name = "FILE")]
    solution: Option<PathBuf>,
}

impl Which {
    pub fn solution(&self) -> Result<Solution> {
        let Some(command) = &self.command else {
            return Ok(self.solution.clone().map_or(Solution::Own, Solution::File));
        };
        Program::parse(command).context("--command").map(Solution::Command)
    }

    /// These flags again, for a command that reruns a case.
    pub fn words(&self) -> Vec<String> {
        let solution = self.solution.as_ref().map(|path| path.display());
        [flag("--command", self.command.as_ref()), flag("--solution", solution)].concat()
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Instead of problem.toml")]
pub struct Overrides {
    /// CPU time, such as 2s or 500ms
    #[arg(long, value_name = "TIME", value_parser = units::parse_time)]
    time_limit: Option<Duration>,
    /// Peak resident memory, such as 256MB
    #[arg(long, value_name = "SIZE", value_parser = units::parse_size)]
    memory_limit: Option<u64>,
    /// How output is compared
    #[arg(long, value_name = "MODE")]
    check: Option<Check>,
    /// Accept numbers within this absolute or relative error
    #[arg(long, value_name = "E", value_parser = parse_tolerance)]
    tolerance: Option<f64>,
    /// Treat upper and lower case as the same
    #[arg(long)]
    ignore_case: bool,
}

impl Overrides {
    pub fn apply(&self, problem: &mut Problem) -> Result<()> {
        if (self.check.is_some() || self.tolerance.is_some() || self.ignore_case)
            && let Ok(Some(checker)) = problem.helper(Role::Checker)
        {
            let flags = "--check, --tolerance and --ignore-case";
            bail!("{} decides what is right, so {flags} would do nothing", show(&checker));
        }
        let settings = &mut problem.settings;
        settings.time_limit = self.time_limit.unwrap_or(settings.time_limit);
        settings.memory_limit = self.memory_limit.unwrap_or(settings.memory_limit);
        settings.check = self.check.unwrap_or(settings.check);
        settings.absolute_error = self.tolerance.or(settings.absolute_error);
        settings.relative_error = self.tolerance.or(settings.relative_error);
        settings.ignore_case |= self.ignore_case;
        Ok(())
    }

    /// These flags again, for a command that reruns a case.
    pub fn words(&self) -> Vec<String> {
        let megabytes = |bytes| format!("{}MB", bytes as f64 / f64::from(1 << 20));
        let check = self.check.and_then(|check| check.to_possible_value());
        [
            flag("--time-limit", self.time_limit.map(|time| format!("{}s", time.as_secs_f64()))),
            flag("--memory-limit", self.memory_limit.map(megabytes)),
            flag("--check", check.as_ref().map(|check| check.get_name())),
            flag("--tolerance", self.tolerance.map(|error| format!("{error:e}"))),
            Vec::from_iter(self.ignore_case.then(|| "--ignore-case".to_owned())),
        ]
        .concat()
    }
}

#[derive(clap::Args)]
pub struct Jobs {
    /// How many programs run at once [default: one a core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
}

impl Jobs {
    pub fn count(&self) -> usize {
        // Each job holds a thread, a process and several open files.
        self.jobs.map_or_else(parallel::cores, usize::from).min(64)
    }
}

pub fn flag(name: &str, value: Option<impl ToString>) -> Vec<String> {
    value.map_or(Vec::new(), |value| vec![name.to_owned(), value.to_string()])
}
