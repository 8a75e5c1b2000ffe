//! Caches a single-file build by the content of all that went into it.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::snapshot::Snapshot;
use crate::files;
use crate::text::show;
use crate::workspace::Workspace;

pub struct Stamp {
    path: PathBuf,
    /// When the build that it may record began.
    start: SystemTime,
}

#[derive(Serialize, Deserialize)]
struct Record {
    product: PathBuf,
    sources: Snapshot,
}

impl Stamp {
    pub fn new(workspace: &Workspace, name: &str) -> Self {
        Self { path: folder(workspace).join(format!("{name}.json")), start: SystemTime::now() }
    }

    /// What was built, if nothing that went into it has changed.
    pub fn current(&self) -> Option<PathBuf> {
        let Record { product, sources } = read(&self.path)?;
        (sources.changed(Path::new("")).next().is_none() && product.is_file()).then_some(product)
    }

    /// A build may replace the product even if we do not live to record it.
    pub fn forget(&self) {
        let _ = fs::remove_file(&self.path);
    }

    pub fn save(&self, product: &Path, sources: Vec<PathBuf>) -> Result<()> {
        let sources = Snapshot::take(Path::new(""), sources, self.start);
        let record = Record { product: product.to_owned(), sources };
        files::write(&self.path, &serde_json::to_vec(&record)?[..], true)
    }
}

/// The sources of everything cached.
pub fn sources(workspace: &Workspace) -> impl Iterator<Item = PathBuf> {
    let stamps = files::entries(&folder(workspace)).into_iter().flatten().flatten();
    stamps.filter_map(|entry| read(&entry.path())).flat_map(|record| record.sources.into_files())
}

/// The files in the make-style rule that a compiler leaves beside an executable.
pub fn files_read(executable: &Path) -> Result<Vec<PathBuf>> {
    let list = executable.with_extension("d");
    let rule = fs::read(&list).with_context(|| format!("cannot read {}", show(&list)))?;
    let rule = String::from_utf8_lossy(&rule);
    let rule = rule.replace("\\\r\n", " ").replace("\\\n", " ").replace("\\ ", "\0");
    let (_, names) = rule.lines().next().and_then(|line| line.split_once(": ")).unwrap_or_default();
    let names = names.split(' ').filter(|name| !name.is_empty());
    Ok(names.map(|name| name.replace('\0', " ").into()).collect())
}

fn read(path: &Path) -> Option<Record> {
    serde_json::from_slice(&fs::read(path).ok()?).ok()
}

fn folder(workspace: &Workspace) -> PathBuf {
    workspace.builds().join("stamps")
}
