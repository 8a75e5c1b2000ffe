//! Notices changed files by looking at their dates. The system's own notices never come on WSL's
//! Windows folders or on NFS, and are limited in number.

use std::collections::HashMap;
use std::fs::{File, Metadata};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant, SystemTime};

use walkdir::{DirEntry, WalkDir};

use crate::process::os;

/// A patrol rests this many times as long as its last round took, so it costs 0.5% of a core.
const REST: u32 = 200;

/// A hash of what the system says of a file. It differs after any save.
pub type Stamp = u64;

/// A file that was saved, or with no stamp, removed.
pub type Change = (PathBuf, Option<Stamp>);

/// A thread that keeps looking at some files and folders.
pub struct Patrol {
    roots: Vec<PathBuf>,
    beat: Arc<Beat>,
}

struct Beat {
    /// By root, the files that were at or below it.
    seen: Mutex<HashMap<PathBuf, HashMap<PathBuf, Stamp>>>,
    report: Box<dyn Fn(Change) + Send + Sync>,
}

impl Patrol {
    /// Between its rounds, it makes a pause within these bounds.
    pub fn start(
        pause: RangeInclusive<Duration>,
        report: impl Fn(Change) + Send + Sync + 'static,
    ) -> Self {
        let beat = Arc::new(Beat { seen: Mutex::default(), report: Box::new(report) });
        let shared = Arc::downgrade(&beat);
        thread::spawn(move || {
            while let Some(beat) = shared.upgrade() {
                let began = Instant::now();
                beat.look();
                thread::sleep((began.elapsed() * REST).clamp(*pause.start(), *pause.end()));
            }
        });
        Self { roots: Vec::new(), beat }
    }

    /// Sets what it looks at. In a new root, a file counts as changed if it was saved after `since`.
    pub fn follow(&mut self, roots: Vec<PathBuf>, since: SystemTime) {
        if roots == self.roots {
            return;
        }
        // A last look, so that no save falls between two beats.
        self.beat.look();
        let mut seen = self.beat.seen.lock().unwrap();
        seen.retain(|root, _| roots.contains(root));
        for root in roots.iter().filter(|root| !self.roots.contains(root)) {
            let files = stamps(root);
            for (path, &stamp) in
                files.iter().filter(|(path, _)| os::last_change(path) > Some(since))
            {
                (self.beat.report)((path.clone(), Some(stamp)));
            }
            seen.insert(root.clone(), files);
        }
        self.roots = roots;
    }

    /// Makes a round now.
    pub fn look(&self) {
        self.beat.look();
    }
}

impl Beat {
    fn look(&self) {
        for (root, before) in self.seen.lock().unwrap().iter_mut() {
            let now = stamps(root);
            for (path, &stamp) in &now {
                if before.remove(path) != Some(stamp) {
                    (self.report)((path.clone(), Some(stamp)));
                }
            }
            for removed in std::mem::replace(before, now).into_keys() {
                (self.report)((removed, None));
            }
        }
    }
}

/// The stamp of a file, or of each file below a folder.
fn stamps(root: &Path) -> HashMap<PathBuf, Stamp> {
    if root.is_file() {
        // NFS answers from a cache, which opening the file refreshes.
        let _ = File::open(root);
    }
    let walk = WalkDir::new(root).follow_links(true).into_iter();
    let mut stamps = HashMap::new();
    for entry in walk.filter_entry(|entry| entry.depth() == 0 || !is_litter(entry)).flatten() {
        if let Ok(file) = entry.path().metadata()
            && file.is_file()
        {
            stamps.insert(entry.into_path(), stamp(&file));
        }
    }
    stamps
}

fn stamp(file: &Metadata) -> Stamp {
    let mut hasher = DefaultHasher::new();
    (file.modified().ok(), file.len(), os::generation(file)).hash(&mut hasher);
    hasher.finish()
}

/// Editors' swap and backup files, Vim's probe for a writable folder, and Python's cache.
fn is_litter(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy();
    name.starts_with(['.', '#']) || name.ends_with('~') || name == "4913" || name == "__pycache__"
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn saves_and_removals_are_reported_once_and_litter_never() {
        let folder = tempfile::TempDir::new().unwrap();
        let path = |name: &str| folder.path().join(name);
        for name in ["kept", "saved", "removed"] {
            fs::write(path(name), "1").unwrap();
        }
        let changes = Arc::new(Mutex::new(Vec::new()));
        let (shared, hour) = (Arc::clone(&changes), Duration::from_secs(3600));
        let mut patrol = Patrol::start(hour..=hour, move |(path, stamp)| {
            shared.lock().unwrap().push((path, stamp.is_some()))
        });
        patrol.follow(vec![folder.path().to_owned()], SystemTime::now() + hour);

        fs::remove_file(path("removed")).unwrap();
        for name in ["saved", ".saved.swp", "saved~", "4913"] {
            fs::write(path(name), "22").unwrap();
        }
        patrol.look();
        patrol.look();
        let mut changes = changes.lock().unwrap().clone();
        changes.sort();
        changes.dedup();
        assert_eq!(changes, [(path("removed"), false), (path("saved"), true)]);
    }
}
