//! Makes a bundle, judges it on the problem's cases, and delivers it.

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::{fs, slice};

use anyhow::{Result, anyhow, bail, ensure};
use tempfile::TempDir;

use super::test::{Failures, Observer, Summary, TestRun};
use super::test_set::{Options, TestSet};
use super::triage::Policy;
use crate::build::{Built, Program};
use crate::bundle::{self, Bundle, BundleFailure, BundleRequest, BundleWarning};
use crate::evaluate::{Crash, Finding};
use crate::problem::Problem;
use crate::problem::case::Case;
use crate::problem::config::Config;
use crate::problem::site::profile::{SiteProfile, Sites};
use crate::problem::solution::{Solution, SolutionSource};
use crate::problem::verdict::{ExitStatus, Verdict};
use crate::problem::workspace::Workspace;
use crate::process::{clipboard, interrupt, parallel};
use crate::util::files::{self, IfExists};
use crate::util::shell::command;
use crate::util::text::show;

/// How to make a bundle, and what to do with it.
pub struct BundleOptions<'a> {
    /// Outranks the problem's own `judge`.
    pub judge: Option<&'a str>,
    pub rustc: Option<&'a Path>,
    pub minify: bool,
    pub skips_tests: bool,
    /// With no file and no copying, it goes to stdout.
    pub file: Option<&'a Path>,
    /// What to do if that file is not an unedited bundle.
    pub if_exists: IfExists,
    pub copies: bool,
}

/// One problem on its way to one judge.
pub struct Bundling<'a> {
    workspace: &'a Workspace,
    options: &'a BundleOptions<'a>,
    solution: PathBuf,
    set: TestSet,
    pub site: SiteProfile,
    pub sites: Sites,
    /// Holds the bundle's executable.
    scratch: TempDir,
}

/// What came of bundling.
pub enum Bundled {
    Ready(Bundle),
    NotMade(BundleFailure),
    /// It did not pass every case, and the run ended with this status.
    NotProven(ExitStatus),
    /// The bundle ran this case to its end only because its arithmetic wraps.
    StillCrashes {
        case: String,
    },
}

impl Bundled {
    pub fn exit_status(&self) -> ExitStatus {
        match self {
            Self::Ready(_) => ExitStatus::Passed,
            Self::NotMade(failure) if failure.is_solutions_fault() => ExitStatus::Failed,
            Self::NotMade(_) => ExitStatus::Unjudged,
            Self::NotProven(status) => *status,
            Self::StillCrashes { .. } => ExitStatus::Failed,
        }
    }
}

impl<'a> Bundling<'a> {
    /// Refuses whatever can be refused before any work is done.
    pub fn new(
        workspace: &'a Workspace,
        name: &str,
        options: &'a BundleOptions<'a>,
    ) -> Result<Self> {
        let solution = workspace.source(name)?;
        // The cases are run as this judge runs them, as with HackerRank's OUTPUT_PATH.
        let flags = Config { judge: options.judge.map(str::to_owned), ..Config::default() };
        let set = TestSet::load(
            workspace,
            workspace.place(name),
            &Options { flags, ..Options::default() },
        );
        if !options.skips_tests
            && let Err(error) = &set.cases
        {
            bail!("{error:#}\npass --skip-tests to bundle it unproven");
        }
        if let Some(file) = options.file
            && files::is_same(file, &solution)
        {
            bail!("{} is the solution itself; name another file", show(file));
        }
        let sites = Sites::load(&workspace.root)?;
        let site = sites.get(set.evaluator()?.problem().config.judge.as_deref())?;
        Ok(Self {
            workspace,
            options,
            solution,
            set,
            site,
            sites,
            scratch: workspace.scratch.folder()?,
        })
    }

    pub fn problem(&self) -> Result<&Problem> {
        Ok(self.set.evaluator()?.problem())
    }

    /// Makes the bundle and proves it. `observer` is told of the run on the cases.
    pub fn make(&self, observer: &mut dyn Observer) -> Result<Bundled> {
        let problem = self.problem()?;
        let unbundled = LazyLock::new(|| Solution::from(SolutionSource::Own).build(problem));
        let build_unbundled = || Built::clone(&unbundled);
        let request = BundleRequest {
            build_unbundled: &build_unbundled,
            workspace: self.workspace,
            solution: &self.solution,
            site: &self.site,
            rustc: self.options.rustc,
            minify: self.options.minify,
            scratch: self.scratch.path(),
            attempt: &self.set.place.outputs.join("attempt.rs"),
        };
        let mut bundle = match bundle::make(&request)? {
            Ok(bundle) => bundle,
            Err(failure) => return Ok(Bundled::NotMade(failure)),
        };
        if !self.options.skips_tests {
            let summary = self.prove(&mut bundle, observer)?;
            if !summary.has_no_other_doubt() {
                return Ok(Bundled::NotProven(summary.exit_status()));
            }
            bundle.unchecked_outputs = summary.other_outputs + summary.unchecked;
            if let Some(case) = self.unchecked_crash(&build_unbundled)? {
                return Ok(Bundled::StillCrashes { case });
            }
        }
        interrupt::check()?;
        Ok(Bundled::Ready(bundle))
    }

