//! `judge test`.

use std::path::PathBuf;

use anyhow::Result;

use super::options::{Debug, Jobs, Overrides, Which, flag};
use crate::problem::verdict::ExitStatus;
use crate::problem::workspace::Workspace;
use crate::process::interrupt;
use crate::report::actions;
use crate::report::console::{self, Console, Stream};
use crate::report::style::Verbosity;
use crate::report::test::{Format, misplaced_solution};
use crate::report::view::{Rerun, View};
use crate::workflow::actions::ActionLog;
use crate::workflow::selection::Selection;
use crate::workflow::test::{Failures, TestCommand};
use crate::workflow::test_set::Options;
use crate::workflow::triage::Policy;
use crate::workflow::watch::{self, Watch, WatchObserver};

/// Build solutions and judge them on their cases
#[derive(clap::Args, Default)]
#[command(after_help = "Examples:
  judge test                                     every problem
  judge test @                                   the one whose solution was saved last
  judge test c --tolerance 1e-6 --save           problem c of that contest, with a setting to keep
  judge test abc300_a --case 'sample-*' --watch  the samples, again on each save
  judge test --cases test --command ./a.out      any folder, any language")]
pub struct Args {
    /// The problems to judge: names, `@`, globs or letters [default: all]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    /// Only the cases whose names match; may be repeated
    #[arg(long = "case", value_name = "GLOB", allow_hyphen_values = true)]
    globs: Vec<String>,
    #[command(flatten)]
    which: Which,
    #[command(flatten)]
    debug: Debug,
    /// Take the cases from this folder; needs no workspace
    #[arg(long, value_name = "DIR")]
    cases: Option<PathBuf>,
    #[command(flatten)]
    jobs: Jobs,
    /// The number from which each run's JUDGE_SEED derives [default: 0]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Judge again whenever a source, a setting or a case changes
    #[arg(long, short)]
    watch: bool,
    /// Show every failure in full, with more context, and the stderr of cases that pass
    #[arg(long, short)]
    verbose: bool,
    /// A name for this run of a scored problem, which `scores` shows
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    label: Option<String>,
    /// Print one JSON object a line for each case, and nothing else on stdout
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    overrides: Overrides,
    /// Write these flags into problem.toml
    #[arg(long)]
    save: bool,
}

pub fn run(args: &Args) -> Result<ExitStatus> {
    interrupt::catch();
    let command = args.command()?;
    let selection = &command.selection;
    if let Some((file, problem)) = selection.misplaced_solution() {
        console::warning(&misplaced_solution(file, &problem));
    }
    if args.save {
        let mut log = ActionLog::new();
        let saved = selection.save_flags(&mut log);
        Console::new(Stream::Stderr).say(&actions::log(&log))?;
        saved?;
    }

    let format = args.format();
    if args.watch {
        return watch::run(&command, Watch::start(&selection.workspace), &format);
    }
    command.run(&selection.test_sets()?, &mut Failures::default(), &mut *format.run_observer())
}

impl Args {
    /// What `judge test PROBLEM` stands for.
    pub fn of(problem: &str, debug: Debug) -> Self {
        Self { problems: vec![problem.to_owned()], debug, ..Self::default() }
    }

    pub fn command(&self) -> Result<TestCommand> {
        let selection = Selection {
            workspace: match Workspace::find() {
                Err(_) if self.cases.is_some() => Workspace::makeshift()?,
                workspace => workspace?,
            },
            problems: self.problems.clone(),
            globs: self.globs.clone(),
            folder: self.cases.clone(),
            solution: self.debug.apply(self.which.solution()?),
            options: Options {
                flags: self.overrides.config(),
                seed: self.seed.unwrap_or(0),
                jobs: self.jobs.count(),
            },
        };
        let policy = if self.json {
            Policy::Subtests
        } else if self.verbose {
            Policy::EveryCase
        } else {
            Policy::FirstFailures
        };
        Ok(TestCommand { selection, policy, label: self.label.clone(), flags: self.words() })
    }

    pub fn format(&self) -> Format {
        if self.json { Format::Json(self.view()) } else { Format::Text(self.view()) }
    }

    pub fn view(&self) -> View {
        let folder = flag("--cases", self.cases.as_ref().map(|folder| folder.display()));
        let rerun = Rerun::Test {
            flags: [folder, self.words()].concat(),
            names_problem: self.cases.is_none() || !self.problems.is_empty(),
        };
        let verbosity = if self.verbose { Verbosity::Verbose } else { Verbosity::Normal };
        View { verbosity, rerun }
    }

    /// The flags that bear on a verdict.
    fn words(&self) -> Vec<String> {
        [self.which.words(), self.debug.words(), self.overrides.words(), flag("--seed", self.seed)]
            .concat()
    }
}
