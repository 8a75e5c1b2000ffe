//! Brings in a problem from a package, a folder or a zip of cases, or a Competitive Companion message.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use judge_core::problem::config::{Config, Protocol};
use judge_core::problem::name::Names;
use judge_core::problem::verdict::ExitStatus;
use judge_core::problem::workspace::Workspace;
use judge_core::problem::{Problem, defaults};
use judge_core::scaffold;
use judge_core::util::files::{self, IfExists};
use judge_core::util::shell::command;
use judge_core::util::text::{escape, show};
use judge_core::view::log::{Log, warn_of_each};

use super::formats::archive::Archive;
use super::formats::companion::Message;
use super::formats::layout::{self, Pair};
use super::formats::{self, Package, practice};
use super::install::{self, Differences};
use super::merge::{Incoming, Merged, merge};
use super::receive::receive;
use super::statement;

/// One import into one problem.
pub struct Import<'a> {
    pub workspace: &'a Workspace,
    pub problem: &'a str,
    /// What to do about a different case that has the same name or the same input.
    pub if_exists: IfExists,
    /// Replace the settings and programs of an existing problem with a package's.
    pub takes_settings: bool,
    pub log: &'a mut Log,
}

/// What came of an import. What it did to the cases is in the log.
pub struct Imported {
    pub status: ExitStatus,
    pub package: Option<Unpacked>,
}

/// What became of a package, apart from its cases.
pub struct Unpacked {
    pub format: &'static str,
    pub home: PathBuf,
    /// The files and folders that it has for the problem's folder.
    pub entries: Vec<String>,
    pub has_submissions: bool,
    /// `None` if the problem is new.
    pub differences: Option<Differences>,
    pub notes: Vec<String>,
    /// Why some of its cases cannot be judged.
    pub obstacles: Vec<String>,
}

impl Unpacked {
    /// Whether this import put its programs in the problem's folder.
    pub fn is_installed(&self) -> bool {
        self.differences.as_ref().is_none_or(|found| found.backup.is_some())
    }
}

/// The problem that a word names in full, or else the word, if a new problem may have that name.
pub fn problem_name(workspace: &Workspace, word: &str) -> Result<String> {
    if let Ok(name) = workspace.resolve_exact(word) {
        return Ok(name);
    }
    Names::of(workspace)?.check(word)?;
    Ok(word.to_owned())
}