    /// Judges the very executable that was compiled from the bundle. If it passes only thanks to
    /// more stack than the judge gives, the bundle gains a warning.
    fn prove(&self, bundle: &mut Bundle, observer: &mut dyn Observer) -> Result<Summary> {
        let mut program = bundle.program();
        program.env = self.site.env.clone();
        let run = TestRun {
            sets: slice::from_ref(&self.set),
            solution: &Solution::from(SolutionSource::Built(program.clone())),
            jobs: parallel::jobs(None),
            policy: Policy::FirstFailures,
        };
        let summary = run.judge_all(&mut Failures::default(), observer)?;
        if summary.has_no_other_doubt() {
            ensure!(
                summary.unchecked < self.set.cases()?.iter().len(),
                "no case has an answer, so nothing proves the bundle; add one with `{}`, or pass --skip-tests",
                command("add", [&self.set.place.name])
            );
            let is_known = bundle
                .warnings
                .iter()
                .any(|warning| matches!(warning, BundleWarning::DebugOutput { .. }));
            if !is_known && let Some(case) = summary.first_with_stderr.clone() {
                bundle.warnings.push(BundleWarning::Stderr { case });
            }
            bundle.warnings.extend(self.stack_warning(program, summary.worst.memory)?);
        }
        Ok(summary)
    }

    /// A case with no answer on which `test`'s build crashes. A bundle has no overflow checks, so
    /// it would pass such a case with any nonsense.
    fn unchecked_crash(&self, build_unbundled: &dyn Fn() -> Built) -> Result<Option<String>> {
        let evaluator = self.set.evaluator()?;
        let mut marked = self.set.cases()?.iter().filter(Case::is_unchecked);
        let crashes =
            |case: &Case| evaluator.evaluate(&build_unbundled(), case).verdict() == Verdict::Re;
        Ok(marked.find(crashes).map(|case| case.name))
    }

    /// Runs the cases again with the judge's stack, if one used enough memory to have exceeded it.
    fn stack_warning(&self, program: Program, most_memory: u64) -> Result<Option<BundleWarning>> {
        let evaluator = self.set.evaluator()?;
        let Some(stack) = self.site.stack else { return Ok(None) };
        // Half leaves room for the kernel's rough count of resident pages.
        if stack.0 >= evaluator.problem().limits(0).stack || most_memory <= stack.0 / 2 {
            return Ok(None);
        }
        let evaluator =
            evaluator.with_limits(&Config { stack_limit: Some(stack), ..Config::default() });
        let program = Ok(program);
        let judge = |case: Case| (evaluator.evaluate(&program, &case).finding, case.name);
        parallel::in_order(evaluator.jobs(), self.set.cases()?.iter(), judge, |(finding, case)| {
            Ok(match finding {
                Finding::Crashed(Crash::StackOverflow { in_main_thread: true }) => {
                    ControlFlow::Break(BundleWarning::Stack { case, stack: stack.0 })
                }
                _ => ControlFlow::Continue(()),
            })
        })
    }

    /// Writes the text to the file, the clipboard or stdout.
    pub fn deliver(&self, text: &str) -> Result<()> {
        let BundleOptions { file, copies, .. } = *self.options;
        if let Some(file) = file {
            self.save(text, file)?;
        }
        if copies {
            clipboard::copy(text).map_err(|error| anyhow!("{error:#}, or use --output FILE"))?;
        }
        if file.is_none() && !copies {
            io::stdout().write_all(text.as_bytes())?;
            io::stdout().flush()?;
        }
        Ok(())
    }

    /// Unless forced, replaces only a bundle that we wrote to `file` and nobody has edited since.
    /// To tell, we keep a copy of each.
    fn save(&self, text: &str, file: &Path) -> Result<()> {
        ensure!(file.is_file() || !file.exists(), "{} is not a regular file; name one", show(file));
        let records = self.workspace.builds().join("bundles");
        let record = records.join(files::cache_key(&std::path::absolute(file)?));
        let present = fs::read(file).ok();
        // No record is made: a file that merely equals the bundle is still not ours.
        if present.as_deref() == Some(text.as_bytes()) {
            return Ok(());
        }
        let is_ours = present.is_some() && present == fs::read(&record).ok();
        let if_exists = if is_ours { IfExists::Replace } else { self.options.if_exists };
        files::write(file, text.as_bytes(), if_exists)?;
        files::replace(&record, text.as_bytes())
    }
}
