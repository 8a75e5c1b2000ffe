//! Waits for the files behind a run to change.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::thread::sleep;
use std::time::Duration;

use anyhow::{Context, Result};
use notify::{Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher};

use crate::build;
use crate::manifest::Manifest;
use crate::process::interrupt::{self, Interrupted};
use crate::text::show;
use crate::workspace::Workspace;

/// An editor's save is several events; a run starts once they have stopped for this long.
const SETTLE: Duration = Duration::from_millis(40);

pub struct Watch {
    watcher: RecommendedWatcher,
    interest: Arc<Mutex<Interest>>,
    changed: Arc<AtomicBool>,
}

/// The files and folders that matter to a run.
#[derive(Clone, Default)]
pub struct Interest {
    paths: BTreeSet<PathBuf>,
    /// Within those, what does not matter.
    except: Vec<PathBuf>,
    /// What the command line names, which matters wherever it is.
    named: Vec<PathBuf>,
}

impl Interest {
    /// With no `problems`, all of them matter.
    pub fn new(workspace: &Workspace, problems: &[String], named: Vec<PathBuf>) -> Self {
        let root = &workspace.root;
        let mut paths = named.clone();
        paths.extend(["src", "Cargo.toml", "problems", "testdata"].map(|name| root.join(name)));
        // A library that has never compiled is known only from the manifest.
        let libraries = Manifest::read(root).into_iter().flatten().flat_map(|m| m.libraries());
        paths.extend(
            libraries.flat_map(|library| [library.join("src"), library.join("Cargo.toml")]),
        );
        paths.extend(build::known_sources(workspace));

        let mut except = vec![workspace.target.clone(), root.join("Cargo.lock")];
        let all = workspace.problems().unwrap_or_default();
        for other in all.iter().filter(|name| !problems.is_empty() && !problems.contains(name)) {
            except.extend([
                workspace.default_source(other),
                workspace.home(other),
                workspace.testdata(other),
            ]);
        }
        let [paths, except, named] =
            [paths, except, named].map(|all| Vec::from_iter(all.iter().map(|path| real(path))));
        Self { paths: paths.into_iter().collect(), except, named }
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
    pub fn new() -> Result<Self> {
        let (interest, changed) = (Arc::<Mutex<Interest>>::default(), Arc::<AtomicBool>::default());
        interrupt::also_on(Arc::clone(&changed));
        let (asked, told) = (Arc::clone(&interest), Arc::clone(&changed));
        let watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
            let matters = event.is_ok_and(|event| {
                let covered = || event.paths.iter().any(|path| asked.lock().unwrap().covers(path));
                // Reading a file is an event too, and we read them all.
                event.need_rescan() || (!matches!(event.kind, EventKind::Access(_)) && covered())
            });
            told.fetch_or(matters, Relaxed);
        });
        Ok(Self { watcher: watcher.context("cannot watch files")?, interest, changed })
    }

    /// Sets what is watched. Folders are watched rather than files, since many editors save by
    /// renaming a new file over the old.
    pub fn follow(&mut self, interest: Interest) -> Result<()> {
        let is_outermost =
            |path: &&PathBuf| !path.ancestors().skip(1).any(|a| interest.paths.contains(a));
        let outermost: Vec<_> = interest.paths.iter().filter(is_outermost).cloned().collect();
        *self.interest.lock().unwrap() = interest;
        let parents: BTreeSet<_> = outermost.iter().filter_map(|path| path.parent()).collect();
        let parents = parents.into_iter().map(|parent| (parent, RecursiveMode::NonRecursive));
        let trees = outermost.iter().map(|path| (path.as_path(), RecursiveMode::Recursive));
        for (folder, mode) in parents.chain(trees).filter(|(folder, _)| folder.is_dir()) {
            match self.watcher.watch(folder, mode) {
                Err(_) if !folder.is_dir() => {}
                watched => watched.with_context(|| format!("cannot watch {}", show(folder)))?,
            }
        }
        Ok(())
    }

    /// Waits for a change, unless there has been one since the last wait.
    pub fn wait(&self) -> Result<(), Interrupted> {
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
