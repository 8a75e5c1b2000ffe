//! `judge test`.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};

use super::options::{Debug, Jobs, Overrides, Which, flag};
use crate::problem::short_names::{LATEST, is_shifting};
use crate::problem::solution::Solution;
use crate::problem::verdict::ExitStatus;
use crate::problem::workspace::{Place, Workspace};
use crate::process::interrupt::{self, Interrupted};
use crate::report::console::{self, Console, Stream};
use crate::report::json::JsonReport;
use crate::report::terminal::TextReport;
use crate::report::view::{Rerun, View};
use crate::report::{actions, scores};
use crate::util::files;
use crate::util::shell::command;
use crate::util::text::show;
use crate::workflow::actions::Action;
use crate::workflow::scores::Recorder;
use crate::workflow::test::{self, Failures, Observer};
use crate::workflow::test_set::{Options, TestSet, select_cases};
use crate::workflow::watch::{Interest, Watch};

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
    let workspace = match Workspace::find() {
        Err(_) if args.cases.is_some() => Workspace::makeshift()?,
        workspace => workspace?,
    };
    args.warn_of_misplaced_solution(&workspace);
    if args.save {
        args.save(&workspace)?;
    }
    if args.watch {
        return args.watch(&workspace);
    }
    let solution = args.debug.apply(args.which.solution()?);
    args.judge(&args.test_sets(&workspace, &solution)?, &solution, &mut Failures::default())
}

impl Args {
    /// What `judge watch` stands for.
    pub fn following_latest(debug: Debug) -> Self {
        Self { problems: vec![LATEST.to_owned()], watch: true, debug, ..Self::default() }
    }

    /// `-s src/bin/X.rs` alone judges X's solution on every problem, which is seldom meant.
    fn warn_of_misplaced_solution(&self, workspace: &Workspace) {
        let Some(file) =
            self.which.file().filter(|_| self.problems.is_empty() && self.cases.is_none())
        else {
            return;
        };
        let name = file.file_stem().unwrap_or_default().to_string_lossy();
        let is_own =
            workspace.default_source(&name).canonicalize().ok() == file.canonicalize().ok();
        if is_own && file.exists() && workspace.problems().is_ok_and(|all| all != [&*name]) {
            let command = command("test", [&name]);
            console::warning(&format!(
                "judging {} on every problem; for its own, run `{command}`",
                show(file)
            ));
        }
    }

    /// Writes the flags of this run into each problem's settings.
    fn save(&self, workspace: &Workspace) -> Result<()> {
        let settings = self.overrides.config();
        ensure!(
            !settings.is_empty(),
            "--save needs a flag to save, such as --tolerance or --time-limit"
        );
        let sets = self.test_sets(workspace, &self.which.solution()?)?;
        ensure!(
            sets.len() == 1 || !self.problems.is_empty(),
            "--save needs a PROBLEM; settings for all of them go in problems/defaults.toml"
        );
        for set in &sets {
            set.evaluator()?;
        }
        for set in &sets {
            let path = set.place.settings();
            settings.save(&path)?;
            let saved = Action::Saved { path, settings: settings.clone().into() };
            Console::new(Stream::Stderr).say(&actions::log(&[saved]))?;
        }
        Ok(())
    }

    fn judge(
        &self,
        sets: &[TestSet],
        solution: &Solution,
        failures: &mut Failures,
    ) -> Result<ExitStatus> {
        let mut report: Box<dyn Observer> = if self.json {
            Box::new(JsonReport(Console::new(Stream::Stderr)))
        } else {
            let view = View { verbose: self.verbose, rerun: self.rerun() };
            Box::new(TextReport::new(Console::new(Stream::Stdout), view))
        };
        let flags = [
            self.which.words(),
            self.debug.words(),
            self.overrides.words(),
            flag("--seed", self.seed),
        ]
        .concat();
        let recorder = Recorder::start(sets, solution, self.label.as_deref(), flags)?;
        let summary = test::run(sets, solution, self.jobs.count(), failures, &mut *report)?;
        for (problem, number) in recorder.finish(&summary.scores)? {
            console::note(&scores::recorded(problem, number));
        }
        Ok(summary.exit_status())
    }

