//! Opening, walking and writing files, with errors that name them.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use anyhow::{Context, Result, bail, ensure};
use tempfile::NamedTempFile;
use walkdir::WalkDir;

use super::text::{natural_order, show};

/// The start of the hidden name of a file that is still being written.
const DRAFT_PREFIX: &str = ".judge-draft-";

/// Opens a regular file. Opening anything else, such as a named pipe, could wait for ever.
pub fn open(path: &Path) -> Result<File> {
    let context = || format!("cannot read {}", show(path));
    let is_file = path.metadata().with_context(context)?.is_file();
    ensure!(is_file, "{}: it is not a regular file", context());
    File::open(path).with_context(context)
}

/// Whether anything has this name, even a link that leads nowhere.
pub fn is_taken(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

/// The bytes in a file, or 0 if that cannot be told.
pub fn size(path: &Path) -> u64 {
    path.metadata().map_or(0, |file| file.len())
}

/// When a file was last saved, by its own date.
pub fn modified(path: &Path) -> Option<SystemTime> {
    path.metadata().ok()?.modified().ok()
}

/// Whether a date may come from a disk that keeps no fractions, and so hides a second save.
pub fn is_whole_second(date: SystemTime) -> bool {
    date.duration_since(UNIX_EPOCH).is_ok_and(|since| since.subsec_nanos() == 0)
}

/// Whether a save with this date may have come after a moment. A disk that keeps whole seconds may
/// date it up to two of them early.
pub fn may_follow(date: SystemTime, moment: SystemTime) -> bool {
    date + Duration::from_secs(if is_whole_second(date) { 2 } else { 0 }) > moment
}

/// Whether two paths lead to one file or folder that exists.
pub fn is_same(one: &Path, other: &Path) -> bool {
    match (one.canonicalize(), other.canonicalize()) {
        (Ok(one), Ok(other)) => one == other,
        _ => false,
    }
}

pub fn create_folder(folder: &Path) -> Result<()> {
    fs::create_dir_all(folder).with_context(|| format!("cannot create {}", show(folder)))
}

/// Whether this is a link whose target is gone, such as a folder on a disk that is not mounted.
pub(crate) fn is_dangling(path: &Path) -> bool {
    is_taken(path) && !path.exists()
}

fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

fn refuse_dangling(folder: &Path) -> Result<()> {
    ensure!(!is_dangling(folder), "{} is a link that leads nowhere; mend it", show(folder));
    Ok(())
}

/// The paths in a folder, in no order, hidden names aside. A missing folder holds nothing.
pub fn entries(folder: &Path) -> Result<Vec<PathBuf>> {
    refuse_dangling(folder)?;
    let context = || format!("cannot read {}", show(folder));
    let mut paths = Vec::new();
    match fs::read_dir(folder) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => {}
        listing => {
            for entry in listing.with_context(context)? {
                paths.push(entry.with_context(context)?.path());
            }
        }
    }
    paths.retain(|path| !is_hidden(path));
    Ok(paths)
}

/// The same, in natural order.
pub fn sorted_entries(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut paths = entries(folder)?;
    sort_naturally(&mut paths);
    Ok(paths)
}

/// Sorts paths with their numbers by value: `2.in` comes before `10.in`.
pub fn sort_naturally(paths: &mut [PathBuf]) {
    paths.sort_by(|a, b| {
        natural_order(a.as_os_str().as_encoded_bytes(), b.as_os_str().as_encoded_bytes())
    });
}

/// The relative path of each visible file below `root`, sorted.
pub fn below(root: &Path) -> Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    walk(root, &mut |path| {
        paths.push(path);
        Ok(())
    })?;
    paths.sort();
    Ok(paths)
}

/// A file, or the whole path of each visible one below a folder. Nothing if there is neither.
pub fn at(path: &Path) -> Result<Vec<PathBuf>> {
    if path.is_file() {
        return Ok(vec![path.to_owned()]);
    }
    Ok(below(path)?.iter().map(|name| path.join(name)).collect())
}

/// Calls `visit` with the relative path of each visible file below `root`, following links. A link
/// that leads nowhere is visited as a file. A missing folder holds nothing.
pub fn walk(root: &Path, visit: &mut dyn FnMut(PathBuf) -> Result<()>) -> Result<()> {
    refuse_dangling(root)?;
    if !root.exists() {
        return Ok(());
    }
    let walk = WalkDir::new(root).min_depth(1).follow_links(true).into_iter();
    for entry in walk.filter_entry(|entry| !is_hidden(entry.path())) {
        let path = match entry {
            Ok(entry) if entry.file_type().is_dir() => continue,
            Ok(entry) => entry.into_path(),
            Err(error) => {
                let path = error.path().unwrap_or(root);
                match error.io_error() {
                    _ if is_hidden(path) && path != root => continue,
                    _ if is_dangling(path) => path.to_owned(),
                    Some(cause) => bail!("cannot read {}: {cause}", show(path)),
                    None => {
                        bail!("{} links to a folder that holds it; remove the link", show(path))
                    }
                }
            }
        };
        visit(path.strip_prefix(root)?.to_owned())?;
    }
    Ok(())
}

