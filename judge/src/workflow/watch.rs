//! Judges again whenever the files behind a run change.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};
use std::thread::sleep;
use std::time::Duration;

use anyhow::{Context, Error, Result};
use notify::event::ModifyKind;
use notify::{Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher};

use super::selection::Selection;
use super::test::{Failures, Observer, TestCommand};
use crate::problem::history;
use crate::problem::short_names::is_shifting;
use crate::problem::verdict::ExitStatus;
use crate::problem::workspace::Workspace;
use crate::process::interrupt::{self, Interrupted};
use crate::util::text::show;

/// An editor's save is several events; a run starts once they have stopped for this long.
const SETTLE: Duration = Duration::from_millis(40);

/// Is told what `watch` does between its runs.
pub trait WatchObserver {
    fn starting(&self);
    /// A fresh observer for one run.
    fn run_observer(&self) -> Box<dyn Observer>;
    /// The problems could not be read just now.
    fn cannot_run(&self, error: &Error);
    fn waiting(&self);
}

/// Ends only with Ctrl-C, or when nobody reads the output any more.
pub fn run(command: &TestCommand, observer: &dyn WatchObserver) -> Result<ExitStatus> {
    let selection = &command.selection;
    let problems = watched_problems(selection)?;
    let mut named = selection.solution.named_files();
    named.extend(selection.folder.clone());
    let interest = || Interest::new(&selection.workspace, &problems, named.clone());

    let mut watch = Watch::new()?;
    let mut failures = Failures::default();
    loop {
        // Before the run, so that a save during it is seen.
        watch.follow(interest())?;
        observer.starting();
        match selection.test_sets() {
            Ok(sets) => {
                // A save interrupts a run, and the next one starts at once.
                if let Err(error) = command.run(&sets, &mut failures, &mut *observer.run_observer())
                    && !error.is::<Interrupted>()
                {
                    return Err(error);
                }
            }
            Err(error) => observer.cannot_run(&error),
        }
        // The build may have brought more sources to light.
        watch.follow(interest())?;
        if interrupt::check().is_ok() {
            observer.waiting();
        }
        watch.wait()?;
    }
}

/// The problems whose files matter, or none if all do. A mistyped name is an error now, while
/// later it may be a file that is being renamed.
fn watched_problems(selection: &Selection) -> Result<Vec<String>> {
    let mut names = Vec::new();
    for word in selection.problems.iter().filter(|word| !is_shifting(word)) {
        names.push(selection.workspace.resolve(word)?);
    }
    // Any problem may become the one that `@` or a glob means.
    if names.len() < selection.problems.len() {
        names.clear();
    }
    Ok(names)
}

/// The system's notices of changed files, boiled down to one flag.
struct Watch {
    watcher: RecommendedWatcher,
    state: Arc<Mutex<Watched>>,
    changed: Arc<AtomicBool>,
}

/// What the watcher's thread shares with us.
#[derive(Default)]
struct Watched {
    interest: Interest,
    /// Each folder that is watched, and whether with all below it. Watching one again would leak a
    /// handle on Windows, and could lose a save on macOS.
    watched: BTreeSet<(PathBuf, RecursiveMode)>,
}

impl Watched {
    /// Whether an event calls for another run.
    fn notice(&mut self, event: &Event) -> bool {
        // A folder that is made anew must be watched anew.
        if matches!(event.kind, EventKind::Remove(_) | EventKind::Modify(ModifyKind::Name(_))) {
            self.watched.retain(|(folder, _)| !event.paths.contains(folder));
        }
        // Reading a file is an event too, and we read them all.
        let is_change = !matches!(event.kind, EventKind::Access(_));
        event.need_rescan()
            || (is_change && event.paths.iter().any(|path| self.interest.covers(path)))
    }
}

/// The files and folders that matter to a run.
#[derive(Clone, Default)]
struct Interest {
    paths: BTreeSet<PathBuf>,
    /// Within those, what does not matter.
    except: Vec<PathBuf>,
    /// What the command line names, which matters wherever it is.
    named: Vec<PathBuf>,
}