impl Import<'_> {
    /// Imports a folder, a zip or a message file, and starts the problem if it is new.
    pub fn path(&mut self, path: &Path) -> Result<Imported> {
        let mut archive = Archive::open(path)?;
        if let Some(archive) = &mut archive
            && let Some(package) = formats::read(archive).with_context(|| show(path))?
        {
            return self.package(archive, &package);
        }
        if self.takes_settings {
            bail!("{} is not a package, so --settings has nothing to take", show(path));
        }
        let status = match &mut archive {
            Some(archive) => self.cases(archive, path)?,
            None => self.message(&Message::read(path)?)?,
        };
        Ok(Imported { status, package: None })
    }

    fn package(&mut self, archive: &mut Archive, package: &Package) -> Result<Imported> {
        archive.verify(&package.cases)?;
        let place = self.workspace.place(self.problem);
        let (merged, differences) =
            if files::is_taken(&place.home) || files::is_taken(&place.testdata) {
                let (merged, differences) = self.update_problem(archive, package)?;
                (merged, Some(differences))
            } else {
                (self.create_problem(archive, package)?, None)
            };
        let mut status = self.record(merged);
        // Its cases would be judged by other rules than its own.
        if differences.as_ref().is_some_and(|found| !found.is_empty() && found.backup.is_none()) {
            status = ExitStatus::Unjudged;
        }
        let unpacked = Unpacked {
            format: package.format,
            home: place.home,
            entries: package.entries(),
            has_submissions: package.submissions > 0,
            differences,
            notes: package.notes.clone(),
            obstacles: package.obstacles(),
        };
        Ok(Imported { status, package: Some(unpacked) })
    }

    fn create_problem(&mut self, archive: &mut Archive, package: &Package) -> Result<Merged> {
        let place = self.workspace.place(self.problem);
        let wished: Vec<String> = package.cases.iter().map(|case| case.name.clone()).collect();
        // First, so that the cases are never there to be judged by other rules.
        install::create(&place, package, &self.config(package, &wished)?)?;
        let merged = self.add(archive, &package.cases)?;
        // A case that equals another goes by that one's name.
        let config = self.config(package, &merged.names)?;
        files::replace(&place.settings(), config.to_toml().as_bytes())?;
        // Settings that we cannot judge by are reported by the first `test`.
        if let (Some(page), Ok(problem)) =
            (&package.statement, Problem::named(self.workspace, self.problem))
        {
            statement::write_spec(&problem, page, self.log)?;
        }
        scaffold::solution(self.workspace, self.problem, &config, self.log)?;
        Ok(merged)
    }

    fn update_problem(
        &self,
        archive: &mut Archive,
        package: &Package,
    ) -> Result<(Merged, Differences)> {
        let place = self.workspace.place(self.problem);
        // Settings that cannot be read stop us before anything changes.
        let own = Config::load(&place.settings())?;
        let merged = self.add(archive, &package.cases)?;
        let mut config = self.config(package, &merged.names)?;
        if config.protocol == Some(Protocol::Ahc) {
            // The tools seldom state a direction, so the user's stands.
            config.objective = own.objective.or(config.objective);
        }
        let mut differences = Differences::find(&place, package, &config)?;
        if self.takes_settings && !differences.is_empty() {
            differences.apply(&place, package, &config)?;
        }
        Ok((merged, differences))
    }

    /// A package's settings, with whatever keeps the workspace's defaults from changing its comparison.
    fn config(&self, package: &Package, case_names: &[String]) -> Result<Config> {
        let config = package.config(case_names);
        if package.has_judging_program() {
            return Ok(config);
        }
        Ok(config.or(&defaults::undoing(self.workspace)?))
    }

    /// Imports an archive that holds only cases.
    fn cases(&mut self, archive: &mut Archive, path: &Path) -> Result<ExitStatus> {
        let all = || command("import", ["--all", &path.to_string_lossy()]);
        if let Some([one, other]) = practice::two_problems(archive.paths()) {
            let (one, other) = (escape(one), escape(other));
            bail!("{one} and {other} are of different problems; to import each, run `{}`", all());
        }
        let task = Problem::named(self.workspace, self.problem)?.task;
        let layout = layout::pair(archive.paths(), task);
        self.log.text += &warn_of_each("unpaired", &layout.unpaired);
        if layout.cases.is_empty() {
            let saved = Message::saved_in(path)?.with_context(|| {
                let layouts =
                    "X.in and X.out or X.ans, in/ and out/, input/ and output/, 01 and 01.a";
                format!(
                    "no cases in {}; a case is a pair such as {layouts}. For cargo-compete, run `{}`",
                    show(path),
                    all()
                )
            })?;
            return self.message(&saved);
        }
        archive.verify(&layout.cases)?;
        let is_new = !Names::of(self.workspace)?.has(self.problem);
        if is_new {
            scaffold::settings(&self.workspace.place(self.problem), &Config::default(), self.log)?;
        }
        let merged = self.add(archive, &layout.cases)?;
        if is_new {
            scaffold::solution(self.workspace, self.problem, &Config::default(), self.log)?;
        }
        let status = self.record(merged);
        Ok(if layout.unpaired.is_empty() { status } else { ExitStatus::Unjudged })
    }

    fn message(&mut self, message: &Message) -> Result<ExitStatus> {
        receive(self.workspace, self.problem, message, self.if_exists, self.log)
    }

    fn add(&self, archive: &mut Archive, pairs: &[Pair]) -> Result<Merged> {
        let scratch = self.workspace.scratch.folder()?;
        let cases = pairs.iter().map(|pair| {
            Ok(Incoming { case: archive.case(pair, scratch.path())?, class: pair.class })
        });
        merge(self.workspace, &self.workspace.place(self.problem).testdata, cases, self.if_exists)
    }

    fn record(&mut self, merged: Merged) -> ExitStatus {
        merged.tell(self.log);
        merged.exit_status()
    }
}
