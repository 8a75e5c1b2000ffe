//! Rust, through cargo: optimised, in profiles of our own so that the user's builds stay fresh.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::SystemTime;
use std::{env, fs};

use anyhow::{Context, Result, anyhow};
use serde::Deserialize;
use toml::toml;

use super::ledger::Ledger;
use super::stamp::{Stamp, files_read};
use super::{Built, Failure, take_turn};
use crate::files;
use crate::manifest::Manifest;
use crate::process::{CARGO_FLAGS, Program};
use crate::text::show;
use crate::workspace::Workspace;

/// The cargo that started us, if one did. It runs in the workspace, so that the workspace's
/// toolchain and settings apply.
pub fn cargo(root: &Path) -> Command {
    let mut command = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    command.current_dir(root).stdin(Stdio::null());
    command
}

/// Builds the named solutions of `src/bin` in one go. One that fails stops no other.
pub fn solutions(workspace: &Workspace, names: &[&str], overflow_checks: bool) -> Vec<Built> {
    // Cargo would refuse the whole command for one unknown name.
    let sources: Vec<_> = names.iter().map(|name| workspace.source(name)).collect();
    let present = names.iter().zip(&sources).filter(|(_, source)| source.is_ok());
    let present: Vec<&str> = present.map(|(name, _)| *name).collect();
    let log = build_package(Cargo { workspace, overflow_checks }, &present).map_err(Failure::from);
    let built = |(name, source): (&&str, Result<PathBuf>)| {
        source?;
        log.as_ref().map_err(Failure::clone)?.program(name)
    };
    names.iter().zip(sources).map(built).collect()
}

fn build_package(cargo: Cargo, names: &[&str]) -> Result<Log> {
    if names.is_empty() {
        return Ok(Log::default());
    }
    let root = &cargo.workspace.root;
    let manifest = Manifest::read(root)?;
    let package = manifest.as_ref().and_then(Manifest::package).with_context(|| {
        format!("{} holds no Cargo package; run `judge init`, or pass --solution", show(root))
    })?;
    let _turn = take_turn(cargo.workspace)?;
    cargo.build(cargo.command().args(["--package", package]), names)
}

/// Builds one file as a scratch package that may use the root package's library and dependencies.
pub fn file(workspace: &Workspace, source: &Path, overflow_checks: bool) -> Built {
    let cargo = Cargo { workspace, overflow_checks };
    let name = format!("judge_{}", files::nickname(source));
    let _turn = take_turn(workspace)?;
    let stamp = Stamp::new(workspace, &format!("{name}.{}", cargo.profile()));
    if let Some(executable) = stamp.current() {
        return Ok(Program::new(executable));
    }
    stamp.forget();
    let manifest = workspace.builds().join(&name).join("Cargo.toml");
    files::write(&manifest, scratch_manifest(workspace, &name, source)?.as_bytes(), true)?;
    let mut shared = ["Cargo.toml", "Cargo.lock"].map(|file| workspace.root.join(file)).to_vec();
    // With the root's lock file it gets the same versions, which are built already.
    let _ = fs::copy(&shared[1], manifest.with_extension("lock"));
    shared.retain(|file| file.exists());
    let mut command = cargo.command();
    command.arg("--manifest-path").arg(manifest).arg("--target-dir").arg(&workspace.target);
    let log = cargo.build(&mut command, &[&name])?;
    if let Some(executable) = log.executables.get(&name) {
        stamp.save(executable, [files_read(executable)?, shared].concat())?;
    }
    log.program(&name)
}

fn scratch_manifest(workspace: &Workspace, name: &str, source: &Path) -> Result<String> {
    let root = Manifest::read(&workspace.root)?;
    let edition = root.as_ref().and_then(Manifest::edition).unwrap_or("2021");
    let path =
        source.to_str().with_context(|| format!("{} is not named in UTF-8", show(source)))?;
    let mut manifest = toml! {
        package = { name = name, version = "0.0.0", edition = edition }
        bin = [{ name = name, path = path }]
        workspace = { resolver = "2" }
    };
    manifest.extend(root.iter().flat_map(Manifest::shared_tables));
    Ok(manifest.to_string())
}

#[derive(Clone, Copy)]
struct Cargo<'a> {
    workspace: &'a Workspace,
    overflow_checks: bool,
}

impl Cargo<'_> {
    fn profile(self) -> &'static str {
        if self.overflow_checks { "judge-checked" } else { "judge-wrapping" }
    }

    fn command(self) -> Command {
        let mut command = cargo(&self.workspace.root);
        command.args(["build", "--quiet", "--keep-going", "--message-format=json"]);
        command.args(["--color=never", "--profile", self.profile()]);
        let overflow_checks = format!("overflow-checks={}", self.overflow_checks);
        for setting in ["inherits='release'", "opt-level=3", &overflow_checks] {
            command.arg(format!("--config=profile.{}.{setting}", self.profile()));
        }
        command.args(CARGO_FLAGS);
        // A relative one would be taken from the root, not from where the user stands.
        if env::var_os("CARGO_TARGET_DIR").is_some() {
            command.env("CARGO_TARGET_DIR", &self.workspace.target);
        }
        command
    }

    fn build(self, command: &mut Command, names: &[&str]) -> Result<Log> {
        let ledger = Ledger::load(self.workspace);
        ledger.expose_changes()?;
        let start = SystemTime::now();
        let output = command.args(names.iter().map(|name| format!("--bin={name}"))).output();
        let log = Log::read(&output.context("cannot run cargo; is Rust installed?")?);
        // When one binary fails, cargo lists the sources of none. The ledger still notes all of `src`.
        let read = log.executables.values().flat_map(|path| files_read(path).unwrap_or_default());
        ledger.save(read.collect(), start)?;
        Ok(log)
    }
}

/// What one run of cargo made and said. Only executables that it names are ever run.
#[derive(Default)]
struct Log {
    executables: HashMap<String, PathBuf>,
    /// Errors by binary; a library's are under the empty name.
    errors: HashMap<String, String>,
    stderr: String,
}

#[derive(Deserialize)]
struct Message {
    target: Target,
    executable: Option<PathBuf>,
    message: Option<Diagnostic>,
}

#[derive(Deserialize)]
struct Target {
    name: String,
    kind: Vec<String>,
}

#[derive(Deserialize)]
struct Diagnostic {
    level: String,
    rendered: String,
}

impl Log {
    fn read(output: &std::process::Output) -> Self {
        let stderr = String::from_utf8_lossy(&output.stderr).trim().to_owned();
        let mut log = Self { stderr, ..Self::default() };
        for line in output.stdout.split(|&byte| byte == b'\n') {
            let Ok(Message { target, executable, message }) = serde_json::from_slice(line) else {
                continue;
            };
            let name = if target.kind == ["bin"] { target.name } else { String::new() };
            if let Some(executable) = executable {
                log.executables.insert(name, executable);
            } else if let Some(error) = message.filter(|m| m.level.starts_with("error")) {
                log.errors.entry(name).or_default().push_str(&error.rendered);
            }
        }
        log
    }

    fn program(&self, name: &str) -> Built {
        match (self.executables.get(name), self.errors.get(name).or(self.errors.get(""))) {
            (Some(executable), _) => Ok(Program::new(executable)),
            (None, Some(errors)) => Err(Failure::Compile(errors.clone())),
            (None, None) => Err(anyhow!("cargo failed\n{}", self.stderr).into()),
        }
    }
}
