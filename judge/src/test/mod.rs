//! Judges solutions on their cases: `judge test`, `cargo test`, `judge verify` and `judge run`.

mod record;
pub mod run;
mod selection;
pub mod suite;
pub mod verify;

use std::path::PathBuf;

use anyhow::Result;
use judge_core::problem::latest::Latest;
use judge_core::problem::verdict::ExitStatus;
use judge_core::problem::workspace::Workspace;
use judge_core::process::interrupt;
use judge_core::testing::run::{Failures, Observer, TestRun};
use judge_core::testing::test_set::{Options, TestSet};
use judge_core::testing::triage::Policy;
use judge_core::util::shell::command;
use judge_core::util::text::show;
use judge_core::view::case::View;
use judge_core::view::console::{self, Console, Stream};
use judge_core::view::json::JsonReport;
use judge_core::view::log::Log;
use judge_core::view::rerun::Rerun;
use judge_core::view::style::Verbosity;
use judge_core::view::text::TextReport;

use crate::flags::{Debug, Jobs, Overrides, Which, flag};
use record::Recorder;
use selection::Selection;

/// Build solutions and judge them on their cases
#[derive(clap::Args, Default)]
#[command(after_help = "Examples:
  judge test                                 every problem
  judge test @                               the one whose solution was saved last
  judge test c --tolerance 1e-6 --save       problem c of that contest, with a setting to keep
  judge test abc300_a --case 'sample-*'      only the samples
  judge test --cases test --command ./a.out  any folder, any language")]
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
    let workspace = match Workspace::find() {
        Err(_) if args.cases.is_some() => Workspace::makeshift()?,
        workspace => workspace?,
    };
    let selection = args.selection(workspace)?;
    if let Some((file, problem)) = selection.misplaced_solution() {
        let (file, own) = (show(file), command("test", [problem]));
        console::warning(&format!("judging {file} on every problem; for its own, run `{own}`"));
    }
    if args.save {
        let mut log = Log::default();
        let saved = selection.save_flags(&mut log);
        Console::new(Stream::Stderr).say(&log.text)?;
        saved?;
    }

    let sets = selection.test_sets(&console::warning)?;
    if let [set] = &sets[..]
        && !set.place.is_bare_folder()
    {
        Latest::lock(&selection.workspace).note_judged(&set.place.name);
    }
    let observer: &mut dyn Observer = if args.json {
        &mut JsonReport { console: Console::new(Stream::Stderr), view: args.view() }
    } else {
        &mut TextReport::new(Console::new(Stream::Stdout), args.view())
    };
    args.judge(&selection, &sets, &mut Failures::default(), observer)
}

impl Args {
    /// What `judge test PROBLEM` stands for.
    pub fn of(problem: &str, debug: Debug) -> Self {
        Self { problems: vec![problem.to_owned()], debug, ..Self::default() }
    }

    pub fn selection(&self, workspace: Workspace) -> Result<Selection> {
        Ok(Selection {
            workspace,
            problems: self.problems.clone(),
            globs: self.globs.clone(),
            folder: self.cases.clone(),
            solution: self.debug.apply(self.which.solution()?),
            options: Options {
                flags: self.overrides.config(),
                seed: self.seed.unwrap_or(0),
                jobs: self.jobs.count(),
            },
        })
    }

    /// Judges the sets that the selection gave, and records the scores.
    pub fn judge(
        &self,
        Selection { workspace, solution, options, .. }: &Selection,
        sets: &[TestSet],
        failures: &mut Failures,
        observer: &mut dyn Observer,
    ) -> Result<ExitStatus> {
        let flags = [self.which.words(), self.settings()].concat();
        let recorder = Recorder::start(sets, solution, self.label.as_deref(), &flags)?;
        let run = TestRun {
            cancel: &workspace.cancel,
            sets,
            solution,
            jobs: options.jobs,
            policy: self.policy(),
        };
        let summary = run.judge_all(failures, observer)?;
        if workspace.cancel.check().is_ok() {
            recorder.finish(&summary.scores, observer)?;
        }
        Ok(summary.exit_status())
    }

    pub fn view(&self) -> View {
        let folder = flag("--cases", self.cases.as_ref().map(|folder| folder.display()));
        let rerun = Rerun {
            subject: [folder, self.which.words()].concat(),
            settings: self.settings(),
            is_nameless: self.cases.is_some() && self.problems.is_empty(),
            instead: None,
        };
        let verbosity = if self.verbose { Verbosity::Verbose } else { Verbosity::Normal };
        View { verbosity, rerun }
    }

    fn policy(&self) -> Policy {
        if self.json {
            Policy::Subtests
        } else if self.verbose {
            Policy::EveryCase
        } else {
            Policy::FirstFailures
        }
    }

    /// The flags that bear on a verdict, and name no program.
    fn settings(&self) -> Vec<String> {
        [self.debug.words(), self.overrides.words(), flag("--seed", self.seed)].concat()
    }
}
