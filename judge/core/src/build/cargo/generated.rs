//! Writes the packages through which we build a source that is no binary of the user's package.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use cargo_metadata::{Dependency, DependencyKind, Package};
use toml::{Table, Value, toml};

use super::client::is_library;
use super::package::RootPackage;
use crate::util::decode::read_text;
use crate::util::files;
use crate::util::text::show;

/// A package of ours, whose one binary is a source that lies elsewhere.
pub struct GeneratedPackage<'a> {
    pub manifest: PathBuf,
    pub binary: String,
    source: &'a str,
}

impl<'a> GeneratedPackage<'a> {
    /// The package for a source, in a folder of its own below `builds`. Nothing is written yet.
    pub fn new(builds: &Path, source: &'a Path) -> Result<Self> {
        let binary = format!("judge_{}", files::cache_key(source));
        let manifest = builds.join(&binary).join("Cargo.toml");
        let source =
            source.to_str().with_context(|| format!("{} is not named in UTF-8", show(source)))?;
        Ok(Self { manifest, binary, source })
    }

    /// Sets it up so that the source builds as it would in `src/bin`: with the same edition,
    /// library, dependencies, features and profiles. The package is named as its binary is.
    pub(crate) fn write_like(&self, root: Option<&RootPackage>) -> Result<()> {
        let name = self.binary.as_str();
        let edition = root.map_or("2021", |root| root.package.edition.as_str());
        let mut table = toml! {
            package = { name = name, version = "0.0.0", edition = edition }
            workspace = { resolver = "2" }
        };
        if let Some(root) = root {
            add_dependencies(&mut table, &root.package)?;
            table.insert("features".into(), Value::try_from(&root.package.features)?);
            add_workspace_tables(&mut table, &root.cargo_root)?;
        }
        self.write(table, root.map(|root| root.cargo_root.as_path()))
    }

    /// Sets it up with just these dependencies, at the versions that the workspace in `root` has.
    pub fn write_needing(&self, dependencies: Table, root: &Path) -> Result<()> {
        let name = self.binary.as_str();
        let table = toml! {
            package = { name = name, version = "0.0.0", edition = "2021" }
            workspace = { resolver = "2" }
            dependencies = dependencies
        };
        self.write(table, Some(root))
    }

    /// Sets it up as somebody else's package in `folder` is, and returns that package's name.
    ///
    /// Cargo refuses to build a package where it lies if that is inside the user's workspace, and
    /// would write a lock file beside it.
    pub(crate) fn write_copy_of(&self, folder: &Path) -> Result<String> {
        let original = folder.join("Cargo.toml");
        let mut table = read_manifest(&original)?;
        let name = table.get("package").and_then(|package| package.get("name")?.as_str());
        let name =
            name.with_context(|| format!("{} names no package", show(&original)))?.to_owned();

        for other_targets in ["example", "test", "bench"] {
            table.remove(other_targets);
        }
        table.insert("workspace".into(), Table::new().into());
        table_at(&mut table, &["package"]).remove("default-run");
        // Cargo finds these two by looking beside the manifest.
        for (section, key, usual) in
            [("lib", "path", "src/lib.rs"), ("package", "build", "build.rs")]
        {
            if folder.join(usual).is_file()
                && let Value::Table(keys) = table.entry(section).or_insert(Table::new().into())
            {
                keys.entry(key).or_insert(usual.into());
            }
        }
        anchor_paths(&mut table, folder);
        self.write(table, Some(folder))?;
        Ok(name)
    }

    /// Writes a manifest with our binary in it, and the lock file of the folder `locked_like`.
    fn write(&self, mut table: Table, locked_like: Option<&Path>) -> Result<()> {
        let (name, path) = (self.binary.as_str(), self.source);
        table.extend(toml! { bin = [{ name = name, path = path }] });
        files::replace(&self.manifest, table.to_string().as_bytes())?;
        // With the same lock file it gets the same versions, which may be built already.
        if let Some(folder) = locked_like
            && let Ok(lock) = fs::read(folder.join("Cargo.lock"))
        {
            files::replace(&self.manifest.with_extension("lock"), &lock[..])?;
        }
        Ok(())
    }
}

fn read_manifest(path: &Path) -> Result<Table> {
    read_text(path)?.parse().with_context(|| show(path))
}

/// Makes absolute the paths of the library, the build script and the dependencies.
fn anchor_paths(table: &mut Table, folder: &Path) {
    for (key, value) in table.iter_mut() {
        match value {
            Value::Table(inner) => anchor_paths(inner, folder),
            Value::String(path) if key == "path" || key == "build" => {
                *path = folder.join(&path).to_string_lossy().into_owned();
            }
            _ => {}
        }
    }
}

fn add_dependencies(manifest: &mut Table, package: &Package) -> Result<()> {
    for dependency in &package.dependencies {
        let platform = dependency.target.as_ref().map(ToString::to_string);
        // A feature may name a build dependency, so those stay, though nothing builds them.
        let kind = match dependency.kind {
            DependencyKind::Normal => "dependencies",
            DependencyKind::Build => "build-dependencies",
            _ => continue,
        };
        let table = match &platform {
            Some(platform) => table_at(manifest, &["target", platform, kind]),
            None => table_at(manifest, &[kind]),
        };
        let name = dependency.rename.as_ref().unwrap_or(&dependency.name);
        table.insert(name.clone(), declaration(dependency)?.into());
    }
    if package.targets.iter().any(is_library) {
        let folder = package.manifest_path.with_file_name("").into_string();
        table_at(manifest, &["dependencies", &package.name]).insert("path".into(), folder.into());
    }
    Ok(())
}

/// A dependency as a manifest would declare it.
fn declaration(dependency: &Dependency) -> Result<Table> {
    let mut table = Table::new();
    table.insert("package".into(), dependency.name.clone().into());
    table.insert("features".into(), Value::try_from(&dependency.features)?);
    table.insert("default-features".into(), dependency.uses_default_features.into());
    table.insert("optional".into(), dependency.optional.into());
    let git = dependency.source.as_ref().and_then(|source| source.repr.strip_prefix("git+"));
    if let Some(path) = &dependency.path {
        table.insert("path".into(), path.as_str().into());
    } else if let Some(address) = git {
        // Such as `URL?branch=main`.
        let (url, query) = address.split_once('?').unwrap_or((address, ""));
        table.insert("git".into(), url.into());
        if let Some((key, value)) = query.split_once('=') {
            table.insert(key.into(), value.replace("%2F", "/").into());
        }
    } else {
        table.insert("version".into(), dependency.req.to_string().into());
        if let Some(url) = &dependency.registry {
            table.insert("registry-index".into(), url.as_str().into());
        }
    }
    Ok(table)
}

/// Copies `[profile]` and `[patch]`, of which `cargo metadata` says nothing.
fn add_workspace_tables(manifest: &mut Table, cargo_root: &Path) -> Result<()> {
    let mut root = read_manifest(&cargo_root.join("Cargo.toml"))?;
    manifest.extend(root.remove_entry("profile"));
    if let Some(Value::Table(mut patches)) = root.remove("patch") {
        anchor_paths(&mut patches, cargo_root);
        manifest.insert("patch".into(), patches.into());
    }
    Ok(())
}

/// The table under these keys, made if need be.
fn table_at<'a>(mut table: &'a mut Table, keys: &[&str]) -> &'a mut Table {
    for &key in keys {
        let entry = table.entry(key).or_insert_with(|| Table::new().into());
        table = entry.as_table_mut().expect("we put only tables here");
    }
    table
}
