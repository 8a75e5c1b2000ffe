//! Compiles one file as a judge would: alone, with nothing of this machine to lean on.

use std::env::consts::EXE_EXTENSION;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use cargo_metadata::diagnostic::{Diagnostic, DiagnosticLevel};

use super::cargo::CrateBuilder;
use super::crates::Crate;
use super::diagnostic::CompileError;
use super::draft::{Draft, Form};
use super::toolchain::{self, Rustc};
use crate::build::BuildError;
use crate::build::dep_info::DepInfo;
use crate::build::tool::{self, Finished};
use crate::problem::site::profile::SiteProfile;
use crate::process::CommandLine;
use crate::util::files;
use crate::util::text::show;

/// A compiler, set up as one judge sets up its own.
pub struct Compiler<'a> {
    pub rustc: &'a Rustc,
    /// Whether the usual compiler may take over if `rustc` cannot build the judge's crates.
    pub may_fall_back: bool,
    pub cargo: &'a CrateBuilder<'a>,
    pub site: &'a SiteProfile,
    pub edition: &'a str,
    /// An empty folder to work in.
    pub scratch: &'a Path,
    /// What the compiler calls a bundle that is the solution's own file.
    pub solution: &'a Path,
    /// What it calls any other.
    pub attempt: &'a Path,
}

/// What the compiler made of a draft.
pub struct Compiled {
    pub rustc: Rustc,
    /// It is of this draft only if there are no errors.
    pub executable: PathBuf,
    pub errors: Vec<CompileError>,
}

impl Compiler<'_> {
    /// `provided` are the judge's crates that the draft uses.
    pub fn compile(&self, draft: &Draft, provided: &[&Crate]) -> Result<Compiled> {
        let mut rustc = self.rustc.clone();
        let mut links = self.cargo.links(provided, &rustc);
        // Today's cargo and crates may be too new for the judge's compiler.
        if links.is_err() && self.may_fall_back {
            rustc = Rustc::usual(self.cargo.root)?;
            links = self.cargo.links(provided, &rustc);
        }
        let name = if draft.form == Form::Verbatim { self.solution } else { self.attempt };
        let file = self.scratch.join(name.file_name().unwrap_or_default());
        files::replace(&file, draft.text.as_bytes())?;
        let command = self.command(&rustc, &file, name).with(links?);
        let errors = self.run(&command, draft, Path::new(&show(name)))?;
        let executable = self.scratch.join("main").with_extension(EXE_EXTENSION);
        Ok(Compiled { rustc, executable, errors })
    }

    /// `env!` must not see this machine's variables, so this compiles again without any it saw.
    fn run(&self, command: &CommandLine, draft: &Draft, name: &Path) -> Result<Vec<CompileError>> {
        let mut hidden = Vec::new();
        loop {
            let finished = self.run_without(command, &hidden)?;
            if !finished.exit.succeeded() {
                return errors(&finished, draft, name);
            }
            let DepInfo { files, mut variables } = DepInfo::read(&self.scratch.join("main.d"))?;
            if let Some(other) = files.get(1) {
                return Ok(vec![CompileError::plain(format!(
                    "it reads {} while compiling, and the judge has no such file; \
                     give `include!` and its kin a plain string",
                    show(other)
                ))]);
            }
            variables.retain(|name| !hidden.contains(name) && !self.site.env.contains_key(name));
            if variables.is_empty() {
                return Ok(Vec::new());
            }
            hidden.extend(variables);
        }
    }

    fn run_without(&self, command: &CommandLine, variables: &[String]) -> Result<Finished> {
        // Makes a nightly compiler refuse `#![feature]`, as a judge's stable one does.
        let mut run = toolchain::prepare(command.clone(), self.cargo.root)
            .env("RUSTC_BOOTSTRAP", Some("-1".into()));
        for name in variables {
            run = run.env(name, None);
        }
        for (name, value) in &self.site.env {
            run = run.env(name, Some(value.into()));
        }
        tool::finish(run, "rustc")
    }

    /// `name` is what messages and panics are to call `file`.
    fn command(&self, rustc: &Rustc, file: &Path, name: &Path) -> CommandLine {
        // Older compilers refuse `-O` beside a level.
        let has_level = self.site.flags.iter().any(|flag| flag.contains("opt-level"));
        let folder = show(name.parent().unwrap_or(self.cargo.root));
        CommandLine::new(&rustc.path)
            .with(["--edition", self.edition, "-Awarnings", "--error-format=json"])
            .with((!has_level).then_some("-O"))
            .with(&self.site.flags)
            .with([format!("--remap-path-prefix={}={folder}", self.scratch.display())])
            .with(["--emit=link,dep-info", "--crate-name=main", "--out-dir"])
            .with([self.scratch, file])
    }
}

/// The errors of a compiler that failed, unless the failure is the machine's.
fn errors(finished: &Finished, draft: &Draft, name: &Path) -> Result<Vec<CompileError>> {
    let mut errors = Vec::new();
    let mut report = String::new();
    for line in finished.stderr.lines() {
        let Ok(diagnostic) = serde_json::from_str::<Diagnostic>(line) else {
            report += &format!("{line}\n");
            continue;
        };
        report.extend(diagnostic.rendered.clone());
        if diagnostic.level == DiagnosticLevel::Error && !diagnostic.message.starts_with("aborting")
        {
            errors.push(CompileError::new(&diagnostic, draft, name));
        }
    }
    let is_verdict = finished.exit.code() == Some(1) && !errors.is_empty();
    ensure!(is_verdict, "`rustc` could not do its work\n{report}");
    match tool::blame("rustc", report) {
        BuildError::Compile(_) => Ok(errors),
        BuildError::Other(cause) => bail!(cause),
    }
}
