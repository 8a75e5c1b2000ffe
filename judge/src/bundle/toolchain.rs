//! Finds the compiler that is most like the judge's.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use judge_core::build::tool;
use judge_core::problem::site::profile::SiteProfile;
use judge_core::problem::site::version::Version;
use judge_core::process::{CommandLine, Run};
use judge_core::util::text::show;

/// A Rust compiler, and what it says of itself.
#[derive(Clone)]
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
        let facts = ask(&path, &["-vV"], root)?;
        let fact = |key| {
            let value = facts.lines().find_map(|line| line.strip_prefix(key)).map(str::to_owned);
            value.with_context(|| format!("{} is not a Rust compiler; name a `rustc`", show(&path)))
        };
        let release = fact("release: ")?;
        Ok(Rustc { version: release.parse()?, release, host: fact("host: ")?, path })
    }

    /// The judge's compiler, if this is not it and rustup has it already.
    pub fn other_for(&self, site: &SiteProfile, root: &Path) -> Option<Self> {
        let version = site.rustc().filter(|&version| version != self.version)?;
        let rustup = Path::new("rustup");
        let list = ask(rustup, &["toolchain", "list"], root).ok()?;
        let mut names = list.lines().filter_map(|line| line.split_whitespace().next());
        let name = names.rfind(|name| name.parse().ok() == Some(version))?;
        let path = ask(rustup, &["which", "--toolchain", name, "rustc"], root).ok()?;
        Rustc::at(Path::new(path.trim()), root).ok()
    }
}

/// Prepares a run of rustc or rustup that downloads no toolchain.
pub fn prepare<'a>(command: CommandLine, root: &Path) -> Run<'a> {
    tool::prepare(command, root, tool::COMPILER_LIMITS).env("RUSTUP_AUTO_INSTALL", Some("0".into()))
}

/// What a tool prints. If it fails, its complaint is the error.
fn ask(program: &Path, arguments: &[&str], root: &Path) -> Result<String> {
    let name = show(program);
    let finished = tool::finish(prepare(CommandLine::new(program).with(arguments), root), &name)?;
    ensure!(finished.exit.succeeded(), "{name} failed:\n{}", finished.stderr);
    Ok(String::from_utf8_lossy(&finished.stdout).into_owned())
}
