//! Opening, walking and writing files, with errors that name them.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use tempfile::NamedTempFile;

use crate::text::show;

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

pub fn create_folder(folder: &Path) -> Result<()> {
    fs::create_dir_all(folder).with_context(|| format!("cannot create {}", show(folder)))
}

/// What a folder holds, in no order, hidden names aside. A missing folder holds nothing.
pub fn entries(folder: &Path) -> Result<impl Iterator<Item = Result<fs::DirEntry>> + use<>> {
    let context = format!("cannot read {}", show(folder));
    let listing = match fs::read_dir(folder) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        listing => Some(listing.context(context.clone())?),
    };
    let is_hidden = |entry: &fs::DirEntry| entry.file_name().as_encoded_bytes().starts_with(b".");
    let visible = listing.into_iter().flatten().filter(move |e| !e.as_ref().is_ok_and(is_hidden));
    Ok(visible.map(move |entry| entry.with_context(|| context.clone())))
}

/// Calls `visit` with the relative path of each visible file below `root`, following links.
pub fn walk(root: &Path, visit: &mut dyn FnMut(PathBuf) -> Result<()>) -> Result<()> {
    let mut folders = vec![PathBuf::new()];
    while let Some(folder) = folders.pop() {
        for entry in entries(&root.join(&folder))? {
            let entry = entry?;
            let path = folder.join(entry.file_name());
            let kind = entry.file_type()?;
            if kind.is_symlink() && entry.path().is_dir() {
                let looped =
                    root.join(&folder).canonicalize()?.starts_with(entry.path().canonicalize()?);
                ensure!(
                    !looped,
                    "{} links to a folder that holds it; remove the link",
                    show(&entry.path())
                );
                folders.push(path);
            } else if kind.is_dir() {
                folders.push(path);
            } else {
                visit(path)?;
            }
        }
    }
    Ok(())
}

/// Writes a file whole or not at all, and its folders if need be. Only with `overwrite` may it
/// replace another.
pub fn write(path: &Path, content: impl Read, overwrite: bool) -> Result<()> {
    Draft::new(path, content)?.publish(overwrite)
}

/// A file that is written in full but still has a hidden name. Dropping it leaves nothing.
pub struct Draft {
    file: tempfile::TempPath,
    path: PathBuf,
}

impl Draft {
    pub fn new(path: &Path, mut content: impl Read) -> Result<Self> {
        let folder = path.parent().unwrap_or(Path::new(""));
        create_folder(folder)?;
        let context = || format!("cannot write {}", show(path));
        // Made by `File`, so that it has ordinary permissions and not a temporary file's.
        let mut file: NamedTempFile = (tempfile::Builder::new().prefix(".judge-"))
            .make_in(folder, |name| File::create_new(name))
            .with_context(context)?;
        io::copy(&mut content, file.as_file_mut()).with_context(context)?;
        Ok(Self { file: file.into_temp_path(), path: path.to_owned() })
    }

    pub fn publish(self, overwrite: bool) -> Result<()> {
        let Self { file, path } = self;
        let published = if overwrite { file.persist(&path) } else { file.persist_noclobber(&path) };
        match published.map_err(|failure| failure.error) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {
                bail!("{} exists already; pass --force to replace it", show(&path))
            }
            published => published.with_context(|| format!("cannot write {}", show(&path))),
        }
    }
}

/// Waits for a lock that other `judge` processes respect. It is held until the file is dropped.
pub fn lock(path: &Path) -> Result<File> {
    create_folder(path.parent().unwrap_or(Path::new("")))?;
    let file = File::create(path).and_then(|file| file.lock().map(|()| file));
    file.with_context(|| format!("cannot lock {}", show(path)))
}

/// A hash of a file, to tell whether it has changed. Not for keeping between versions.
pub fn digest(path: &Path) -> Result<u64> {
    hash(open(path)?).with_context(|| format!("cannot read {}", show(path)))
}

fn hash(mut content: impl Read) -> io::Result<u64> {
    use std::hash::Hasher;
    let mut hasher = std::hash::DefaultHasher::new();
    let mut buffer = [0; 16 << 10];
    loop {
        match content.read(&mut buffer)? {
            0 => return Ok(hasher.finish()),
            length => hasher.write(&buffer[..length]),
        }
    }
}

/// A short name for what we keep about a path, which no other path shares.
pub fn nickname(path: &Path) -> String {
    let hash = hash(path.as_os_str().as_encoded_bytes()).unwrap_or_default();
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let stem: String = stem.chars().filter(char::is_ascii_alphanumeric).take(24).collect();
    format!("{stem}_{hash:016x}")
}
