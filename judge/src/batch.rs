//! A problem's cases with their judge: the unit that `test`, `cargo test` and `bundle` run.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};

use crate::build::{self, Built, Failure};
use crate::case::{Case, Cases};
use crate::evaluate::{Judge, Outcome};
use crate::parallel;
use crate::problem::Problem;
use crate::process::Program;
use crate::report::{Reporter, command};
use crate::text::show;
use crate::verdict::Verdict;
use crate::workspace::Workspace;

/// Errors are held, not returned: one problem's bad settings stop no other problem.
pub struct Batch {
    pub name: String,
    pub cases: Result<Cases>,
    pub judge: Result<Judge>,
    /// Where the output of failed cases is kept.
    pub outputs: PathBuf,
}

/// What is to be judged.
#[derive(Clone)]
pub enum Solution {
    /// The problem's own, in `src/bin`.
    Own,
    File(PathBuf),
    Command(Program),
}

impl Batch {
    pub fn load(workspace: &Workspace, name: &str) -> Self {
        Self::load_from(workspace, name, &workspace.testdata(name), workspace.home(name))
    }

    pub fn load_from(workspace: &Workspace, name: &str, testdata: &Path, home: PathBuf) -> Self {
        let cases = Cases::find(testdata).and_then(|cases| {
            let advice = if testdata == workspace.testdata(name) {
                format!("add one with `{}`", command("add", [name]))
            } else {
                "a case is a pair of files, NAME.in and NAME.out".to_owned()
            };
            ensure!(!cases.is_empty(), "no cases in {}; {advice}", show(testdata));
            Ok(cases)
        });
        let judge = Problem::load_from(workspace, name, home).map(Judge::new);
        Self { name: name.to_owned(), cases, judge, outputs: workspace.outputs(name) }
    }

    pub fn cases(&self) -> impl Iterator<Item = Case> + Send {
        self.cases.iter().flat_map(Cases::iter)
    }

    pub fn judge(&self) -> Result<&Judge> {
        self.judge.as_ref().map_err(|error| anyhow!("{error:#}"))
    }

    /// Judges one case, and keeps the output if it fails.
    pub fn evaluate(&self, solution: &Built, case: &Case) -> Outcome {
        match self.judge() {
            Ok(judge) => self.keep(judge.evaluate(solution, case), case),
            Err(error) => Outcome::unjudged(&error),
        }
    }

    pub fn keep(&self, mut outcome: Outcome, case: &Case) -> Outcome {
        match outcome.keep_output(&self.outputs.join(format!("{}.got", case.name))) {
            Ok(()) => outcome,
            Err(error) => Outcome::unjudged(&error),
        }
    }
}

impl Solution {
    /// The program for each of these problems. Their own solutions are built together.
    pub fn build<'a>(&self, judges: impl IntoIterator<Item = Option<&'a Judge>>) -> Vec<Built> {
        let problems: Vec<_> = judges.into_iter().map(|judge| Some(&judge?.problem)).collect();
        let build_one = |problem: &Option<&Problem>| match (self, problem) {
            (Self::Command(program), _) => Ok(program.clone()),
            (Self::File(source), Some(problem)) => {
                build::file(&problem.workspace, source, problem.settings.overflow_checks)
            }
            _ => Err(Failure::Other("its problem could not be loaded".into())),
        };
        let mut built: Vec<_> = problems.iter().map(build_one).collect();
        for overflow_checks in [true, false].into_iter().filter(|_| matches!(self, Self::Own)) {
            let (slots, alike): (Vec<_>, Vec<&Problem>) = (built.iter_mut().zip(&problems))
                .filter_map(|(slot, problem)| Some((slot, (*problem)?)))
                .filter(|(_, problem)| problem.settings.overflow_checks == overflow_checks)
                .unzip();
            let Some(first) = alike.first() else { continue };
            let names: Vec<_> = alike.iter().map(|problem| problem.name.as_str()).collect();
            let programs = build::solutions(&first.workspace, &names, overflow_checks);
            slots.into_iter().zip(programs).for_each(|(slot, program)| *slot = program);
        }
        built
    }

    /// The files that the command line names for it.
    pub fn files(&self) -> Vec<PathBuf> {
        match self {
            Self::Own => Vec::new(),
            Self::File(source) => vec![source.clone()],
            Self::Command(program) => {
                program.words.iter().map(PathBuf::from).filter(|word| word.is_file()).collect()
            }
        }
    }

    pub fn build_for(&self, judge: &Judge) -> Built {
        self.build([Some(judge)]).remove(0)
    }
}

/// Cases that failed when last judged, by problem and name.
pub type Failed = HashSet<(String, String)>;

/// Builds the solution of each batch, judges every case in parallel, and reports them in order.
/// The cases in `failed` go first, and it is brought up to date.
pub fn run(
    batches: &[Batch],
    solution: &Solution,
    jobs: usize,
    failed: &mut Failed,
    reporter: &mut Reporter,
) -> Result<()> {
    reporter.status("building");
    let judges = batches.iter().map(|batch| batch.cases.as_ref().and(batch.judge.as_ref()).ok());
    let programs = solution.build(judges);
    for batch in batches {
        match &batch.cases {
            Ok(cases) => reporter.expect(&batch.name, cases.names()),
            Err(error) => reporter.error(error),
        }
    }
    let earlier = &failed.clone();
    let work = [true, false].into_iter().flat_map(|first| {
        batches.iter().zip(&programs).flat_map(move |(batch, program)| {
            let is_due =
                move |name: &str| earlier.contains(&(batch.name.clone(), name.into())) == first;
            let cases = batch.cases.iter().flat_map(move |cases| cases.named(is_due));
            cases.map(move |case| (batch, program, case))
        })
    });
    let evaluate = |(batch, program, case): (&Batch, &Built, Case)| {
        (batch.name.clone(), batch.evaluate(program, &case), case)
    };
    parallel::in_order(jobs, work, evaluate, |(problem, outcome, case)| {
        reporter.case(&problem, &case, &outcome)?;
        match outcome.verdict() {
            Verdict::Ac => drop(failed.remove(&(problem, case.name))),
            // A compile error says nothing about one case rather than another.
            Verdict::Ce => {}
            _ => drop(failed.insert((problem, case.name))),
        }
        Ok(ControlFlow::<()>::Continue(()))
    })?;
    Ok(())
}
