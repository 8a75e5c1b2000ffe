//! The searches that `watch` and `submit` make of their own accord. They print nothing unless
//! something is wrong, and are not made twice for one program.

use std::sync::OnceLock;

use anyhow::{Context, Result};
use judge_core::build::{Built, Debugging};
use judge_core::evaluate::{Evaluator, Outcome, Unknown};
use judge_core::problem::config::Check as Comparison;
use judge_core::problem::finds::Finds;
use judge_core::problem::helpers::Role;
use judge_core::problem::solution::Solution;
use judge_core::util::seed;
use judge_core::util::shell::{advice, command};
use judge_core::util::text::show;
use judge_core::view::case::View;
use judge_core::view::console::Console;
use judge_core::view::log::Log;

use super::checks::Check;
use super::extent::{Aim, Extent};
use super::passes::Passes;
use super::report::{self, StressReport};
use super::run::{Conclusion, Find, StressTest, doubt_about_inputs};
use super::trial::Progress;
use super::{TRIAL_SEED, keep, premises};

/// One solution, to be searched.
pub struct Unasked<'a> {
    evaluator: &'a Evaluator,
    solution: &'a Solution,
    console: &'a Console,
    /// A full build, made only if there is something to run.
    built: OnceLock<Built>,
}

/// What came of one search.
pub struct Searched {
    pub check: Check,
    pub trouble: Option<Trouble>,
}

pub enum Trouble {
    Find(Box<Find>),
    /// The spec or a helper is at fault, so the search could not be made.
    Error(Box<Outcome>),
}

/// Is told of a find before it is shrunk: what it makes of the check, and a few lines on it.
pub type OnFind<'a> = &'a (dyn Fn(Check, String) + Sync);

impl<'a> Unasked<'a> {
    pub fn new(evaluator: &'a Evaluator, solution: &'a Solution, console: &'a Console) -> Self {
        Self { evaluator, solution, console, built: OnceLock::new() }
    }

    /// The trial at the limits.
    pub fn limits(&self, on_find: OnFind) -> Result<Searched> {
        let problem = self.evaluator.problem();
        if let Ok(false) = problem.knows_its_bounds() {
            let paste = command("spec", [&problem.place.name, "--paste"]);
            let how = advice("press p or i", format!("see `{paste}`"));
            return Ok(Check::Lacking(format!("no bounds; {how}")).into());
        }
        let passed = || {
            let limit = problem.limits(0).cpu;
            let checks_overflow = problem.profile(Debugging::Off).overflow_checks;
            Some(Check::InTime { cpu: self.passes()?.limits()?, limit, checks_overflow })
        };
        self.search_unless(passed, Extent::LIMITS, on_find)
    }

    /// A few seconds of comparing answers, if there is a reference.
    pub fn answers(&self, on_find: OnFind) -> Result<Searched> {
        let problem = self.evaluator.problem();
        let is_any = problem.config.check == Some(Comparison::Any);
        if !problem.helpers.has(Role::Reference)
            || !self.has_bounds()
            || is_any && !problem.helpers.has(Role::Checker)
        {
            return Ok(Check::NotMade.into());
        }
        if premises::is_its_own_reference(problem, self.solution) {
            return Ok(Check::Lacking("same code as reference".into()).into());
        }
        self.search_unless(|| self.agreed(), Extent::ANSWERS, on_find)
    }

    /// What an earlier search has shown of the answers.
    pub fn agreed(&self) -> Option<Check> {
        if self.has_bounds() { self.passes()?.answers().map(Check::Agrees) } else { None }
    }

    /// The undecided find of an earlier search, if the solution still fails on it.
    pub fn earlier_find(&self) -> Result<Option<Find>> {
        if keep::undecided(self.evaluator.problem()).is_none() {
            return Ok(None);
        }
        self.test(Extent::default(), &|_| {}).retry()
    }

    /// Whether the user has dropped a find since the program, the spec or a helper last changed.
    pub fn has_dropped(&self) -> bool {
        self.has_bounds() && self.passes().is_some_and(|passes| passes.has_dropped())
    }

