//! Compiles one file as a judge would: alone, with nothing of this machine to lean on.

use std::env::consts::EXE_EXTENSION;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use super::crates::Crate;
use super::toolchain::{self, Rustc};
use crate::util::files;
use crate::util::text::show;

pub struct Compiler<'a> {
    pub rustc: &'a Rustc,
    pub root: &'a Path,
    /// An empty folder to work in.
    pub scratch: &'a Path,
    /// What messages and panics call the file.
    pub shown_as: &'a Path,
    pub edition: &'a str,
    pub flags: &'a [String],
}

/// The executable, or what the compiler has against the file.
pub type Compiled = Result<PathBuf, String>;

impl Compiler<'_> {
    /// `links` are the arguments that give it the judge's crates.
    pub fn compile(&self, text: &str, links: &[OsString]) -> Result<Compiled> {
        let file = self.scratch.join(self.shown_as.file_name().unwrap_or_default());
        files::write(&file, text.as_bytes(), true)?;
        let mut command = self.command(&file);
        command.args(links);
        loop {
            let output = toolchain::output(&mut command)?;
            if !output.status.success() {
                let message = String::from_utf8_lossy(&output.stderr).trim_end().to_owned();
                let is_verdict =
                    output.status.code() == Some(1) && !message.starts_with("error: linker");
                ensure!(
                    is_verdict,
                    "the compiler could not do its work ({})\n{message}",
                    output.status
                );
                return Ok(Err(message));
            }
            let record = fs::read_to_string(self.scratch.join("main.d"))
                .context("the compiler did not list what it read")?;
            if let Some(other) = files_read(&record).nth(1) {
                return Ok(Err(format!(
                    "error: it reads {other} while compiling, and the judge has no such file; \
                     give `include!` and its kin a plain string"
                )));
            }
            // `env!` must not see this machine's variables, so compile again without those it saw.
            let removed: Vec<_> = command.get_envs().map(|(name, _)| name.to_owned()).collect();
            let seen: Vec<_> =
                variables_read(&record).filter(|name| !removed.contains(&name.into())).collect();
            if seen.is_empty() {
                return Ok(Ok(self.scratch.join("main").with_extension(EXE_EXTENSION)));
            }
            seen.into_iter().for_each(|name| _ = command.env_remove(name));
        }
    }

    fn command(&self, file: &Path) -> Command {
        let mut command = toolchain::tool(&self.rustc.path, self.root);
        command.args([
            "--edition",
            self.edition,
            "-O",
            "-Awarnings",
            "--color=never",
            "--emit=link,dep-info",
        ]);
        command
            .args(self.flags)
            .args(["--crate-name=main", "--out-dir"])
            .arg(self.scratch)
            .arg(file);
        let shown_in = show(self.shown_as.parent().unwrap_or(self.root));
        command.arg(format!("--remap-path-prefix={}={shown_in}", self.scratch.display()));
        // Windows fixes the main thread's stack when it links; its judges ask for 256 MiB too.
        if self.rustc.host.ends_with("msvc") {
            command.arg("-Clink-arg=/STACK:268435456");
        }
        // Makes a nightly compiler refuse `#![feature]`, as a judge's stable one does.
        command.env("RUSTC_BOOTSTRAP", "-1");
        command
    }
}

/// In rustc's list of dependencies, each file has a rule of its own with nothing after the colon.
fn files_read(record: &str) -> impl Iterator<Item = &str> {
    record.lines().filter(|line| !line.starts_with('#')).filter_map(|line| line.strip_suffix(':'))
}

fn variables_read(record: &str) -> impl Iterator<Item = &str> {
    record.lines().filter_map(|line| Some(line.strip_prefix("# env-dep:")?.split_once('=')?.0))
}

/// Builds our copies of the crates that the judge has, and gives the arguments that link them.
pub fn links(
    crates: &[&Crate],
    rustc: &Rustc,
    root: &Path,
    target: &Path,
) -> Result<Vec<OsString>> {
    if crates.is_empty() {
        return Ok(Vec::new());
    }
    let mut cargo = toolchain::cargo(root);
    cargo.args(["build", "--release", "--quiet", "--message-format=json-render-diagnostics"]);
    cargo.arg("--target-dir").arg(target).env("RUSTC", &rustc.path);
    // Bare rustc cannot link what was built under other values of these.
    cargo.env("CARGO_PROFILE_RELEASE_LTO", "false").env("CARGO_PROFILE_RELEASE_PANIC", "unwind");
    cargo.args(crates.iter().flat_map(|krate| ["--package", &krate.package.id]));
    let messages = toolchain::stdout(&mut cargo)
        .with_context(|| format!("cannot build the judge's crates with rustc {}", rustc.release))?;
    let artifacts: Vec<Artifact> =
        messages.lines().filter_map(|line| serde_json::from_str(line).ok()).collect();
    let mut arguments = Vec::new();
    for krate in crates {
        let is_library =
            |it: &&Artifact| it.package_id == krate.package.id && it.target.src_path == krate.root;
        let file =
            artifacts.iter().rfind(is_library).and_then(|artifact| artifact.filenames.first());
        let file =
            file.with_context(|| format!("cargo built no library for {}", krate.package.name))?;
        arguments.extend([
            assign(&format!("--extern={}", krate.name), file),
            assign("-Ldependency", &file.with_file_name("deps")),
        ]);
    }
    arguments.push(assign("-Ldependency", &target.join("release/deps")));
    Ok(arguments)
}

fn assign(key: &str, path: &Path) -> OsString {
    [key.as_ref(), "=".as_ref(), path.as_os_str()].into_iter().collect()
}

#[derive(Deserialize)]
struct Artifact {
    package_id: String,
    target: Target,
    filenames: Vec<PathBuf>,
}

#[derive(Deserialize)]
struct Target {
    src_path: PathBuf,
}
