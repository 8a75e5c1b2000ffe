//! Remembers the content of the files that an executable was built from.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use crate::files;
use crate::process::Program;
use crate::text::show;
use crate::workspace::Workspace;

pub struct Stamp {
    path: PathBuf,
    record: Option<Record>,
}

#[derive(Serialize, Deserialize)]
struct Record {
    executable: PathBuf,
    /// Each file and its digest; `None` if we cannot be sure what the compiler read.
    sources: Vec<(PathBuf, Option<u64>)>,
}

impl Stamp {
    pub fn load(workspace: &Workspace, name: &str) -> Self {
        Self::read(folder(workspace).join(format!("{name}.json")))
    }

    fn read(path: PathBuf) -> Self {
        let record = fs::read(&path).ok().and_then(|bytes| serde_json::from_slice(&bytes).ok());
        Self { path, record }
    }

    pub fn is_missing(&self) -> bool {
        self.record.is_none()
    }

    /// The executable, if nothing that went into it has changed.
    pub fn current(&self) -> Option<Program> {
        let executable = &self.record.as_ref()?.executable;
        (self.changed().next().is_none() && executable.is_file()).then(|| Program::new(executable))
    }

    /// Cargo goes by dates, so it would miss an old file moved over a newer one, and we would
    /// judge the wrong program. Gives each such file today's date.
    pub fn expose_changes(&self) -> Result<()> {
        let built = modified(&self.path);
        for source in self.changed().filter(|source| source.is_file() && modified(source) <= built)
        {
            // Unix lets an owner date a read-only file; Windows needs it open for writing.
            let file = File::options().append(true).open(source).or_else(|_| File::open(source));
            file.and_then(|file| file.set_modified(SystemTime::now())).with_context(|| {
                format!("{} changed but kept an old date; run `cargo clean`", show(source))
            })?;
        }
        Ok(())
    }

    /// Records a build that began at `start`, from the make-style list of sources that the
    /// compiler left beside the executable.
    pub fn save(&self, executable: &Path, more: &[PathBuf], start: SystemTime) -> Result<()> {
        let list = executable.with_extension("d");
        let list = fs::read(&list).with_context(|| format!("cannot read {}", show(&list)))?;
        let sources =
            prerequisites(&String::from_utf8_lossy(&list)).into_iter().chain(more.to_vec());
        let sources = sources.filter(|source| !source.is_dir()).map(|source| {
            let digest = digest(&source).filter(|_| modified(&source) <= Some(start));
            (source, digest)
        });
        let record = Record { executable: executable.to_owned(), sources: sources.collect() };
        files::write(&self.path, &serde_json::to_vec(&record)?[..], true)
    }

    fn changed(&self) -> impl Iterator<Item = &PathBuf> {
        let sources = self.record.iter().flat_map(|record| &record.sources);
        sources.filter(|(path, then)| then.is_none() || digest(path) != *then).map(|(path, _)| path)
    }
}

/// Every file that went into something that we have built.
pub fn known_sources(workspace: &Workspace) -> Vec<PathBuf> {
    let stamps = files::entries(&folder(workspace)).into_iter().flatten().flatten();
    let records = stamps.filter_map(|entry| Stamp::read(entry.path()).record);
    records.flat_map(|record| record.sources).map(|(source, _)| source).collect()
}

fn folder(workspace: &Workspace) -> PathBuf {
    workspace.builds().join("stamps")
}

fn digest(path: &Path) -> Option<u64> {
    files::digest(files::open(path).ok()?).ok()
}

fn modified(path: &Path) -> Option<SystemTime> {
    path.metadata().ok()?.modified().ok()
}

fn prerequisites(rule: &str) -> Vec<PathBuf> {
    let rule = rule.replace("\\\r\n", " ").replace("\\\n", " ").replace("\\ ", "\0");
    let (_, names) = rule.lines().next().and_then(|line| line.split_once(": ")).unwrap_or_default();
    names
        .split(' ')
        .filter(|name| !name.is_empty())
        .map(|name| name.replace('\0', " ").into())
        .collect()
}
