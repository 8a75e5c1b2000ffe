//! What a bundle needs from cargo: the graph of crates, the results of build scripts, and our
//! copies of the judge's crates to link.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use judge_core::build::cargo::{GeneratedPackage, client};
use judge_core::build::{Builder, Debugging, Profile};
use judge_core::problem::site::profile::SiteProfile;
use judge_core::problem::workspace::Workspace;
use toml::{Table, toml};

use super::crates::{BuildScript, Crate, Crates};
use super::toolchain::Rustc;

/// Builds a workspace's crates in the profile of `test`, so that cargo finds them built.
pub struct CrateBuilder {
    pub builder: Builder,
    pub profile: Profile,
}

/// Builds the crates that the judge has with its own rustc, if rustup has that. The first bundle
/// then need not wait for them.
pub fn build_ahead(workspace: &Workspace, site: &SiteProfile) {
    let profile = Profile { overflow_checks: true, debugging: Debugging::Off };
    // If that rustc cannot build them, `submit` does without it.
    let _ = CrateBuilder { builder: workspace.builder(), profile }.build_ahead(site);
}

impl CrateBuilder {
    fn build_ahead(&self, site: &SiteProfile) -> Result<()> {
        let usual = Rustc::usual(&self.builder.root)?;
        if let Some(rustc) = usual.other_for(site, &self.builder.root) {
            let crates = self.crates(site, &usual)?;
            let mut wanted =
                crates[Crates::SOLUTION].dependencies.values().copied().collect::<BTreeSet<_>>();
            wanted.retain(|&id| crates[id].is_provided);
            self.links(&crates, &wanted, Some(&rustc.path))?;
        }
        Ok(())
    }

    /// The solution's dependency graph, on the compiler's platform.
    pub(super) fn crates(&self, site: &SiteProfile, rustc: &Rustc) -> Result<Crates> {
        let root = &self.builder.root;
        if !self.manifest().is_file() {
            return Ok(Crates::solution_alone(root));
        }
        let metadata = client::metadata(root, &["--filter-platform", &rustc.host])?;
        Ok(Crates::new(root, &metadata, site))
    }

    /// Builds our copies of some crates, and returns the arguments that link them.
    pub(super) fn links(
        &self,
        crates: &Crates,
        wanted: &BTreeSet<usize>,
        rustc: Option<&Path>,
    ) -> Result<Vec<String>> {
        let mut wanted = Vec::from_iter(wanted.iter().map(|&id| &crates[id]));
        // Cargo lists the versions of one crate side by side, and a name can stand for only one.
        wanted.dedup_by_key(|krate| &krate.name);
        if wanted.is_empty() {
            return Ok(Vec::new());
        }
        let has_extras = wanted.iter().any(|krate| !krate.lacked_features.is_empty());
        let manifest = if has_extras { self.judges_manifest(crates)? } else { self.manifest() };
        let selection =
            Vec::from_iter(wanted.iter().map(|krate| krate.package_flag()).chain(["--lib".into()]));
        let log = self.builder.libraries(&manifest, &selection, self.profile, rustc)?;
        let files = log.artifacts.iter().flat_map(|artifact| &artifact.filenames);
        let folders: BTreeSet<_> = files.filter_map(|file| file.parent()).collect();
        let mut arguments =
            Vec::from_iter(folders.iter().map(|folder| format!("-Ldependency={folder}")));
        for krate in wanted {
            let builds =
                log.artifacts.iter().filter(|artifact| artifact.target.src_path == krate.root);
            // A crate that a macro or a build script needs too is also built unoptimised for that.
            let artifact =
                builds.max_by_key(|artifact| artifact.profile.opt_level != "0").with_context(
                    || format!("cannot build {}\n{}", krate.package_name(), log.stderr),
                )?;
            arguments.extend(
                artifact.filenames.iter().map(|file| format!("--extern={}={file}", krate.name)),
            );
        }
        Ok(arguments)
    }

    /// Runs a crate's build script. Whether the crate itself then compiles does not matter.
    pub(super) fn build_script(&self, krate: &Crate, solution: &Path) -> Result<BuildScript> {
        let selection = [krate.package_flag(), krate.target_flag(solution)];
        let log = self.builder.libraries(&self.manifest(), &selection, self.profile, None)?;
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

    fn manifest(&self) -> PathBuf {
        self.builder.root.join("Cargo.toml")
    }

    /// Writes a package that needs the judge's crates, without the features that they lack there.
    fn judges_manifest(&self, crates: &Crates) -> Result<PathBuf> {
        let mut dependencies = Table::new();
        for (id, krate) in crates.iter().enumerate().filter(|(_, krate)| krate.is_provided) {
            let Some(package) = &krate.package else { continue };
            let (name, version) = (package.name.as_str(), format!("={}", package.version));
            let mut features = krate.features.clone();
            features.retain(|feature| !krate.lacked_features.contains(feature));
            let declaration = toml! {
                package = name
                version = version
                features = features
                default-features = false
            };
            dependencies.insert(format!("crate{id}"), declaration.into());
        }
        // Its binary is never built.
        let source = self.builder.folder.join("judges-crates.rs");
        let generated = GeneratedPackage::new(&self.builder.folder, &source)?;
        generated.write_needing(dependencies, &self.builder.root)?;
        Ok(generated.manifest)
    }
}