    /// Sets a saved find aside, or with no name forgets the undecided one.
    pub fn drop_find(&self, name: Option<&str>, log: &mut Log) -> Result<()> {
        let problem = self.evaluator.problem();
        // Without the note, the next search only finds it again.
        let _ = self.passes().map(|passes| passes.note_dropped());
        let Some(name) = name else {
            keep::drop_undecided(problem);
            return Ok(());
        };
        let mut finds = Finds::open(problem)?;
        let case =
            finds.get(name).context("that case has been edited, so it is yours to remove")?;
        log.line("moved", format_args!("{name} to {}", show(&finds.set_aside(&case)?)));
        Ok(())
    }

    fn has_bounds(&self) -> bool {
        self.evaluator.problem().knows_its_bounds().unwrap_or(false)
    }

    fn search_unless(
        &self,
        passed: impl Fn() -> Option<Check>,
        extent: Extent,
        on_find: OnFind,
    ) -> Result<Searched> {
        if let Some(check) = passed() {
            return Ok(check.into());
        }
        let (problem, console) = (self.evaluator.problem(), self.console);
        let told = OnceLock::new();
        let progress = |progress: Progress| {
            report::tell(console, &progress);
            if let Progress::Found(suspect) = progress {
                let (outcome, news) = (&suspect.found.outcome, report::news(problem, suspect));
                let _ = console.say(&news);
                let is_sure = doubt_about_inputs(problem).is_none();
                let check = if is_sure { Check::of(outcome.verdict()) } else { Check::Undecided };
                on_find(told.get_or_init(|| check).clone(), news + &View::default().cause(outcome));
            }
        };
        let test = self.test(extent, &progress);
        let (conclusion, mut summary) = test.run();
        console.end_status();
        problem.workspace.cancel.check()?;
        if summary.reference_failures > 0
            || matches!(conclusion, Conclusion::Found(_) | Conclusion::NotSearched(_))
        {
            let flags = Vec::from_iter((extent.aim == Aim::Limits).then(|| "--limits".to_owned()));
            let (conclusion, summary, view) = (&conclusion, &summary, View::default());
            let report =
                StressReport { problem, seed: test.seed, conclusion, summary, view, flags };
            console.say(&report.text())?;
        }
        let lacking = |why: &str| Check::Lacking(why.to_owned());
        Ok(match conclusion {
            Conclusion::NoFailure => passed().unwrap_or(Check::Passed).into(),
            Conclusion::Undecided(Unknown::Narrowed(_)) => {
                lacking("a case is beyond the spec").into()
            }
            Conclusion::Undecided(Unknown::ReferenceFails(_)) => {
                let failure = summary.reference_failure.take();
                let trouble = failure.map(|it| Trouble::Error(Outcome::unjudged(it.error).into()));
                Searched { check: Check::Undecided, trouble }
            }
            Conclusion::Undecided(_) => lacking("the reference gave none").into(),
            Conclusion::NotSearched(outcome) => {
                // A find counts even if it could not be saved.
                let check = told.get().cloned().unwrap_or(lacking("an error"));
                Searched { check, trouble: Some(Trouble::Error(outcome)) }
            }
            Conclusion::Found(found) => Searched {
                check: Check::of(found.find.outcome.verdict()),
                trouble: Some(Trouble::Find(found.find.into())),
            },
        })
    }

    fn test<'t>(
        &'t self,
        extent: Extent,
        progress: &'t (dyn Fn(Progress) + Sync),
    ) -> StressTest<'t> {
        let Self { evaluator, solution, .. } = *self;
        let seed = if extent.aim == Aim::Limits { TRIAL_SEED } else { seed::fresh() };
        let built = self.built();
        StressTest { evaluator, solution, built, seed, extent, is_asked_for: false, progress }
    }

    fn passes(&self) -> Option<Passes<'_>> {
        Some(Passes { evaluator: self.evaluator, program: self.built().as_ref().ok()? })
    }

    fn built(&self) -> &Built {
        self.built.get_or_init(|| self.solution.build(self.evaluator.problem()))
    }
}

impl From<Check> for Searched {
    fn from(check: Check) -> Self {
        Self { check, trouble: None }
    }
}
