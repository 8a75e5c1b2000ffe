//! Compiles one file as a judge would: alone, with nothing of this machine to lean on.

use std::collections::BTreeSet;
use std::env::consts::EXE_EXTENSION;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use cargo_metadata::diagnostic::{Diagnostic, DiagnosticLevel};
use judge_core::build::BuildError;
use judge_core::build::dep_info::DepInfo;
use judge_core::build::tool::{self, Finished};
use judge_core::problem::site::profile::SiteProfile;
use judge_core::process::{Cancel, CommandLine};
use judge_core::util::files;
use judge_core::util::text::show;

use super::crates::{Crate, Crates};
use super::diagnostic::CompileError;
use super::text::{Edits, Text};
use super::toolchain::{self, Rustc};

/// A compiler, set up as one judge sets up its own.
#[derive(Clone, Copy)]
pub struct Compiler<'a> {
    pub rustc: &'a Rustc,
    /// The arguments that link our copies of the judge's crates, as this compiler built them.
    pub links: &'a [String],
    pub crates: &'a Crates,
    pub site: &'a SiteProfile,
    pub edition: &'a str,
    /// The workspace, whose toolchain file applies.
    pub root: &'a Path,
    /// Each run gets a folder in here.
    pub scratch: &'a Path,
    /// What the compiler calls a text that is not one of the user's own files.
    pub attempt: &'a Path,
    pub cancel: &'a Cancel,
}

/// Gives the arguments that link cargo's own builds of some crates, or none if it has no such builds.
pub type Link<'a> = &'a dyn Fn(&BTreeSet<usize>) -> Vec<String>;

/// What the compiler made of a text.
pub struct Compiled {
    /// With what was mended for the edition.
    pub text: Text,
    /// Each product is here, with its own extension.
    pub product: PathBuf,
    pub errors: Vec<CompileError>,
    /// From the lints that the flags force on.
    pub lints: Vec<CompileError>,
}

impl Compiler<'_> {
    /// Builds the optimised executable, which is then the product.
    pub fn build(&self, text: &Text) -> Result<Compiled> {
        // Older compilers refuse `-O` beside a level.
        let has_level = self.site.flags.iter().any(|flag| flag.contains("opt-level"));
        let mut flags = vec!["--emit=link,dep-info"];
        if !has_level {
            flags.push("-O");
        }
        // `env!` must not see this machine's variables, so this compiles again without any it saw.
        let mut hidden = Vec::new();
        loop {
            let mut compiled = self.compile_without(text, &flags, &hidden)?;
            if !compiled.errors.is_empty() {
                return Ok(compiled);
            }
            let DepInfo { files, mut variables } =
                DepInfo::read(&compiled.product.with_extension("d"))?;
            compiled.errors.extend(files.get(1).map(|other| {
                CompileError::plain(format!(
                    "it reads {} while compiling, and the judge has no such file; \
                     give `include!` and its kin a plain string",
                    show(other)
                ))
            }));
            variables.retain(|name| !hidden.contains(name) && !self.site.env.contains_key(name));
            if variables.is_empty() {
                return Ok(compiled);
            }
            hidden.extend(variables);
        }
    }

    /// Compiles with these flags after the judge's.
    pub fn compile(&self, text: &Text, flags: &[&str]) -> Result<Compiled> {
        self.compile_without(text, flags, &[])
    }

    /// A crate of an earlier edition is mended as the compiler suggests.
    fn compile_without(&self, text: &Text, flags: &[&str], hidden: &[String]) -> Result<Compiled> {
        let mut compiled = self.run(text.clone(), flags, hidden)?;
        // The compiler reports on syntax, then on signatures, and then on bodies.
        for _ in 0..3 {
            let is_older = |krate: &Crate| {
                *krate.edition < *self.edition
                    && krate.folder != self.crates[Crates::SOLUTION].folder
            };
            let errors = compiled
                .errors
                .iter()
                .filter(|error| error.owner(self.crates).is_some_and(is_older));
            let upgrades = BTreeSet::from_iter(errors.flat_map(|error| &error.upgrade));
            if upgrades.is_empty() {
                break;
            }
            let mut edits = Edits::default();
            upgrades.into_iter().for_each(|(start, end, new)| edits.replace(*start..*end, &**new));
            compiled = self.run(edits.apply(&compiled.text), flags, hidden)?;
        }
        Ok(compiled)
    }

    fn run(&self, text: Text, flags: &[&str], hidden: &[String]) -> Result<Compiled> {
        // Messages and panics are to call the file this.
        let name = text.whole_file().unwrap_or(self.attempt).to_owned();
        let folder = tempfile::tempdir_in(self.scratch)?.keep();
        let file = folder.join(name.file_name().unwrap_or_default());
        files::replace(&file, text.as_bytes())?;
        let shown_folder = show(name.parent().unwrap_or(self.root));
        let command = CommandLine::new(&self.rustc.path)
            .with(["--edition", self.edition, "-Awarnings", "--error-format=json"])
            .with(["-Cdebug-assertions=off"])
            .with(&self.site.flags)
            .with(flags)
            .with(self.links)
            .with([format!("--remap-path-prefix={}={shown_folder}", folder.display())])
            .with(["--crate-name=main", "--out-dir"])
            .with([&folder, &file]);
        let mut run = toolchain::prepare(command, self.root)
            .cancelled_by(self.cancel)
            // Makes a nightly compiler refuse `#![feature]`, as a judge's stable one does.
            .env("RUSTC_BOOTSTRAP", Some("-1".into()))
            .env("CLIPPY_CONF_DIR", Some(self.scratch.into()));
        for name in hidden {
            run = run.env(name, None);
        }
        for (name, value) in &self.site.env {
            run = run.env(name, Some(value.into()));
        }
        let product = folder.join("main").with_extension(EXE_EXTENSION);
        let mut compiled = Compiled { text, product, errors: Vec::new(), lints: Vec::new() };
        compiled.read(&tool::finish(run, "rustc")?, Path::new(&show(&name)))?;
        Ok(compiled)
    }
}

impl Compiled {
    /// Takes in what the compiler said of the file `name`, unless the machine has failed it.
    fn read(&mut self, finished: &Finished, name: &Path) -> Result<()> {
        let mut report = String::new();
        for line in finished.stderr.lines() {
            let Ok(diagnostic) = serde_json::from_str::<Diagnostic>(line) else {
                report += &format!("{line}\n");
                continue;
            };
            report.extend(diagnostic.rendered.clone());
            let list = match diagnostic.level {
                DiagnosticLevel::Error if !diagnostic.message.starts_with("aborting") => {
                    &mut self.errors
                }
                DiagnosticLevel::Warning if diagnostic.code.is_some() => &mut self.lints,
                _ => continue,
            };
            list.push(CompileError::new(&diagnostic, &self.text, name));
        }
        if finished.exit.succeeded() {
            return Ok(());
        }
        let is_verdict = finished.exit.code() == Some(1) && !self.errors.is_empty();
        ensure!(is_verdict, "`rustc` could not do its work\n{report}");
        match tool::blame("rustc", report) {
            BuildError::Compile(_) => Ok(()),
            BuildError::Other(cause) => bail!(cause),
        }
    }
}
