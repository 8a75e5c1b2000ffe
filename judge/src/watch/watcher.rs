//! Notices changed files by looking at them. The system's own notices never come on WSL's Windows
//! folders or on NFS, and are limited in number.

use std::collections::{BTreeSet, HashMap};
use std::fs::{File, Metadata};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant, SystemTime};

use judge_core::problem::history;
use judge_core::problem::workspace::Workspace;
use judge_core::process::os;
use judge_core::util::files;
use walkdir::{DirEntry, WalkDir};

use super::event::Change;

/// How often we look at the files that are being edited.
const BEAT: Duration = Duration::from_millis(20);
/// A round of all the files is followed by a rest this many times as long, so it costs 0.5% of a core.
const REST: u32 = 200;
const LONGEST_REST: Duration = Duration::from_secs(3);
/// A formatter or a checkout has ended once no file has changed for this long.
const SETTLE: Duration = Duration::from_millis(50);
/// On a disk that keeps whole seconds, files up to this size are read as well.
const LARGEST_READ: u64 = 1 << 20;

/// What cargo and rustup read in the workspace's folder, and in each above it.
const BUILD_SETTINGS: [&str; 4] =
    [".cargo/config.toml", ".cargo/config", "rust-toolchain.toml", "rust-toolchain"];

/// Files and folders to follow from now on.
#[derive(Default)]
pub struct Interest {
    pub paths: Vec<PathBuf>,
    /// The files that are likeliest to be saved next, in place of the earlier ones.
    pub edited: Vec<PathBuf>,
    /// Folders among those that do not count.
    pub ignored: Vec<PathBuf>,
}

impl Interest {
    /// All the solutions, and whatever any problem may be built from or judged by.
    pub fn shared(workspace: &Workspace) -> Self {
        let root = &workspace.root;
        let own = ["src", "Cargo.toml", "build.rs", "problems/defaults.toml", "judges.toml"];
        let mut paths = Vec::from(own.map(|name| root.join(name)));
        for folder in root.ancestors() {
            paths.extend(BUILD_SETTINGS.map(|name| folder.join(name)));
        }
        let package = workspace.builder().package().ok().flatten();
        for library in package.iter().flat_map(|package| package.libraries()) {
            paths.extend([library.join("src"), library.join("Cargo.toml")]);
        }
        Self { paths, edited: Vec::new(), ignored: vec![workspace.target.clone()] }
    }

    /// The settings, helpers and cases of these problems.
    pub fn contest(workspace: &Workspace, problems: &[String], edited: Vec<PathBuf>) -> Self {
        let mut interest = Self { paths: edited.clone(), edited, ignored: Vec::new() };
        for problem in problems {
            let place = workspace.place(problem);
            // A run records itself there.
            interest.ignored.push(history::folder(&place));
            interest.paths.extend([place.home, place.testdata]);
        }
        interest
    }

    /// Each of its files as it is now, in order.
    pub fn stamps(self) -> Vec<(PathBuf, Stamp)> {
        let seen = Seen { ignored: self.ignored.into_iter().collect(), ..Seen::default() };
        let mut stamps = Vec::from_iter(self.paths.iter().flat_map(|root| seen.stamps_below(root)));
        stamps.sort();
        stamps
    }
}

/// A handle on the thread that looks. That ends when the last handle is dropped.
#[derive(Clone)]
pub struct Watcher(Sender<(Interest, SystemTime)>);

impl Watcher {
    pub fn start(report: impl Fn(Vec<Change>) + Send + 'static) -> Self {
        let (sender, interests) = mpsc::channel();
        thread::spawn(move || watch(&interests, &report));
        Self(sender)
    }

    /// A file that was not followed before counts as changed if it was saved after `since`.
    pub fn follow(&self, interest: Interest, since: SystemTime) {
        let _ = self.0.send((interest, since));
    }
}

fn watch(interests: &Receiver<(Interest, SystemTime)>, report: &dyn Fn(Vec<Change>)) {
    let mut seen = Seen::default();
    let mut next_round = Instant::now();
    loop {
        let mut changes = match interests.recv_timeout(BEAT) {
            Ok((interest, since)) => seen.follow(interest, since),
            Err(RecvTimeoutError::Timeout) => seen.look_at_edited(),
            Err(RecvTimeoutError::Disconnected) => return,
        };
        if !changes.is_empty() {
            // Whatever else was saved with it must not come late, and cut the next job short.
            next_round = Instant::now();
        } else if Instant::now() >= next_round {
            let began = Instant::now();
            changes = seen.look_at_all();
            next_round = Instant::now() + (began.elapsed() * REST).clamp(SETTLE, LONGEST_REST);
            let mut is_burst = changes.iter().any(|change| !seen.edited.contains(&change.path));
            while is_burst && began.elapsed() < LONGEST_REST {
                thread::sleep(SETTLE);
                let more = seen.look_at_all();
                is_burst = !more.is_empty();
                changes.extend(more);
            }
        }
        if !changes.is_empty() {
            report(changes);
        }
    }
}

/// A hash of what is known of a file. It differs after any save.
pub type Stamp = u64;

