//! The one build cache: for each thing built, what the compiler was told and what it read.
//!
//! It goes by content, never by dates. When in doubt it records nothing, so the next run rebuilds.
//! Cargo is always asked, since only it knows every flag that applies. Whatever it calls fresh is
//! checked against the record, and cleaned out if that differs.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::event::{BuildEvent, BuildListener, wait_for_lock};
use crate::process::{Cancel, os};
use crate::util::files::{self, digest};

/// Our own threads take turns by this, so a wait for the file is a wait for another process.
static THREADS: Mutex<()> = Mutex::new(());

/// The cache, held for one build. Builds take turns, so that a record describes its product.
pub struct BuildCache {
    folder: PathBuf,
    started: SystemTime,
    /// Ends the compilers of this build.
    pub cancel: Cancel,
    listener: BuildListener,
    _locks: (File, MutexGuard<'static, ()>),
}

/// Names one build: its product, and all that the compiler was told.
pub struct Key {
    product: PathBuf,
    hash: u64,
}

/// The digests of a product and of the files that it was made from.
#[derive(Serialize, Deserialize)]
struct Fingerprint {
    product: u64,
    sources: BTreeMap<PathBuf, u64>,
}

impl Key {
    pub(crate) fn new(product: &Path, told: impl Hash) -> Self {
        let mut hasher = DefaultHasher::new();
        (product, told).hash(&mut hasher);
        Self { product: product.to_owned(), hash: hasher.finish() }
    }
}

impl BuildCache {
    /// Waits for any other build in this folder to end.
    pub(crate) fn lock(folder: &Path, cancel: &Cancel, listener: &BuildListener) -> Result<Self> {
        let turn = THREADS.lock().unwrap_or_else(PoisonError::into_inner);
        let lock = wait_for_lock(&folder.join("lock"), cancel, listener)?;
        Ok(Self {
            folder: folder.to_owned(),
            started: SystemTime::now(),
            cancel: cancel.clone(),
            listener: Arc::clone(listener),
            _locks: (lock, turn),
        })
    }

    /// Whether the product is what this build made of the files as they are now.
    pub(crate) fn is_current(&self, key: &Key) -> bool {
        let Some(fingerprint) = read(&self.record_path(key)) else { return false };
        self.tell_read(fingerprint.sources.keys().cloned().collect());
        let is_same = |path: &Path, then: u64| digest(path).is_ok_and(|now| now == then);
        is_same(&key.product, fingerprint.product)
            && fingerprint.sources.iter().all(|(path, &then)| is_same(path, then))
    }

    /// Says that the build depends on these files. What is recorded or looked up is said anyway.
    pub(crate) fn tell_read(&self, files: Vec<PathBuf>) {
        (self.listener)(BuildEvent::Read(files));
    }

    /// The files that the product was made from, as far as is recorded.
    pub(crate) fn sources(&self, key: &Key) -> Vec<PathBuf> {
        read(&self.record_path(key))
            .into_iter()
            .flat_map(|record| record.sources.into_keys())
            .collect()
    }

    /// Records that the product was just made from these files.
    pub(crate) fn record(&self, key: &Key, sources: Vec<PathBuf>) -> Result<()> {
        self.tell_read(sources.clone());
        let path = self.record_path(key);
        match self.fingerprint(key, sources) {
            Some(fingerprint) => files::replace(&path, &serde_json::to_vec(&fingerprint)?[..]),
            None => {
                let _ = fs::remove_file(path);
                Ok(())
            }
        }
    }

    /// `None` if we cannot be sure what the compiler read.
    fn fingerprint(&self, key: &Key, paths: Vec<PathBuf>) -> Option<Fingerprint> {
        let mut sources = BTreeMap::new();
        for path in paths {
            let content = digest(&path).ok()?;
            // A file saved during the build may have been read before or after. What the build
            // itself wrote is no such file.
            if !path.starts_with(&self.folder) && self.changed_meanwhile(&path)? {
                return None;
            }
            sources.insert(path, content);
        }
        let product = digest(&key.product).ok()?;
        (!sources.is_empty()).then_some(Fingerprint { product, sources })
    }

    /// Whether a file was saved since the build began, or a folder above it was moved into place.
    fn changed_meanwhile(&self, path: &Path) -> Option<bool> {
        // Adding a file to a folder changes both of its dates, and moving it only one.
        let was_moved = |folder: &Path| {
            os::last_change(folder) > files::modified(folder).max(Some(self.started))
        };
        let is_saved = files::may_follow(os::last_change(path)?, self.started);
        Some(is_saved || path.ancestors().skip(1).any(was_moved))
    }

    fn record_path(&self, key: &Key) -> PathBuf {
        records(&self.folder).join(format!("{:016x}.json", key.hash))
    }
}

/// Every file that went into something in this cache.
pub fn known_sources(folder: &Path) -> Vec<PathBuf> {
    let records = files::entries(&records(folder)).unwrap_or_default();
    records
        .iter()
        .filter_map(|path| read(path))
        .flat_map(|record| record.sources.into_keys())
        .collect()
}

fn records(folder: &Path) -> PathBuf {
    folder.join("records")
}

fn read(record: &Path) -> Option<Fingerprint> {
    serde_json::from_slice(&fs::read(record).ok()?).ok()
}
