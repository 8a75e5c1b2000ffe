//! `judge test`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use glob::Pattern;

use super::options::{Jobs, Overrides, Which, flag};
use crate::batch::{self, Batch, Failed, Solution};
use crate::files;
use crate::process::interrupt::{self, Interrupted};
use crate::report::{self, Format, Reporter, View};
use crate::text::{self, escape, show};
use crate::verdict::Standing;
use crate::watch::{Interest, Watch};
use crate::workspace::Workspace;

/// Build solutions and judge them on their cases
#[derive(clap::Args)]
#[command(after_help = "Examples:
  judge test                                     every problem
  judge test abc300_a --case 'sample-*' --watch  the samples, again on each save
  judge test --cases test --command ./a.out      any folder, any language")]
pub struct Args {
    /// The problems to judge [default: all]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    /// Only the cases whose names match; may be repeated
    #[arg(long = "case", value_name = "GLOB", allow_hyphen_values = true)]
    globs: Vec<String>,
    #[command(flatten)]
    which: Which,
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
    /// Print one JSON object a line for each case, and nothing else on stdout
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    overrides: Overrides,
}

pub fn run(args: &Args) -> Result<Standing> {
    interrupt::catch();
    let workspace = match Workspace::find() {
        Err(_) if args.cases.is_some() => Workspace::makeshift()?,
        workspace => workspace?,
    };
    let solution = args.which.solution()?;
    if args.watch {
        return args.watch(&workspace, &solution);
    }
    let batches = args.batches(&workspace, &solution)?;
    args.judge(&batches, &solution, &mut Failed::new())
}

impl Args {
    fn judge(
        &self,
        batches: &[Batch],
        solution: &Solution,
        failed: &mut Failed,
    ) -> Result<Standing> {
        let mut reporter = Reporter::new(self.format(), self.view(solution));
        batch::run(batches, solution, self.jobs.count(), failed, &mut reporter)?;
        reporter.finish()
    }

    /// Ends only with Ctrl-C, or when nobody reads the output any more.
    fn watch(&self, workspace: &Workspace, solution: &Solution) -> Result<Standing> {
        // A mistyped name is an error now. Later it may be a file that is being renamed.
        let names: Result<Vec<_>> =
            self.problems.iter().map(|word| workspace.resolve(word)).collect();
        let (names, mut watch, mut failed) = (names?, Watch::new()?, Failed::new());
        let named: Vec<_> = self.cases.iter().cloned().chain(solution.files()).collect();
        loop {
            // Before the run, so that a save during it is seen.
            watch.follow(Interest::new(workspace, &names, named.clone()))?;
            report::clear_screen(self.format());
            match self
                .batches(workspace, solution)
                .map(|all| self.judge(&all, solution, &mut failed))
            {
                Err(error) => report::error(&error),
                Ok(Err(error)) if !error.is::<Interrupted>() => return Err(error),
                Ok(_) => {}
            }
            // The build may have brought more sources to light.
            watch.follow(Interest::new(workspace, &names, named.clone()))?;
            if interrupt::check().is_ok() {
                report::note("watching for changes; Ctrl-C to stop");
            }
            watch.wait()?;
        }
    }

    fn batches(&self, workspace: &Workspace, solution: &Solution) -> Result<Vec<Batch>> {
        let mut batches = match &self.cases {
            Some(folder) => vec![self.batch_in(folder, workspace, solution)?],
            None => {
                let names = workspace.resolve_all(&self.problems)?;
                names.iter().map(|name| Batch::load(workspace, name)).collect()
            }
        };
        for judge in batches.iter_mut().flat_map(|batch| &mut batch.judge) {
            self.overrides.apply(&mut judge.problem)?;
            (judge.seed, judge.jobs) = (self.seed.unwrap_or(0), self.jobs.count());
        }
        if !self.globs.is_empty() {
            select(&mut batches, &self.globs)?;
        }
        Ok(batches)
    }

    /// With a problem named, `--cases` changes only where its cases are. With none, the folder is
    /// the problem, and may hold its settings and helpers too.
    fn batch_in(&self, folder: &Path, workspace: &Workspace, solution: &Solution) -> Result<Batch> {
        ensure!(folder.is_dir(), "--cases {}: there is no such folder", show(folder));
        let whole: PathBuf = std::path::absolute(folder)?.components().collect();
        match &self.problems[..] {
            [] if matches!(solution, Solution::Own) => {
                bail!("--cases needs something to judge: a PROBLEM, --command or --solution")
            }
            [] => {
                let name = whole.file_name().map_or("cases".into(), |name| name.to_string_lossy());
                let batch = Batch::load_from(workspace, &name, &whole, whole.clone());
                Ok(Batch { outputs: workspace.outputs(&files::nickname(&whole)), ..batch })
            }
            [word] => {
                let name = workspace.resolve(word)?;
                Ok(Batch::load_from(workspace, &name, &whole, workspace.home(&name)))
            }
            _ => bail!("--cases serves one problem at a time"),
        }
    }

    fn format(&self) -> Format {
        if self.json { Format::Json } else { Format::Text }
    }

    fn view(&self, solution: &Solution) -> View {
        let cases = flag("--cases", self.cases.as_ref().map(|folder| folder.display()));
        let seed = flag("--seed", self.seed);
        View {
            verbose: self.verbose,
            flags: [cases, self.which.words(), self.overrides.words(), seed].concat(),
            omits_problem: self.cases.is_some() && self.problems.is_empty(),
            is_foreign: self.cases.is_some() || !matches!(solution, Solution::Own),
            rerun: None,
        }
    }
}

/// Keeps the cases that match some glob. A glob that matches nothing is a mistake.
fn select(batches: &mut Vec<Batch>, globs: &[String]) -> Result<()> {
    let names = || batches.iter().flat_map(|batch| &batch.cases).flat_map(|cases| cases.names());
    let mut patterns = Vec::new();
    for glob in globs {
        // A name is itself even if it holds `[` or `*`, and may come with its `.in`.
        let bare = glob.strip_suffix(".in").unwrap_or(glob);
        let exact = [glob, bare].into_iter().find(|word| names().any(|name| name == *word));
        let pattern = Pattern::new(&exact.map_or(bare.to_owned(), Pattern::escape))
            .with_context(|| format!("--case {}", escape(glob)))?;
        if names().next().is_some() && !names().any(|name| pattern.matches(&name)) {
            bail!("no case matches `{}`{}", escape(glob), text::suggest(bare, names()));
        }
        patterns.push(pattern);
    }
    for cases in batches.iter_mut().flat_map(|batch| &mut batch.cases) {
        cases.retain(|name| patterns.iter().any(|pattern| pattern.matches(name)));
    }
    batches.retain(|batch| !batch.cases.as_ref().is_ok_and(|cases| cases.is_empty()));
    Ok(())
}
