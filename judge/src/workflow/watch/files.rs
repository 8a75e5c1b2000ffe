//! Watches the files behind a run: the more likely a file is to be saved, the more often.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::thread::sleep;
use std::time::{Duration, SystemTime};

use super::inbox::{Inbox, News};
use super::patrol::Patrol;
use crate::problem::history;
use crate::problem::workspace::Workspace;
use crate::process::interrupt::{self, Interrupted};

/// How soon a waiting thread learns of news.
const TICK: Duration = Duration::from_millis(10);
/// A formatter or a checkout has ended once no file has changed for this long.
const SETTLE: Duration = Duration::from_millis(50);

/// What cargo and rustup read in the workspace's folder, and in each above it.
const BUILD_SETTINGS: [&str; 4] =
    [".cargo/config.toml", ".cargo/config", "rust-toolchain.toml", "rust-toolchain"];

/// The files that matter to some problems.
#[derive(Default)]
pub struct Interest {
    /// Those that are being edited.
    pub present: Vec<PathBuf>,
    /// The problems' other files and folders.
    pub problems: Vec<PathBuf>,
    /// What does not matter, wherever it lies.
    pub ignored: Vec<PathBuf>,
}

impl Interest {
    /// Adds a problem's settings, helpers and cases.
    pub fn add_problem(&mut self, workspace: &Workspace, name: &str) {
        let place = workspace.place(name);
        // A run records itself there.
        self.ignored.push(history::folder(&place));
        self.problems.extend([place.home, place.testdata]);
    }
}

/// From its start on, a change cuts short whatever is running.
pub struct Watch {
    pub inbox: Inbox,
    workspace: Workspace,
    present_files: Vec<PathBuf>,
    present: Patrol,
    problems: Patrol,
    sources: Patrol,
    /// When the news was last taken.
    woken: SystemTime,
}

impl Watch {
    pub fn start(workspace: &Workspace) -> Self {
        let inbox = Inbox::default();
        let patrol = |least: u64, most: u64| {
            let inbox = inbox.clone();
            let pause = Duration::from_millis(least)..=Duration::from_millis(most);
            Patrol::start(pause, move |change| inbox.report(change))
        };
        let (present, problems, sources) = (patrol(20, 100), patrol(50, 2000), patrol(50, 3000));
        let (workspace, woken) = (workspace.clone(), SystemTime::now());
        let mut watch =
            Self { inbox, workspace, present_files: Vec::new(), present, problems, sources, woken };
        watch.follow_sources();
        watch
    }

    /// Call it before a run, so that a save during the run is seen.
    pub fn follow(&mut self, mut interest: Interest) {
        interest.ignored.push(self.workspace.target.clone());
        self.inbox.ignore(interest.ignored);
        self.present_files.clone_from(&interest.present);
        let now = SystemTime::now();
        self.present.follow(interest.present, now);
        self.problems.follow(interest.problems, now);
    }

    /// Does some work that writes to these paths itself.
    pub fn overlooking<T>(&self, written: Vec<PathBuf>, work: impl FnOnce() -> T) -> T {
        let usual = self.inbox.ignore(written.clone());
        self.inbox.ignore([written, usual.clone()].concat());
        let result = work();
        self.problems.look();
        self.inbox.ignore(usual);
        result
    }

    /// Waits for news, unless there has been some since the last wait.
    pub fn wait(&mut self) -> Result<News, Interrupted> {
        if interrupt::check().is_ok() {
            // The build may have brought more sources to light.
            self.follow_sources();
        }
        while interrupt::check().is_ok() {
            sleep(TICK);
        }
        self.woken = SystemTime::now();
        let mut news = self.inbox.take();
        let mut is_burst = news.changed.iter().any(|path| !self.present_files.contains(path));
        while is_burst && !interrupt::is_pressed() {
            sleep(SETTLE);
            self.problems.look();
            self.sources.look();
            let more = self.inbox.take();
            is_burst = !more.changed.is_empty() && more.requests.is_empty();
            news.changed.extend(more.changed);
            news.requests.extend(more.requests);
        }
        if interrupt::is_pressed() { Err(Interrupted) } else { Ok(news) }
    }

    /// Follows all the solutions, and whatever any problem may be built from or judged by.
    fn follow_sources(&mut self) {
        let Workspace { root, target, .. } = &self.workspace;
        let mut paths = BTreeSet::from(
            ["src", "Cargo.toml", "problems/defaults.toml", "judges.toml"]
                .map(|name| root.join(name)),
        );
        for folder in root.ancestors() {
            paths.extend(BUILD_SETTINGS.map(|name| folder.join(name)));
        }
        // A library that has never compiled is known only from the manifest.
        let builder = self.workspace.builder();
        for library in builder.package().iter().flatten().flat_map(|package| package.libraries()) {
            paths.extend([library.join("src"), library.join("Cargo.toml")]);
        }
        let problems = root.join("problems");
        let is_shared = |path: &PathBuf| !path.starts_with(target) && !path.starts_with(&problems);
        paths.extend(builder.known_sources().into_iter().filter(is_shared));
        let is_outermost =
            |path: &&PathBuf| !path.ancestors().skip(1).any(|folder| paths.contains(folder));
        self.sources.follow(paths.iter().filter(is_outermost).cloned().collect(), self.woken);
    }
}