    /// Ends only with Ctrl-C, or when nobody reads the output any more.
    fn watch(&self, workspace: &Workspace) -> Result<ExitStatus> {
        // A mistyped name is an error now. Later it may be a file that is being renamed.
        let mut names = Vec::new();
        for word in self.problems.iter().filter(|word| !is_shifting(word)) {
            names.push(workspace.resolve(word)?);
        }
        // Any problem may become the one that `@` or a glob means.
        if names.len() < self.problems.len() {
            names.clear();
        }
        let named: Vec<_> =
            self.cases.iter().cloned().chain(self.which.solution()?.named_files()).collect();
        let mut watch = Watch::new()?;
        let mut failures = Failures::default();
        loop {
            // Before the run, so that a save during it is seen.
            watch.follow(Interest::new(workspace, &names, named.clone()))?;
            if !self.json {
                console::clear_screen();
            }
            let solution = self.debug.apply(self.which.solution()?);
            match self.test_sets(workspace, &solution) {
                Err(error) => console::error(&error),
                Ok(sets) => match self.judge(&sets, &solution, &mut failures) {
                    Err(error) if !error.is::<Interrupted>() => return Err(error),
                    _ => {}
                },
            }
            // The build may have brought more sources to light.
            watch.follow(Interest::new(workspace, &names, named.clone()))?;
            if interrupt::check().is_ok() {
                console::note("watching for changes; Ctrl-C to stop");
            }
            watch.wait()?;
        }
    }

    fn test_sets(&self, workspace: &Workspace, solution: &Solution) -> Result<Vec<TestSet>> {
        let places = match &self.cases {
            Some(folder) => vec![self.place_of(folder, workspace, solution)?],
            None => workspace
                .resolve_all(&self.problems)?
                .iter()
                .map(|it| workspace.place(it))
                .collect(),
        };
        let options = Options {
            flags: self.overrides.config(),
            seed: self.seed.unwrap_or(0),
            jobs: self.jobs.count(),
        };
        let mut sets: Vec<_> =
            places.into_iter().map(|it| TestSet::load(workspace, it, &options)).collect();
        for evaluator in sets.iter().flat_map(|set| &set.evaluator) {
            self.overrides.check_effect(evaluator.problem())?;
        }
        if !self.globs.is_empty() {
            select_cases(&mut sets, &self.globs)?;
        }
        Ok(sets)
    }

    /// With a problem named, `--cases` changes only where its cases are. With none, the folder is
    /// the problem, and may hold its settings and helpers too.
    fn place_of(&self, folder: &Path, workspace: &Workspace, solution: &Solution) -> Result<Place> {
        ensure!(folder.is_dir(), "--cases {}: there is no such folder", show(folder));
        let testdata: PathBuf = std::path::absolute(folder)?.components().collect();
        match &self.problems[..] {
            [] if solution.is_own() => {
                bail!("--cases needs something to judge: a PROBLEM, --command or --solution")
            }
            [] => Ok(Place {
                name: testdata.file_name().map_or("cases".into(), |it| it.to_string_lossy().into()),
                home: testdata.clone(),
                outputs: workspace.place(&files::cache_key(&testdata)).outputs,
                testdata,
            }),
            [word] => Ok(Place { testdata, ..workspace.place(&workspace.resolve(word)?) }),
            _ => bail!("--cases serves one problem at a time"),
        }
    }

    fn rerun(&self) -> Rerun {
        let flags =
            [self.debug.words(), self.overrides.words(), flag("--seed", self.seed)].concat();
        let Some(folder) = &self.cases else { return self.which.rerun(flags) };
        let flags = [flag("--cases", Some(folder.display())), self.which.words(), flags].concat();
        if self.problems.is_empty() { Rerun::Folder(flags) } else { Rerun::Foreign(flags) }
    }
}
