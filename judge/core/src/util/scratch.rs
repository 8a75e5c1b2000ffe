//! Temporary files, in a folder of this process's own that does not outlive it for long.

use std::fs::{self, File};
use std::path::PathBuf;
use std::sync::Mutex;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use anyhow::{Context, Result};
use tempfile::{TempDir, TempPath};

use super::files;
use super::text::show;

/// Hands out temporary files and folders.
pub struct Scratch {
    parent: PathBuf,
    /// Made on first use. The lock tells other processes that the folder's owner lives.
    folder: Mutex<Option<(File, TempDir)>>,
    names: AtomicU64,
}

impl Scratch {
    pub(crate) fn new(parent: PathBuf) -> Self {
        Self { parent, folder: Mutex::new(None), names: AtomicU64::new(0) }
    }

    /// A fresh name. The file, once someone makes it, is removed when this is dropped.
    pub fn file(&self) -> Result<TempPath> {
        let name = self.names.fetch_add(1, Relaxed).to_string();
        Ok(TempPath::try_from_path(self.home()?.join(name))?)
    }

    /// A file that holds these bytes.
    pub fn file_of(&self, content: &[u8]) -> Result<TempPath> {
        let path = self.file()?;
        fs::write(&path, content).with_context(|| format!("cannot write {}", show(&path)))?;
        Ok(path)
    }

    /// A new empty folder, which is removed when this is dropped.
    pub fn folder(&self) -> Result<TempDir> {
        TempDir::new_in(self.home()?).context("cannot create a scratch folder")
    }

    /// The folder itself.
    pub(crate) fn home(&self) -> Result<PathBuf> {
        let mut folder = self.folder.lock().unwrap();
        // `cargo clean` may have removed it while we were watching.
        if let Some((_, home)) = &*folder
            && home.path().exists()
        {
            return Ok(home.path().to_owned());
        }
        let _turn = files::lock(&self.parent.with_extension("lock"))?;
        files::create_folder(&self.parent)?;
        self.sweep()?;
        let home = (tempfile::Builder::new().prefix("run-").tempdir_in(&self.parent))
            .with_context(|| format!("cannot write in {}", show(&self.parent)))?;
        let lock = files::lock(&home.path().join("lock"))?;
        let path = home.path().to_owned();
        *folder = Some((lock, home));
        Ok(path)
    }

    /// Removes the folders of processes that were killed before they could.
    fn sweep(&self) -> Result<()> {
        for folder in files::entries(&self.parent)? {
            let is_in_use =
                File::open(folder.join("lock")).is_ok_and(|lock| lock.try_lock().is_err());
            if !is_in_use {
                let _ = fs::remove_dir_all(folder);
            }
        }
        Ok(())
    }
}
