//! Builds binaries with cargo: optimised, and in a target folder of our own.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::client::{self, BuildLog};
use super::freshness::Freshness;
use super::old_rustc;
use crate::build::cache::BuildCache;
use crate::build::program::{Debugging, Profile};
use crate::process::{Cancel, Run};

/// Cargo, set up for one package and one profile.
pub struct Cargo<'a> {
    /// Cargo runs here, so that the workspace's toolchain and settings apply.
    pub root: &'a Path,
    pub manifest: &'a Path,
    /// Nobody else builds here, so nothing changes while we hold the cache.
    pub target: PathBuf,
    pub profile: Profile,
    /// Flags for rustc, if just one binary is to be built.
    pub binary_flags: Vec<OsString>,
    pub cancel: &'a Cancel,
}

impl Cargo<'_> {
    /// Builds these binaries of a package from the files as they are now.
    ///
    /// Cargo is always asked, since only it knows all the flags and settings that apply. But it
    /// goes by dates, so what it calls fresh is checked by content, and cleaned out if it is not.
    pub(crate) fn build(
        &self,
        cache: &BuildCache,
        package: &str,
        binaries: &[&str],
    ) -> Result<BuildLog> {
        if binaries.is_empty() {
            return Ok(BuildLog::default());
        }
        let freshness = Freshness {
            cache,
            root: self.root,
            target: &self.target,
            profile: self.profile,
            binary_flags: &self.binary_flags,
        };
        let log = BuildLog::of(self.prepare_build(package, binaries))?;
        let stale = freshness.stale_packages(&log)?;
        if stale.is_empty() {
            return Ok(log);
        }
        let mut clean = vec!["clean".to_owned()];
        clean.extend(stale.iter().map(|package| format!("--package={package}")));
        client::run(self.prepare(&clean, &[]))?;
        let log = BuildLog::of(self.prepare_build(package, binaries))?;
        let stale = freshness.stale_packages(&log)?;
        ensure!(stale.is_empty(), "cargo will not rebuild {}; run `cargo clean`", stale.join(", "));
        Ok(log)
    }

    /// Cargo cannot build dependencies alone, so this builds the test that every workspace has.
    pub(crate) fn build_dependencies(&self) -> Result<()> {
        client::run(self.prepare(&["build".into(), "--test=cases".into()], &[])).map(drop)
    }

    /// Builds the packages that these arguments select, so that bare rustc can link them.
    pub(crate) fn build_libraries(
        &self,
        selection: &[String],
        rustc: Option<&Path>,
    ) -> Result<BuildLog> {
        let build = ["build", "--ignore-rust-version", "--message-format=json-render-diagnostics"];
        let cargo = self
            .prepare(&[&build.map(String::from), selection].concat(), &[])
            // It cannot link what was built under other values of these.
            .env("CARGO_PROFILE_RELEASE_LTO", Some("false".into()))
            .env("CARGO_PROFILE_RELEASE_PANIC", Some("unwind".into()));
        BuildLog::of(match rustc {
            Some(rustc) => old_rustc::driving(cargo, rustc)?,
            None => cargo,
        })
    }

    /// `cargo rustc` gives flags to the binary alone, so its libraries serve every kind of build.
    fn prepare_build(&self, package: &str, binaries: &[&str]) -> Run<'_> {
        let verb = if self.binary_flags.is_empty() { "build" } else { "rustc" };
        let mut build = vec![verb.into(), "--keep-going".into(), "--message-format=json".into()];
        build.push(format!("--package={package}"));
        build.extend(binaries.iter().map(|binary| format!("--bin={binary}")));
        self.prepare(&build, &self.binary_flags)
    }

    fn prepare(&self, command: &[String], for_rustc: &[OsString]) -> Run<'_> {
        let mut arguments: Vec<OsString> = command.iter().map(Into::into).collect();
        arguments.extend(["--manifest-path".into(), self.manifest.into()]);
        arguments.extend(["--target-dir".into(), self.target.clone().into()]);
        arguments.extend(profile_arguments(self.profile).into_iter().map(Into::into));
        if !for_rustc.is_empty() {
            arguments.push("--".into());
            arguments.extend_from_slice(for_rustc);
        }
        // Relative if it can be, since braces in this path would be read as a template.
        let build_dir = self.target.strip_prefix(self.root).unwrap_or(&self.target);
        client::prepare(self.root, arguments)
            .cancelled_by(self.cancel)
            .env("CARGO_BUILD_BUILD_DIR", Some(build_dir.into()))
            // It outranks any profile. A build that is timed must never be incremental.
            .env("CARGO_INCREMENTAL", Some("0".into()))
    }
}

/// Defines and picks a profile that takes the rest from the user's `release`.
fn profile_arguments(profile: Profile) -> Vec<String> {
    let name = match profile {
        Profile { debugging: Debugging::Full, .. } => "judge-debug",
        Profile { overflow_checks: true, .. } => "judge-checked",
        Profile { overflow_checks: false, .. } => "judge-wrapping",
    };
    let debugging: &[&str] = match profile.debugging {
        Debugging::Off => &[],
        // Dependencies are built already, so they are left as they are.
        Debugging::Lines => &[
            "debug='line-tables-only'",
            "strip=false",
            "package.'*'.debug=false",
            "package.'*'.strip='debuginfo'",
        ],
        Debugging::Full => &["debug=true", "strip=false", "debug-assertions=true"],
    };
    let overflow_checks = format!("overflow-checks={}", profile.overflow_checks);
    let settings = [&["inherits='release'", "opt-level=3", &overflow_checks], debugging].concat();
    let settings = settings.iter().map(|setting| format!("--config=profile.{name}.{setting}"));
    settings.chain([format!("--profile={name}")]).collect()
}
