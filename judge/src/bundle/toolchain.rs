//! Finds the compiler that is most like the judge's, and runs Rust's tools.

use std::env;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use anyhow::{Context, Result, ensure};

use crate::problem::site::version::Version;
use crate::process::interrupt;
use crate::util::text::show;

#[derive(Clone, PartialEq)]
pub struct Rustc {
    pub path: PathBuf,
    /// In full, such as `1.59.0`.
    pub release: String,
    pub version: Version,
    pub host: String,
}

impl Rustc {
    /// The compiler that cargo would use in `root`.
    pub fn usual(root: &Path) -> Result<Self> {
        Rustc::at(&env::var_os("RUSTC").map_or("rustc".into(), PathBuf::from), root)
    }

    pub fn at(path: &Path, root: &Path) -> Result<Self> {
        // A bare name is looked up on PATH; any other must still hold once we change folder.
        let path = if path.components().count() > 1 {
            std::path::absolute(path)?
        } else {
            path.to_owned()
        };
        let facts = stdout(tool(&path, root).arg("-vV"))?;
        let fact = |key| {
            let value = facts.lines().find_map(|line| line.strip_prefix(key)).map(str::to_owned);
            value.with_context(|| format!("{} is not a Rust compiler; name a `rustc`", show(&path)))
        };
        let (release, host) = (fact("release: ")?, fact("host: ")?);
        Ok(Rustc { version: release.parse()?, release, host, path })
    }

    /// This version if rustup has it already, or else the usual one.
    pub fn nearest(version: Option<Version>, root: &Path) -> Result<Self> {
        version
            .and_then(|version| Rustc::installed(version, root))
            .map_or_else(|| Rustc::usual(root), Ok)
    }

    fn installed(version: Version, root: &Path) -> Option<Self> {
        let list = stdout(tool("rustup", root).args(["toolchain", "list"])).ok()?;
        let mut names = list.lines().filter_map(|line| line.split_whitespace().next());
        let name = names.rfind(|name| name.parse().ok() == Some(version))?;
        let path =
            stdout(tool("rustup", root).args(["which", "--toolchain", name, "rustc"])).ok()?;
        Rustc::at(Path::new(path.trim()), root).ok()
    }
}

pub fn cargo(root: &Path) -> Command {
    tool(env::var_os("CARGO").unwrap_or("cargo".into()), root)
}

/// Tools run in the workspace, so that its `rust-toolchain.toml` and cargo settings apply.
pub fn tool(program: impl AsRef<OsStr>, root: &Path) -> Command {
    let mut command = Command::new(program);
    command.current_dir(root).env("RUSTUP_AUTO_INSTALL", "0").stdin(Stdio::null());
    command
}

pub fn output(command: &mut Command) -> Result<Output> {
    let output =
        command.output().with_context(|| format!("cannot run {}", command.get_program().display()));
    // A tool that Ctrl-C stopped has said nothing about the solution.
    interrupt::check()?;
    output
}

/// What a command prints; if it fails, its complaint is the error.
pub fn stdout(command: &mut Command) -> Result<String> {
    let output = output(command)?;
    let complaint = String::from_utf8_lossy(&output.stderr);
    ensure!(
        output.status.success(),
        "{} failed:\n{}",
        command.get_program().display(),
        complaint.trim_end()
    );
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}
