//! Tests a solution, makes its bundle, judges that as the judge would, and delivers it.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{fs, slice};

use anyhow::{Result, bail, ensure};
use judge_core::build::{BuildError, Debugging};
use judge_core::evaluate::Evaluator;
use judge_core::problem::Problem;
use judge_core::problem::config::Config;
use judge_core::problem::latest::Latest;
use judge_core::problem::site::profile::{SiteProfile, Sites};
use judge_core::problem::solution::{Solution, SolutionSource};
use judge_core::problem::verdict::ExitStatus;
use judge_core::problem::workspace::Workspace;
use judge_core::process::parallel;
use judge_core::testing::run::{Failures, Observer, Summary, TestRun};
use judge_core::testing::test_set::{Options, TestSet};
use judge_core::testing::triage::Policy;
use judge_core::util::files::{self, IfExists};
use judge_core::util::shell::{advice, command};
use judge_core::util::text::show;
use tempfile::TempDir;

use super::cargo::CrateBuilder;
use super::make::{BundleRequest, make};
use super::report::way_past;
use super::result::{Bundle, BundleFailure};
use super::warning::BundleWarning;

/// How to make a bundle, and what to do with it.
pub struct BundleOptions<'a> {
    /// Outranks the problem's own `judge`.
    pub judge: Option<&'a str>,
    pub rustc: Option<&'a Path>,
    pub minify: bool,
    pub skips_tests: bool,
    /// With no file, it goes to stdout.
    pub file: Option<&'a Path>,
    /// What to do if that file is not an unedited bundle.
    pub if_exists: IfExists,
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
    /// `test` does not pass the solution, and ends with this status.
    NotPassed(ExitStatus),
    /// The solution was not to be tested, and cargo says this of it.
    Broken(String),
    NotMade(BundleFailure),
    /// The solution passes, but the run of the bundle ended with this status.
    NotProven(ExitStatus),
}

impl Bundled {
    pub fn exit_status(&self) -> ExitStatus {
        match self {
            Self::Ready(_) => ExitStatus::Passed,
            Self::NotPassed(status) | Self::NotProven(status) => *status,
            Self::Broken(_) => ExitStatus::Failed,
            Self::NotMade(failure) if failure.is_solutions_fault() => ExitStatus::Failed,
            Self::NotMade(_) => ExitStatus::Unjudged,
        }
    }
}

impl<'a> Bundling<'a> {
    /// Refuses whatever can be refused before any work is done.
    pub fn new(
        workspace: &'a Workspace,
        name: &str,
        options: &'a BundleOptions<'a>,
        tell: &dyn Fn(&str),
    ) -> Result<Self> {
        let solution = workspace.source(name)?;
        // The cases are run as this judge runs them, as with HackerRank's OUTPUT_PATH.
        let flags = Config { judge: options.judge.map(str::to_owned), ..Config::default() };
        let set = TestSet::load_rechecked(
            workspace,
            workspace.place(name),
            &Options { flags, ..Options::default() },
            tell,
        );
        if !options.skips_tests
            && let Err(error) = &set.cases
        {
            bail!("{error:#}\n{} to bundle it unproven", way_past());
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

    pub fn evaluator(&self) -> Result<&Evaluator> {
        self.set.evaluator()
    }

    pub fn problem(&self) -> Result<&Problem> {
        Ok(self.evaluator()?.problem())
    }

    /// Tests the solution, makes the bundle, and proves that on the same cases. Each of the two
    /// runs has its observer.
    pub fn make(&mut self, test: &mut dyn Observer, proof: &mut dyn Observer) -> Result<Bundled> {
        if !self.options.skips_tests {
            Latest::lock(self.workspace).note_judged(&self.set.place.name);
            let summary = self.judge(&self.unbundled(), test)?;
            if !summary.has_no_other_doubt() {
                return Ok(Bundled::NotPassed(summary.exit_status()));
            }
            ensure!(
                summary.unchecked < self.set.cases()?.iter().len(),
                "no case has an answer, so nothing proves the bundle; add one with {}, or {}",
                advice("a", format!("`{}`", command("add", [&self.set.place.name]))),
                way_past()
            );
        }
        proof.building();
        let profile = self.problem()?.profile(Debugging::Off);
        let request = BundleRequest {
            cargo: &CrateBuilder { builder: self.workspace.builder(), profile },
            solution: &self.solution,
            site: &self.site,
            rustc: self.options.rustc,
            minify: self.options.minify,
            scratch: self.scratch.path(),
            attempt: &self.set.place.outputs.join("attempt.rs"),
        };
        let bundled = match make(&request)? {
            Ok(bundle) if self.options.skips_tests => Bundled::Ready(bundle),
            Ok(bundle) => self.prove(bundle, proof)?,
            Err(failure) => self.not_made(failure)?,
        };
        self.workspace.cancel.check()?;
        Ok(bundled)
    }

    /// The solution as `test` builds it.
    pub fn unbundled(&self) -> Solution {
        if self.workspace.root.join("Cargo.toml").exists() {
            SolutionSource::Own.into()
        } else {
            SolutionSource::File(self.solution.clone()).into()
        }
    }

    fn judge(&self, solution: &Solution, observer: &mut dyn Observer) -> Result<Summary> {
        let sets = slice::from_ref(&self.set);
        let run = TestRun {
            cancel: &self.workspace.cancel,
            sets,
            solution,
            jobs: parallel::jobs(None),
            policy: Policy::FirstFailures,
        };
        run.judge_all(&mut Failures::default(), observer)
    }

    /// A solution that was not tested may not compile at all, and cargo says that best.
    fn not_made(&self, failure: BundleFailure) -> Result<Bundled> {
        if self.options.skips_tests
            && !matches!(failure, BundleFailure::Malformed(_))
            && let Err(BuildError::Compile(errors)) = self.unbundled().build(self.problem()?)
        {
            return Ok(Bundled::Broken(errors));
        }
        Ok(Bundled::NotMade(failure))
    }

    /// Judges the very executable that was compiled from the bundle, with no more stack than the
    /// judge gives.
    fn prove(&mut self, mut bundle: Bundle, observer: &mut dyn Observer) -> Result<Bundled> {
        self.set.evaluator = Ok(self.evaluator()?.with_judges_stack());
        let mut program = bundle.program();
        program.env = self.site.env.clone();
        let summary = self.judge(&SolutionSource::Built(program).into(), observer)?;
        if !summary.has_no_other_doubt() {
            return Ok(Bundled::NotProven(summary.exit_status()));
        }
        bundle.unchecked_outputs = summary.other_outputs + summary.unchecked;
        bundle.has_other_outputs = summary.other_outputs > 0;
        let is_debug =
            |warning: &BundleWarning| matches!(warning, BundleWarning::DebugOutput { .. });
        if !bundle.warnings.iter().any(is_debug) {
            bundle
                .warnings
                .extend(summary.first_with_stderr.map(|case| BundleWarning::Stderr { case }));
        }
        Ok(Bundled::Ready(bundle))
    }

    /// Writes the text to the file or to stdout.
    pub fn deliver(&self, text: &str) -> Result<()> {
        if let Some(file) = self.options.file {
            return self.save(text, file);
        }
        io::stdout().write_all(text.as_bytes())?;
        Ok(io::stdout().flush()?)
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
