//! The workspace's own Cargo package, as cargo describes it.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use cargo_metadata::{Dependency, Package};
use serde::{Deserialize, Serialize};

use super::client::{self, BuildLog};
use crate::build::cache::{BuildCache, Key};
use crate::util::files;

/// The package whose manifest is at the root of the workspace.
#[derive(Serialize, Deserialize)]
pub struct RootPackage {
    pub package: Package,
    /// The root of the Cargo workspace, which may be an outer one.
    pub cargo_root: PathBuf,
}

impl RootPackage {
    /// Asks cargo. `None` if the manifest in `root` is only a Cargo workspace's, or has no target yet.
    pub(crate) fn ask(root: &Path) -> Result<Option<Self>> {
        let metadata = match client::metadata(root, &["--no-deps"]) {
            Err(error) if error.to_string().contains("no targets specified") => return Ok(None),
            metadata => metadata?,
        };
        let is_root = |package: &Package| {
            package
                .manifest_path
                .parent()
                .is_some_and(|folder| files::is_same(folder.as_ref(), root))
        };
        let package = metadata.packages.into_iter().find(is_root);
        Ok(package.map(|package| Self { package, cargo_root: metadata.workspace_root.into() }))
    }

    /// The same, but from the cache in `folder` unless a manifest or the name of a source has
    /// changed.
    pub(in crate::build) fn cached(
        root: &Path,
        folder: &Path,
        cache: &BuildCache,
    ) -> Result<Option<Self>> {
        let manifests = root.ancestors().map(|folder| folder.join("Cargo.toml"));
        let manifests: Vec<_> = manifests.filter(|manifest| manifest.exists()).collect();
        // Cargo finds targets by the names of the files.
        let mut names = Vec::new();
        let _ = files::walk(&root.join("src"), &mut |name| {
            names.push(name);
            Ok(())
        });
        let answer = folder.join("package.json");
        let key = Key::new(&answer, (&manifests, names));
        if cache.is_current(&key)
            && let Ok(package) = serde_json::from_slice(&fs::read(&answer)?)
        {
            return Ok(package);
        }
        let package = Self::ask(root)?;
        files::replace(&answer, &serde_json::to_vec(&package)?[..])?;
        cache.record(&key, manifests)?;
        Ok(package)
    }

    /// The main source file of a binary.
    pub(crate) fn binary(&self, name: &str) -> Option<PathBuf> {
        let mut binaries = self.package.targets.iter().filter(|target| target.is_bin());
        binaries.find(|binary| binary.name == name).map(|binary| binary.src_path.clone().into())
    }

    /// The same package, without those of its own libraries that a build failed to make. Also
    /// returns the names by which a source would use them.
    pub(in crate::build) fn without_unbuilt(&self, log: &BuildLog) -> (Self, Vec<String>) {
        let mut package = self.package.clone();
        let mut names = Vec::from_iter(log.broken_libraries().into_iter().map(String::from));
        let is_unbuilt = |dependency: &mut Dependency| {
            dependency.path.as_ref().is_some_and(|folder| !log.has_library(folder.as_ref()))
        };
        for dependency in package.dependencies.extract_if(.., is_unbuilt) {
            names.push(dependency.rename.unwrap_or(dependency.name).replace('-', "_"));
        }
        if !log.has_library(package.manifest_path.with_file_name("").as_ref()) {
            let libraries = package.targets.extract_if(.., |target| client::is_library(target));
            names.extend(libraries.map(|library| library.name));
        }
        (Self { package, cargo_root: self.cargo_root.clone() }, names)
    }

    /// The folders of its path dependencies.
    pub fn libraries(&self) -> impl Iterator<Item = PathBuf> {
        self.package
            .dependencies
            .iter()
            .filter_map(|dependency| dependency.path.clone())
            .map(Into::into)
    }
}
