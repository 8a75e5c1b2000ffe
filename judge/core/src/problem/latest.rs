//! Which problem `@` means: the one whose solution was saved last.
//!
//! Two small files name a problem each, and their dates say since when. One counts as a save: a
//! problem that arrived, or that the user went to. The other is the one judged last. A formatter
//! dates files too, so only that second one vouches for what is submitted.

use std::cmp::Reverse;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use anyhow::Result;

use super::name::Names;
use super::workspace::{Workspace, has_extension};
use crate::build::wait_for_lock;
use crate::process::os;
use crate::util::files;

/// Solutions that are saved as close together as this were written by a tool.
const TOGETHER: Duration = Duration::from_millis(100);
/// A date that is further ahead of the disk's own clock is no save yet.
const CLOCK_SLACK: Duration = Duration::from_secs(2);

/// Those two files, held against other `judge` processes so that none sees half of an arrival.
pub struct Latest<'a> {
    workspace: &'a Workspace,
    folder: PathBuf,
    lock: Option<File>,
}

/// A problem, and when something happened to it.
struct Dated {
    problem: String,
    date: SystemTime,
}

impl<'a> Latest<'a> {
    /// Waits until no other process is looking, or making problems.
    pub fn lock(workspace: &'a Workspace) -> Self {
        let folder = workspace.builds().join("working-on").join(files::cache_key(&workspace.root));
        let lock = wait_for_lock(&folder.join("lock"), &workspace.cancel, &workspace.on_build);
        Self { workspace, lock: lock.ok(), folder }
    }

    /// What `@` means, if there is any solution.
    pub(super) fn problem(&self) -> Result<Option<String>> {
        let mut saves = self.saves()?;
        let [chosen, judged] = ["chosen", "judged"].map(|name| {
            self.read(name).filter(|mark| saves.iter().any(|save| save.problem == mark.problem))
        });
        // Taking the lock has dated its file.
        let disks_time = self.lock.as_ref().and_then(|lock| lock.metadata().ok()?.modified().ok());
        let present = disks_time.unwrap_or(SystemTime::now()).max(SystemTime::now()) + CLOCK_SLACK;
        let was_judged =
            |save: &Dated| judged.as_ref().is_some_and(|it| it.problem == save.problem);
        saves.sort_by_key(|save| (save.date > present, Reverse(save.date), !was_judged(save)));

        let Some(newest) = saves.first() else { return Ok(None) };
        let is_tools_work = saves
            .get(1)
            .is_some_and(|next| next.date <= present && self.are_rewritten(newest, next));
        Ok(Some(match (chosen, judged) {
            (Some(chosen), _) if chosen.date >= newest.date => chosen.problem,
            (_, Some(judged)) if is_tools_work => judged.problem,
            _ => newest.problem.clone(),
        }))
    }

    /// Whether two solutions were saved together, and are not one file with a link to it.
    fn are_rewritten(&self, newer: &Dated, older: &Dated) -> bool {
        let [one, other] = [newer, older].map(|save| self.workspace.default_source(&save.problem));
        older.date + TOGETHER >= newer.date && !files::is_same(&one, &other)
    }

    /// Makes `@` mean this problem, until the next save.
    pub fn choose(&self, problem: &str) {
        self.write("chosen", problem);
        self.note_judged(problem);
    }

    pub fn note_judged(&self, problem: &str) {
        self.write("judged", problem);
    }

    /// The same for `watch`. A run that another solution's file set off vouches for nothing.
    pub fn note_judged_unasked(&self, problem: &str) {
        let saved =
            self.workspace.source(problem).ok().and_then(|main| self.last_save(problem, main));
        if self
            .read("judged")
            .is_none_or(|judged| judged.problem != problem || saved > Some(judged.date))
        {
            self.note_judged(problem);
        }
    }

    /// The problem that was judged or chosen last.
    pub(super) fn judged(&self) -> Option<String> {
        Some(self.read("judged")?.problem)
    }

    /// Whether this is the only solution, or else the one judged last, with no source but its own
    /// saved since. Any other file may be part of another solution.
    pub(super) fn vouches_for(&self, problem: &str) -> Result<bool> {
        if self.saves()?.len() <= 1 {
            return Ok(true);
        }
        let Some(judged) = self.read("judged").filter(|judged| judged.problem == problem) else {
            return Ok(false);
        };
        let Workspace { root, target, .. } = self.workspace;
        let own = self.files_of(problem, self.workspace.source(problem)?);
        let helpers = self.workspace.place(problem).home;
        let is_foreign = |file: &PathBuf| {
            !own.contains(file) && !file.starts_with(target) && !file.starts_with(&helpers)
        };
        let sources = [sources_in(&root.join("src")), self.workspace.builder().known_sources()];
        let is_newer = |file: &Path| {
            // A file that is moved into place keeps its date, and whole seconds may hide the order.
            files::modified(file).max(os::last_change(file)).is_some_and(|date| {
                date > judged.date || date == judged.date && files::is_whole_second(date)
            })
        };
        Ok(!sources.concat().iter().any(|file| is_newer(file) && is_foreign(file)))
    }

    /// When each solution was last saved, whether or not its problem has cases yet.
    fn saves(&self) -> Result<Vec<Dated>> {
        let builder = self.workspace.builder();
        let package = builder.package().ok().flatten();
        let mut names = Vec::from_iter(Names::of_problems(self.workspace)?.iter().cloned());
        names.sort();
        let mut saves = Vec::new();
        for problem in names {
            let Some(main) = builder.find_source(package.as_ref(), &problem) else { continue };
            saves.extend(self.last_save(&problem, main).map(|date| Dated { problem, date }));
        }
        Ok(saves)
    }

    fn last_save(&self, problem: &str, main: PathBuf) -> Option<SystemTime> {
        self.files_of(problem, main).iter().filter_map(|file| files::modified(file)).max()
    }

    /// A solution's main source, and the modules in the folder that has its name.
    fn files_of(&self, problem: &str, main: PathBuf) -> Vec<PathBuf> {
        let mut sources = sources_in(&self.workspace.default_source(problem).with_extension(""));
        sources.push(main);
        sources
    }

    fn read(&self, name: &str) -> Option<Dated> {
        let path = self.folder.join(name);
        Some(Dated { problem: fs::read_to_string(&path).ok()?, date: files::modified(&path)? })
    }

    fn write(&self, name: &str, problem: &str) {
        // Without it, `submit` only has to ask for a name.
        let _ = files::replace(&self.folder.join(name), problem.as_bytes());
    }
}

fn sources_in(folder: &Path) -> Vec<PathBuf> {
    let mut sources = files::at(folder).unwrap_or_default();
    sources.retain(|file| has_extension(file, "rs"));
    sources
}