/// The files as they were at the last look.
#[derive(Default)]
struct Seen {
    roots: BTreeSet<PathBuf>,
    ignored: BTreeSet<PathBuf>,
    edited: Vec<PathBuf>,
    stamps: HashMap<PathBuf, Stamp>,
}

impl Seen {
    fn follow(
        &mut self,
        Interest { paths, edited, ignored }: Interest,
        since: SystemTime,
    ) -> Vec<Change> {
        self.ignored.extend(ignored);
        if !edited.is_empty() {
            self.edited = edited;
        }
        let mut changes = Vec::new();
        for root in paths {
            let is_followed = |folder: &Path| self.roots.contains(folder);
            // A hidden file in a folder that we follow is passed over, unless a build reads it.
            if is_followed(&root) || self.stamps.contains_key(&root) {
                continue;
            }
            let is_in_known_folder = root.ancestors().any(is_followed);
            if is_in_known_folder && !root.is_file() {
                continue;
            }
            for (path, stamp) in self.stamps_below(&root) {
                if self.stamps.contains_key(&path) {
                    continue;
                }
                if os::last_change(&path) > Some(since) {
                    changes.push(Change { path: path.clone(), is_new: false });
                }
                self.stamps.insert(path, stamp);
            }
            self.roots.insert(root);
        }
        changes
    }

    /// A file that is missing may be in the middle of a save, so that is left to the next round.
    fn look_at_edited(&mut self) -> Vec<Change> {
        let now: Vec<_> = self.edited.iter().flat_map(|file| self.stamps_below(file)).collect();
        now.into_iter().filter_map(|(path, stamp)| self.note(path, stamp)).collect()
    }

    fn look_at_all(&mut self) -> Vec<Change> {
        let now: HashMap<_, _> =
            self.roots.iter().flat_map(|root| self.stamps_below(root)).collect();
        let removed = self.stamps.extract_if(|path, _| !now.contains_key(path));
        let mut changes: Vec<_> = removed.map(|(path, _)| Change { path, is_new: false }).collect();
        changes.extend(now.into_iter().filter_map(|(path, stamp)| self.note(path, stamp)));
        changes
    }

    /// Takes a file's stamp, and gives a change if that is news.
    fn note(&mut self, path: PathBuf, stamp: Stamp) -> Option<Change> {
        let before = self.stamps.insert(path.clone(), stamp);
        (before != Some(stamp)).then_some(Change { path, is_new: before.is_none() })
    }

    /// The stamp of a file, or of each file below a folder.
    fn stamps_below(&self, root: &Path) -> Vec<(PathBuf, Stamp)> {
        if root.is_file() {
            // NFS answers from a cache, which opening the file refreshes.
            let _ = File::open(root);
        }
        let counts = |entry: &DirEntry| {
            entry.depth() == 0 || !is_litter(entry) && !self.ignored.contains(entry.path())
        };
        let mut stamps = Vec::new();
        for entry in
            WalkDir::new(root).follow_links(true).into_iter().filter_entry(counts).flatten()
        {
            if let Ok(file) = entry.path().metadata()
                && file.is_file()
            {
                let stamp = stamp(entry.path(), &file);
                stamps.push((entry.into_path(), stamp));
            }
        }
        stamps
    }
}

fn stamp(path: &Path, file: &Metadata) -> Stamp {
    let mut hasher = DefaultHasher::new();
    (file.modified().ok(), file.len(), os::generation(file)).hash(&mut hasher);
    // An archive leaves whole seconds too, but not in the time of the last change.
    let hides_saves = file.modified().is_ok_and(files::is_whole_second)
        && os::last_change(path).is_some_and(files::is_whole_second);
    if hides_saves && file.len() <= LARGEST_READ {
        files::digest(path).ok().hash(&mut hasher);
    }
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
    fn each_save_is_reported_once_and_litter_never() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name: &str| folder.path().join(name);
        let change = |name, is_new| vec![Change { path: path(name), is_new }];
        fs::create_dir(path("scores")).unwrap();
        fs::write(path("a.rs"), "1").unwrap();
        let mut seen = Seen::default();
        let interest = Interest {
            paths: vec![path("")],
            edited: vec![path("a.rs")],
            ignored: vec![path("scores")],
        };
        assert_eq!(seen.follow(interest, SystemTime::now() + Duration::from_secs(9)), []);

        for litter in [".a.rs.swp", "a.rs~", "4913", "scores/1"] {
            fs::write(path(litter), "").unwrap();
        }
        fs::write(path("a.rs"), "22").unwrap();
        assert_eq!(seen.look_at_edited(), change("a.rs", false));
        assert_eq!(seen.look_at_all(), []);
        fs::write(path("b.rs"), "").unwrap();
        assert_eq!(seen.look_at_all(), change("b.rs", true));
        fs::remove_file(path("b.rs")).unwrap();
        assert_eq!(seen.look_at_all(), change("b.rs", false));
    }

    #[test]
    fn a_file_that_was_saved_between_the_build_and_our_hearing_of_it_has_changed() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let interest = || Interest { paths: vec![file.path().to_owned()], ..Interest::default() };
        let (mut seen, since) = (Seen::default(), SystemTime::now() - Duration::from_secs(9));
        assert_eq!(seen.follow(interest(), since).len(), 1);
        assert_eq!(seen.follow(interest(), since), []);
    }
}
