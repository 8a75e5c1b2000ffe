//! What a bundle needs from cargo: the graph of crates, the results of build scripts, and our
//! copies of the judge's crates to link.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::crates::{BuildScript, Crate, Crates};
use super::toolchain::Rustc;
use crate::build::cargo::client::{self, BuildLog};
use crate::problem::site::profile::SiteProfile;
use crate::process::Run;

/// Runs cargo in the workspace at `root`.
pub struct CrateBuilder<'a> {
    pub root: &'a Path,
    /// A target folder of our own, so that the user's builds stay fresh.
    pub target: PathBuf,
}

impl CrateBuilder<'_> {
    /// The solution's dependency graph, on the compiler's platform.
    pub fn crates(&self, site: &SiteProfile, rustc: &Rustc) -> Result<Crates> {
        if !self.root.join("Cargo.toml").is_file() {
            return Ok(Crates::solution_alone(self.root));
        }
        let metadata = client::metadata(self.root, &["--filter-platform", &rustc.host])?;
        Ok(Crates::new(self.root, &metadata, site))
    }

    /// Builds our copies of crates that the judge has, and returns the arguments that link them.
    pub fn links(&self, crates: &[&Crate], rustc: &Rustc) -> Result<Vec<String>> {
        if crates.is_empty() {
            return Ok(Vec::new());
        }
        let build = self.prepare(&["build".into()], crates);
        let log = BuildLog::of(build.env("RUSTC", Some(rustc.path.clone().into())))?;
        let files = log.artifacts.iter().flat_map(|artifact| &artifact.filenames);
        let folders: BTreeSet<_> = files.filter_map(|file| file.parent()).collect();
        let mut arguments =
            Vec::from_iter(folders.iter().map(|folder| format!("-Ldependency={folder}")));
        for krate in crates {
            let builds =
                log.artifacts.iter().filter(|artifact| artifact.target.src_path == krate.root);
            // A crate that a macro or a build script needs too is also built unoptimised for that.
            let artifact = builds
                .max_by_key(|artifact| artifact.profile.opt_level != "0")
                .with_context(|| {
                    let name = krate.package_name();
                    format!("cannot build {name} with rustc {}\n{}", rustc.release, log.stderr)
                })?;
            arguments.extend(
                artifact.filenames.iter().map(|file| format!("--extern={}={file}", krate.name)),
            );
        }
        Ok(arguments)
    }

    /// Runs a crate's build script. Whether the crate itself then compiles does not matter.
    pub fn build_script(&self, krate: &Crate, solution: &Path) -> Result<BuildScript> {
        let log = BuildLog::of(
            self.prepare(&["check".into(), krate.target_flag(solution).into()], &[krate]),
        )?;
        let id = krate.package.as_ref().map(|package| &package.id);
        let script = log.scripts.into_iter().find(|script| Some(&script.package_id) == id);
        let script = script.with_context(|| {
            format!("the build script of {} failed\n{}", krate.package_name(), log.stderr)
        })?;
        Ok(BuildScript {
            cfgs: script.cfgs,
            env: script.env.into_iter().collect(),
            out_dir: Some(script.out_dir.into()),
            linked: script.linked_libs.into_iter().map(String::from).collect(),
        })
    }

    fn prepare(&self, command: &[OsString], crates: &[&Crate]) -> Run<'_> {
        let mut arguments = command.to_vec();
        arguments.extend(["--release".into(), "--message-format=json-render-diagnostics".into()]);
        arguments.extend(["--target-dir".into(), self.target.clone().into()]);
        for package in crates.iter().filter_map(|krate| krate.package.as_ref()) {
            arguments.push(format!("--package={}", package.id).into());
        }
        // Bare rustc cannot link what was built under other values of these.
        client::prepare(self.root, arguments)
            .env("CARGO_PROFILE_RELEASE_LTO", Some("false".into()))
            .env("CARGO_PROFILE_RELEASE_PANIC", Some("unwind".into()))
    }
}
