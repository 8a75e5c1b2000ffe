//! A problem with its cases: the unit that `test`, `cargo test`, `verify` and `bundle` run.

use anyhow::{Context, Result, anyhow, bail, ensure};
use glob::Pattern;

use super::subtasks::Subtask;
use crate::build::Built;
use crate::evaluate::{Evaluator, Outcome};
use crate::problem::Problem;
use crate::problem::case::{Case, Cases};
use crate::problem::config::Config;
use crate::problem::workspace::{Place, Workspace};
use crate::process::parallel;
use crate::util::shell::command;
use crate::util::text::{escape, show, suggest};

/// Errors are held, not returned: one problem's bad settings stop no other problem, and each of
/// its cases still gets a verdict.
pub struct TestSet {
    pub place: Place,
    pub cases: Result<Cases>,
    pub evaluator: Result<Evaluator>,
    /// Its groups, counted before any cases were left out.
    pub subtasks: Vec<Subtask>,
    /// How many cases it had then, if they are the problem's own.
    size: Option<usize>,
}

/// What the command line says about how to judge.
#[derive(Clone)]
pub struct Options {
    /// Settings that outrank `problem.toml`.
    pub flags: Config,
    pub seed: u64,
    pub jobs: usize,
}

impl Default for Options {
    fn default() -> Self {
        Self { flags: Config::default(), seed: 0, jobs: parallel::jobs(None) }
    }
}

impl TestSet {
    pub fn load(workspace: &Workspace, place: Place, options: &Options) -> Self {
        let cases = find_cases(workspace, &place);
        let mut subtasks = Vec::new();
        let is_own = place.testdata == workspace.place(&place.name).testdata;
        let size = cases.as_ref().ok().filter(|_| is_own).map(|cases| cases.iter().len());
        let problem = Problem::load(workspace, place.clone(), &options.flags).and_then(|problem| {
            // Groups are not written for the cases of some other folder.
            if let Some(cases) =
                cases.as_ref().ok().filter(|_| is_own || place.testdata == place.home)
            {
                problem.groups.check_globs(cases).with_context(|| show(&place.settings()))?;
                subtasks = Subtask::all(&problem.groups, cases);
            }
            Ok(problem)
        });
        Self {
            cases,
            subtasks,
            size,
            evaluator: problem.map(|problem| Evaluator::new(problem, options.seed, options.jobs)),
            place,
        }
    }

    pub fn cases(&self) -> Result<&Cases> {
        self.cases.as_ref().map_err(|error| anyhow!("{error:#}"))
    }

    pub fn evaluator(&self) -> Result<&Evaluator> {
        self.evaluator.as_ref().map_err(|error| anyhow!("{error:#}"))
    }

    /// The problem, if it loaded and has cases.
    pub fn runnable(&self) -> Option<&Problem> {
        self.evaluator.as_ref().ok().filter(|_| self.cases.is_ok()).map(Evaluator::problem)
    }

    /// Whether it holds all the problem's cases, and no others.
    pub fn is_whole(&self) -> bool {
        self.cases.as_ref().is_ok_and(|cases| Some(cases.iter().len()) == self.size)
    }

    /// Judges one case, and keeps its output if it fails or has a score.
    pub fn evaluate(&self, solution: &Built, case: &Case) -> Outcome {
        let judged = self.evaluator().and_then(|evaluator| {
            let mut outcome = evaluator.evaluate(solution, case);
            outcome.keep_files(&self.place.outputs, &case.name)?;
            Ok(outcome)
        });
        judged.unwrap_or_else(Outcome::unjudged)
    }
}

fn find_cases(workspace: &Workspace, place: &Place) -> Result<Cases> {
    let cases = Cases::find(&place.testdata)?;
    let advice = if place.testdata == workspace.place(&place.name).testdata {
        format!("add one with `{}`", command("add", [&place.name]))
    } else {
        "a case is a pair of files, NAME.in and NAME.out".to_owned()
    };
    ensure!(!cases.is_empty(), "no cases in {}; {advice}", show(&place.testdata));
    Ok(cases)
}

/// Keeps the cases that match some glob. A glob that matches nothing is a mistake.
pub fn select_cases(sets: &mut Vec<TestSet>, globs: &[String]) -> Result<()> {
    let names = || sets.iter().flat_map(|set| &set.cases).flat_map(|cases| cases.names());
    let mut patterns = Vec::new();
    for glob in globs {
        // A name is itself even if it holds `[` or `*`, and may come with its `.in`.
        let bare = glob.strip_suffix(".in").unwrap_or(glob);
        let exact = [glob, bare].into_iter().find(|word| names().any(|name| name == *word));
        let pattern = Pattern::new(&exact.map_or(bare.to_owned(), Pattern::escape))
            .with_context(|| format!("--case {}", escape(glob)))?;
        if names().next().is_some() && !names().any(|name| pattern.matches(&name)) {
            bail!("no case matches `{}`{}", escape(glob), suggest(bare, names()));
        }
        patterns.push(pattern);
    }
    for cases in sets.iter_mut().flat_map(|set| &mut set.cases) {
        cases.retain(|name| patterns.iter().any(|pattern| pattern.matches(name)));
    }
    sets.retain(|set| !set.cases.as_ref().is_ok_and(|cases| cases.is_empty()));
    Ok(())
}
