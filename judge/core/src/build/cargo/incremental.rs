//! Keeps rustc's incremental caches, for the few solutions that were edited last.

use std::cmp::Reverse;
use std::env::consts::EXE_EXTENSION;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::{env, fs};

use super::package::RootPackage;
use crate::util::files;

/// A cache takes about ten times the room of its executable.
const KEPT: usize = 3;

/// A folder with a cache for each of those binaries.
pub struct IncrementalCaches<'a> {
    pub folder: PathBuf,
    /// Where cargo builds.
    pub target: &'a Path,
}

impl IncrementalCaches<'_> {
    /// The cache for a binary, if it is to have one. Those that are no longer due are removed.
    pub(crate) fn claim(&self, package: &RootPackage, binary: &str) -> Option<PathBuf> {
        if env::var_os("CARGO_INCREMENTAL").is_some_and(|value| value == "0") {
            return None;
        }
        let due = last_edited(package);
        for cache in files::entries(&self.folder).ok()? {
            let owner = cache.file_name().and_then(OsStr::to_str).unwrap_or_default();
            if !due.contains(&owner) {
                self.remove_executables(owner);
                let _ = fs::remove_dir_all(&cache);
            }
        }
        due.contains(&binary).then(|| self.folder.join(binary))
    }

    /// Cargo would keep the incremental build beside the full one for ever. It names both
    /// `CRATE-HASH`, and builds again one that is missing.
    fn remove_executables(&self, binary: &str) {
        let name = binary.replace('-', "_");
        let _ = files::walk(self.target, &mut |path| {
            let stem = path.file_stem().and_then(OsStr::to_str).unwrap_or_default();
            let is_its = stem.split_once('-').is_some_and(|(krate, _)| krate == name);
            if is_its && path.extension().unwrap_or_default() == EXE_EXTENSION {
                let _ = fs::remove_file(self.target.join(path));
            }
            Ok(())
        });
    }
}

fn last_edited(package: &RootPackage) -> Vec<&str> {
    let mut binaries: Vec<_> = package.package.targets.iter().filter(|it| it.is_bin()).collect();
    binaries.sort_by_cached_key(|binary| Reverse(files::modified(binary.src_path.as_ref())));
    binaries.into_iter().take(KEPT).map(|binary| binary.name.as_str()).collect()
}