/// What to do when a file that is to be written exists already.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum IfExists {
    Refuse,
    Replace,
}

/// Writes a new file whole or not at all, and its folders if need be. Fails if the name is taken.
pub fn create(path: &Path, content: impl Read) -> Result<()> {
    write(path, content, IfExists::Refuse)
}

/// The same, but over any file that has the name.
pub fn replace(path: &Path, content: impl Read) -> Result<()> {
    write(path, content, IfExists::Replace)
}

/// [`create`] or [`replace`], where the user chooses.
pub fn write(path: &Path, content: impl Read, if_exists: IfExists) -> Result<()> {
    StagedFile::new(path, content)?.publish(if_exists)
}

/// A file that is written in full but still has a hidden name. Dropping it leaves nothing.
pub struct StagedFile {
    file: tempfile::TempPath,
    path: PathBuf,
}

impl StagedFile {
    /// Writes the content beside `path`, under a hidden name.
    pub(crate) fn new(path: &Path, mut content: impl Read) -> Result<Self> {
        let folder = path.parent().unwrap_or(Path::new(""));
        create_folder(folder)?;
        let context = || format!("cannot write {}", show(path));
        // Made by `File`, so that it has ordinary permissions and not a temporary file's.
        let mut file: NamedTempFile = tempfile::Builder::new()
            .prefix(DRAFT_PREFIX)
            .make_in(folder, |name| File::create_new(name))
            .with_context(context)?;
        io::copy(&mut content, file.as_file_mut()).with_context(context)?;
        Ok(Self { file: file.into_temp_path(), path: path.to_owned() })
    }

    /// Gives the file its real name.
    pub(crate) fn publish(self, if_exists: IfExists) -> Result<()> {
        let Self { file, path } = self;
        let published = match if_exists {
            IfExists::Refuse => file.persist_noclobber(&path).map_err(|failure| failure.error),
            IfExists::Replace => {
                // What is replaced may have been private, or read-only.
                if let Ok(old) = path.metadata() {
                    let _ = fs::set_permissions(&file, old.permissions());
                }
                // Unlike `persist`, this replaces a file that is open on Windows.
                fs::rename(&file, &path)
            }
        };
        match published {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {
                bail!("{} exists already; pass --force to replace it", show(&path))
            }
            published => published.with_context(|| format!("cannot write {}", show(&path))),
        }
    }
}

/// Removes the drafts that a killed process left in a folder. Nobody else may be writing there.
pub(crate) fn remove_drafts(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry.file_name().to_string_lossy().starts_with(DRAFT_PREFIX) {
            let _ = fs::remove_file(entry.path());
        }
    }
}

/// Waits for a lock that other `judge` processes respect. It is held until the file is dropped.
pub(crate) fn lock(path: &Path) -> Result<File> {
    let file = lock_file(path)?;
    file.lock().with_context(|| format!("cannot lock {}", show(path)))?;
    Ok(file)
}

/// The same without the wait: `None` if another holds it.
pub(crate) fn try_lock(path: &Path) -> Result<Option<File>> {
    let file = lock_file(path)?;
    match file.try_lock() {
        Ok(()) => Ok(Some(file)),
        Err(TryLockError::WouldBlock) => Ok(None),
        Err(TryLockError::Error(error)) => bail!("cannot lock {}: {error}", show(path)),
    }
}

fn lock_file(path: &Path) -> Result<File> {
    create_folder(path.parent().unwrap_or(Path::new("")))?;
    File::create(path).with_context(|| format!("cannot lock {}", show(path)))
}

/// A hash of a file, to tell whether it has changed. Not for keeping between versions.
pub fn digest(path: &Path) -> Result<u64> {
    judge_compare::digest(&mut open(path)?).with_context(|| format!("cannot read {}", show(path)))
}

/// A short name for what we keep about a path, which no other path shares.
pub fn cache_key(path: &Path) -> String {
    let hash = judge_compare::digest(&mut path.as_os_str().as_encoded_bytes()).unwrap_or_default();
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let stem: String = stem.chars().filter(char::is_ascii_alphanumeric).take(24).collect();
    format!("{stem}_{hash:016x}")
}