impl Interest {
    /// With no `problems`, all of them matter.
    fn new(workspace: &Workspace, problems: &[String], named: Vec<PathBuf>) -> Self {
        let root = &workspace.root;
        let mut paths = named.clone();
        paths.extend(["src", "Cargo.toml", "problems", "testdata"].map(|name| root.join(name)));
        // A library that has never compiled is known only from the manifest.
        let builder = workspace.builder();
        for library in builder.package().iter().flatten().flat_map(|package| package.libraries()) {
            paths.extend([library.join("src"), library.join("Cargo.toml")]);
        }
        paths.extend(builder.known_sources());

        let mut except = vec![workspace.target.clone(), root.join("Cargo.lock")];
        let all = workspace.problems().unwrap_or_default();
        // A run records itself there.
        except.extend(all.iter().map(|name| history::folder(&workspace.place(name))));
        for other in all.iter().filter(|name| !problems.is_empty() && !problems.contains(name)) {
            let place = workspace.place(other);
            except.extend([workspace.default_source(other), place.home, place.testdata]);
        }
        Self {
            paths: paths.iter().map(|path| real(path)).collect(),
            except: except.iter().map(|path| real(path)).collect(),
            named: named.iter().map(|path| real(path)).collect(),
        }
    }

    fn covers(&self, path: &Path) -> bool {
        // Editors' swap and backup files, and Vim's probe for a writable folder.
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let is_litter = name.starts_with(['.', '#']) || name.ends_with('~') || name == "4913";
        let is_litter = is_litter || path.iter().any(|part| part == "__pycache__");
        let is_within = path.ancestors().any(|ancestor| self.paths.contains(ancestor))
            && !self.except.iter().any(|except| path.starts_with(except));
        (is_within && !is_litter) || self.named.iter().any(|named| named == path)
    }
}

impl Watch {
    /// From now on, a change interrupts whatever is running.
    fn new() -> Result<Self> {
        let state = Arc::<Mutex<Watched>>::default();
        let changed = Arc::<AtomicBool>::default();
        interrupt::also_on(Arc::clone(&changed));
        let on_event = {
            let state = Arc::clone(&state);
            let changed = Arc::clone(&changed);
            move |event: notify::Result<Event>| {
                if event.is_ok_and(|event| state.lock().unwrap().notice(&event)) {
                    changed.store(true, Relaxed);
                }
            }
        };
        let watcher = notify::recommended_watcher(on_event).context("cannot watch files")?;
        Ok(Self { watcher, state, changed })
    }

    /// Sets what is watched. Folders are watched rather than files, since many editors save by
    /// renaming a new file over the old.
    fn follow(&mut self, interest: Interest) -> Result<()> {
        let mut folders = BTreeSet::new();
        for path in &interest.paths {
            if !path.ancestors().skip(1).any(|ancestor| interest.paths.contains(ancestor)) {
                folders.extend(
                    path.parent().map(|parent| (parent.to_owned(), RecursiveMode::NonRecursive)),
                );
                folders.insert((path.clone(), RecursiveMode::Recursive));
            }
        }
        folders.retain(|(folder, _)| folder.is_dir());
        let new: Vec<_> = {
            let mut state = self.state.lock().unwrap();
            state.interest = interest;
            folders.into_iter().filter(|folder| state.watched.insert(folder.clone())).collect()
        };
        for (folder, mode) in new {
            match self.watcher.watch(&folder, mode) {
                Err(_) if !folder.is_dir() => {}
                watched => watched.with_context(|| format!("cannot watch {}", show(&folder)))?,
            }
        }
        Ok(())
    }

    /// Waits for a change, unless there has been one since the last wait.
    fn wait(&self) -> Result<(), Interrupted> {
        while interrupt::check().is_ok() {
            sleep(SETTLE / 2);
        }
        while self.changed.swap(false, Relaxed) && !interrupt::is_pressed() {
            sleep(SETTLE);
        }
        if interrupt::is_pressed() { Err(Interrupted) } else { Ok(()) }
    }
}

/// The path as events will name it, even if it does not exist yet.
fn real(path: &Path) -> PathBuf {
    let path = std::path::absolute(path).unwrap_or_default();
    let by_parent = || Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
    path.canonicalize().ok().or_else(by_parent).unwrap_or_else(|| path.clone())
}
