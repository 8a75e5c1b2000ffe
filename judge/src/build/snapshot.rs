//! The content of some source files at the time of a build.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use crate::files::digest;

/// Each file and its digest, or `None` if we cannot be sure what the compiler read. Names are
/// relative to a base where they can be.
#[derive(Default, Serialize, Deserialize)]
pub struct Snapshot(BTreeMap<PathBuf, Option<u64>>);

impl Snapshot {
    /// A file saved since the build's `start` may have been read before or after.
    pub fn take(base: &Path, files: impl IntoIterator<Item = PathBuf>, start: SystemTime) -> Self {
        let names = files.into_iter().map(|file| file.strip_prefix(base).unwrap_or(&file).into());
        let mut digests: BTreeMap<PathBuf, _> = names.map(|name| (name, None)).collect();
        digests.retain(|name, found| {
            let file = base.join(name);
            *found = digest(&file).ok().filter(|_| modified(&file) <= Some(start));
            name.to_str().is_some() && !file.is_dir()
        });
        Self(digests)
    }

    pub fn changed(&self, base: &Path) -> impl Iterator<Item = PathBuf> {
        let files = self.0.iter().map(|(name, then)| (base.join(name), *then));
        files
            .filter(|(file, then)| then.is_none() || digest(file).ok() != *then)
            .map(|(file, _)| file)
    }

    pub fn into_files(self) -> impl Iterator<Item = PathBuf> {
        self.0.into_keys()
    }
}

pub fn modified(path: &Path) -> Option<SystemTime> {
    path.metadata().ok()?.modified().ok()
}
