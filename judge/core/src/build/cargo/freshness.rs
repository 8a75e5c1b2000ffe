//! Checks by content what cargo calls fresh.
//!
//! # Theory of operation
//!
//! Cargo goes by dates, and follows a link only once. It misses an older file moved over a newer
//! one, a link pointed elsewhere, and a namesake from another workspace that shares its folder.
//!
//! So we record a digest of each file that rustc read, and hold what cargo reuses against that.
//! Nothing lists what a build script read, so a build script of the user's is never fresh.

use std::cell::LazyCell;
use std::cmp::Reverse;
use std::env;
use std::ffi::OsString;
use std::ops::Deref;
use std::path::{Path, PathBuf};

use anyhow::Result;
use cargo_metadata::{Artifact, Target};

use super::client::BuildLog;
use crate::build::cache::{BuildCache, Key};
use crate::build::dep_info::{DepInfo, is_dep_info};
use crate::build::program::Profile;
use crate::build::tool;
use crate::util::files;

/// Cargo does not notice when one of these programs is another.
const WRAPPERS: [&str; 3] = ["RUSTC", "RUSTC_WRAPPER", "RUSTC_WORKSPACE_WRAPPER"];

/// The check of one build.
pub struct Freshness<'a> {
    pub cache: &'a BuildCache,
    pub root: &'a Path,
    pub target: &'a Path,
    pub profile: Profile,
    pub binary_flags: &'a [OsString],
}

impl Freshness<'_> {
    /// Records what cargo has just compiled. If anything that it reused is out of date, returns
    /// the ids of all the user's packages in the build, since the rest may depend on it.
    pub fn stale_packages(&self, log: &BuildLog) -> Result<Vec<String>> {
        let dep_infos = LazyCell::new(|| self.dep_infos());
        let mut packages = Vec::new();
        let mut is_stale = false;
        for artifact in log.artifacts.iter().filter(|artifact| is_local(artifact)) {
            let Some(product) = artifact.filenames.first() else { continue };
            let source = &artifact.target.src_path;
            let flags = if artifact.target.is_bin() { self.binary_flags } else { &[] };
            let told = (self.root, source, self.profile, flags, WRAPPERS.map(env::var_os));
            let key = Key::new(product.as_ref(), told);
            if artifact.fresh {
                is_stale |= artifact.target.is_custom_build()
                    || !self.cache.is_current(&key)
                    || self
                        .cache
                        .sources(&key)
                        .iter()
                        .any(|file| file != source && has_rival(file));
            } else {
                self.cache.record(&key, files_read(artifact, &dep_infos).unwrap_or_default())?;
            }
            packages.push(artifact.package_id.repr.clone());
        }
        self.tell_unrecorded(log, &dep_infos);
        packages.sort();
        packages.dedup();
        Ok(if is_stale { packages } else { Vec::new() })
    }

    /// Tells of what was read and is in no record: manifests, what build scripts read, and what
    /// failed.
    fn tell_unrecorded(&self, log: &BuildLog, dep_infos: &impl Deref<Target = Vec<PathBuf>>) {
        let local = log.artifacts.iter().filter(|artifact| is_local(artifact));
        let mut files: Vec<PathBuf> =
            local.map(|artifact| artifact.manifest_path.clone().into()).collect();
        for list in log.artifacts.iter().filter_map(cargos_dep_info) {
            files.extend(DepInfo::read(&list).map(|list| list.files).unwrap_or_default());
        }
        for target in log.failed_targets() {
            files.extend(dep_infos.iter().filter_map(|path| listed_for(target, path)).flatten());
        }
        // rustc lists nothing after a syntax error. It runs in the root of the Cargo workspace,
        // which may lie above ours.
        for name in log.files_in_errors() {
            let mut places = self.root.ancestors().map(|folder| folder.join(name));
            files.push(places.find(|file| file.exists()).unwrap_or(self.root.join(name)));
        }
        self.cache.tell_read(files);
    }

    /// Every dep-info file, the newest first. Cargo's messages do not say where rustc leaves them.
    fn dep_infos(&self) -> Vec<PathBuf> {
        let mut found = Vec::new();
        let _ = files::walk(self.target, &mut |path| {
            if is_dep_info(&path) {
                found.push(self.target.join(path));
            }
            Ok(())
        });
        found.sort_by_cached_key(|path| Reverse(files::modified(path)));
        found
    }
}

/// Whether a module has a second file, as `m.rs` has in `m/mod.rs`. rustc would refuse that.
fn has_rival(file: &Path) -> bool {
    match file.parent() {
        Some(folder) if file.ends_with("mod.rs") => folder.with_extension("rs").exists(),
        _ => file.with_extension("").join("mod.rs").exists(),
    }
}

/// Whether it is built from the user's own files. A crate from a registry or from git never changes.
fn is_local(artifact: &Artifact) -> bool {
    artifact.package_id.repr.contains("path+file:")
}

/// What went into an artifact that was just compiled, or `None` if that cannot be found out.
fn files_read(artifact: &Artifact, dep_infos: &[PathBuf]) -> Option<Vec<PathBuf>> {
    let cargos = cargos_dep_info(artifact);
    let mut rustcs = dep_infos.iter().filter(|path| Some(*path) != cargos.as_ref());
    let mut files = rustcs.find_map(|path| listed_for(&artifact.target, path))?;
    files.extend(WRAPPERS.iter().filter_map(|name| tool::locate(&env::var_os(name)?)));
    Some(files)
}

/// Cargo writes a list of its own, beside an executable. It names the targets of links, not the links.
fn cargos_dep_info(artifact: &Artifact) -> Option<PathBuf> {
    Some(artifact.executable.as_ref()?.as_std_path().with_extension("d"))
}

/// The files in a dep-info, if it is this target's.
fn listed_for(target: &Target, dep_info: &Path) -> Option<Vec<PathBuf>> {
    let name = dep_info.file_stem()?.to_str()?.split('-').next()?;
    if name != target.name.replace('-', "_") {
        return None;
    }
    let files = DepInfo::read(dep_info).ok()?.files;
    // The first file is the main source, which shows where rustc ran.
    let first = files.first()?;
    let source = target.src_path.as_std_path();
    let base = source.ancestors().find(|folder| folder.join(first) == source)?;
    Some(files.iter().map(|file| base.join(file)).collect())
}
