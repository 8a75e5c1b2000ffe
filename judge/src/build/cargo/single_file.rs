//! Makes a package of one file, so that it builds as it would in `src/bin`: with the same edition,
//! library, dependencies, features and profiles.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use cargo_metadata::{Dependency, DependencyKind, Package};
use toml::{Table, Value, toml};

use super::package::RootPackage;
use crate::util::files;
use crate::util::normalize::read_text;
use crate::util::text::show;

pub fn write(manifest: &Path, name: &str, source: &Path, like: Option<&RootPackage>) -> Result<()> {
    let path =
        source.to_str().with_context(|| format!("{} is not named in UTF-8", show(source)))?;
    let edition = like.map_or("2021", |root| root.package.edition.as_str());
    let mut table = toml! {
        package = { name = name, version = "0.0.0", edition = edition }
        bin = [{ name = name, path = path }]
        workspace = { resolver = "2" }
    };
    if let Some(root) = like {
        add_dependencies(&mut table, &root.package)?;
        table.insert("features".into(), Value::try_from(&root.package.features)?);
        add_workspace_tables(&mut table, &root.cargo_root)?;
    }
    files::write(manifest, table.to_string().as_bytes(), true)?;
    // With the same lock file it gets the same versions, which are built already.
    if let Some(lock) = like.and_then(|root| fs::read(root.cargo_root.join("Cargo.lock")).ok()) {
        files::write(&manifest.with_extension("lock"), &lock[..], true)?;
    }
    Ok(())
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
    if package.targets.iter().any(|target| target.is_lib() || target.is_rlib()) {
        let folder = package.manifest_path.with_file_name("").into_string();
        table_at(manifest, &["dependencies", &package.name]).insert("path".into(), folder.into());
    }
    Ok(())
}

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
        table.extend(
            query
                .split_once('=')
                .map(|(key, value)| (key.into(), value.replace("%2F", "/").into())),
        );
    } else {
        table.insert("version".into(), dependency.req.to_string().into());
        table.extend(dependency.registry.clone().map(|url| ("registry-index".into(), url.into())));
    }
    Ok(table)
}

/// Copies `[profile]` and `[patch]`, of which `cargo metadata` says nothing.
fn add_workspace_tables(manifest: &mut Table, cargo_root: &Path) -> Result<()> {
    let path = cargo_root.join("Cargo.toml");
    let mut root: Table = read_text(&path)?.parse().with_context(|| show(&path))?;
    manifest.extend(root.remove_entry("profile"));
    let Some(Value::Table(mut patches)) = root.remove("patch") else { return Ok(()) };
    for (_, crates) in patches.iter_mut() {
        for (_, patch) in crates.as_table_mut().into_iter().flatten() {
            if let Some(Value::String(path)) = patch.get_mut("path") {
                *path = cargo_root.join(&path).to_string_lossy().into_owned();
            }
        }
    }
    manifest.insert("patch".into(), patches.into());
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
