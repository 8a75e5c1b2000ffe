//! A problem with its cases: the unit that `test`, `cargo test`, `verify` and `bundle` run.

use anyhow::{Context, Result, anyhow, ensure};

use super::recheck::{Scope, recheck};
use super::subtasks::Subtask;
use crate::evaluate::Evaluator;
use crate::problem::Problem;
use crate::problem::case::Cases;
use crate::problem::config::Config;
use crate::problem::workspace::{Place, Workspace};
use crate::process::parallel;
use crate::util::shell::{advice, command};
use crate::util::text::show;

/// A problem and its cases. Errors are held, not returned: one problem's bad settings stop no other problem, and each of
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
        let size = match &cases {
            Ok(cases) if is_own => Some(cases.iter().len()),
            _ => None,
        };
        let problem = Problem::load(workspace, place.clone(), &options.flags).and_then(|problem| {
            // Groups are not written for the cases of some other folder.
            if let Ok(cases) = &cases
                && (is_own || place.is_bare_folder())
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

    /// The same, once what `stress` saved is up to date. Each change to that is told.
    pub fn load_rechecked(
        workspace: &Workspace,
        place: Place,
        options: &Options,
        tell: &dyn Fn(&str),
    ) -> Self {
        let set = Self::load(workspace, place, options);
        let changes = match &set.evaluator {
            Ok(evaluator) if set.size.is_some() => recheck(evaluator, Scope::Outdated),
            _ => Vec::new(),
        };
        changes.iter().for_each(|change| tell(change));
        if changes.is_empty() { set } else { Self::load(workspace, set.place, options) }
    }

    /// Its cases, or a copy of the error that finding them gave.
    pub fn cases(&self) -> Result<&Cases> {
        self.cases.as_ref().map_err(|error| anyhow!("{error:#}"))
    }

    /// Its evaluator, or a copy of the error that loading the problem gave.
    pub fn evaluator(&self) -> Result<&Evaluator> {
        self.evaluator.as_ref().map_err(|error| anyhow!("{error:#}"))
    }

    /// The problem, if it loaded and has cases.
    pub fn runnable(&self) -> Option<&Problem> {
        match (&self.evaluator, &self.cases) {
            (Ok(evaluator), Ok(_)) => Some(evaluator.problem()),
            _ => None,
        }
    }

    /// Whether it holds all the problem's cases, and no others.
    pub fn is_whole(&self) -> bool {
        self.cases.as_ref().is_ok_and(|cases| Some(cases.iter().len()) == self.size)
    }
}

fn find_cases(workspace: &Workspace, place: &Place) -> Result<Cases> {
    let cases = Cases::find(&place.testdata)?;
    let remedy = if place.testdata == workspace.place(&place.name).testdata {
        advice("add one with a", format!("add one with `{}`", command("add", [&place.name])))
    } else {
        "a case is a pair of files, NAME.in and NAME.out".to_owned()
    };
    ensure!(!cases.is_empty(), "no cases in {}; {remedy}", show(&place.testdata));
    Ok(cases)
}
