//! A folder or a zip, as one list of files.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use judge_core::problem::case::Case;
use judge_core::process::interrupt;
use judge_core::util::text::{escape, show};
use judge_core::util::{files, units};
use zip::ZipArchive;

use super::layout::Pair;
use super::links;

pub const MOST_FILES: usize = 200_000;
const MOST_BYTES: u64 = 8 << 30;
/// Of all that is read into memory: a package's settings and programs.
const MOST_HELD: u64 = 1 << 30;

/// An open folder or zip. Its files are known by their positions in `paths`.
pub struct Archive {
    path: PathBuf,
    /// With `/` between folders. They are only ever read as text, never joined to a folder.
    paths: Vec<String>,
    content: Content,
    held: u64,
}

/// Where each of `paths` is.
enum Content {
    Folder(Vec<PathBuf>),
    Zip(ZipArchive<BufReader<File>>, Vec<usize>),
}

impl Archive {
    /// `None` for a file that is no zip.
    pub fn open(path: &Path) -> Result<Option<Self>> {
        let slashed = |name: &str| name.replace('\\', "/");
        let (paths, content) = if path.is_dir() {
            let files = list(path)?;
            let paths = files.iter().map(|file| slashed(&file.to_string_lossy())).collect();
            (paths, Content::Folder(files))
        } else if is_zip(path)? {
            let mut zip = ZipArchive::new(BufReader::new(files::open(path)?))
                .with_context(|| format!("{} is damaged; download it again", show(path)))?;
            check_count(path, zip.len())?;
            check_unique(path, zip.central_directory_start())?;
            let mut paths = zip.file_names().map(slashed).collect();
            let entries =
                links::follow(&mut zip, &mut paths, MOST_FILES).with_context(|| show(path))?;
            (paths, Content::Zip(zip, entries))
        } else {
            return Ok(None);
        };
        Ok(Some(Self { path: path.to_owned(), paths, content, held: 0 }))
    }

    pub fn paths(&self) -> &[String] {
        &self.paths
    }

    /// The whole content of one file.
    pub fn bytes(&mut self, at: usize) -> Result<Vec<u8>> {
        let size = self.size(at).with_context(|| self.failure(at))?;
        self.hold(size)?;
        let mut bytes = Vec::new();
        self.unpack(at, &mut bytes).with_context(|| self.failure(at))?;
        Ok(bytes)
    }

    /// A file that a folder's list leaves out, as it is hidden or lies outside.
    pub fn unlisted(&mut self, path: &str) -> Result<Option<Vec<u8>>> {
        let path = self.path.join(path);
        if !matches!(self.content, Content::Folder(_)) || !path.is_file() {
            return Ok(None);
        }
        self.hold(files::open(&path)?.metadata()?.len())?;
        fs::read(&path).map(Some).with_context(|| format!("cannot read {}", show(&path)))
    }

    /// Fails if the cases are too large or damaged, so that a bad archive changes nothing.
    pub fn verify(&mut self, pairs: &[Pair]) -> Result<()> {
        let files = || pairs.iter().flat_map(|pair| pair.answer.into_iter().chain([pair.input]));
        let mut total = 0u64;
        for at in files() {
            total = total.saturating_add(self.size(at).with_context(|| self.failure(at))?);
        }
        let (name, most) = (show(&self.path), units::size(MOST_BYTES));
        ensure!(total <= MOST_BYTES, "{name} holds over {most} of cases; import a part of them");
        if matches!(self.content, Content::Zip(..)) {
            for at in files() {
                interrupt::check()?;
                self.unpack(at, &mut io::sink()).with_context(|| self.failure(at))?;
            }
        }
        Ok(())
    }

    /// A case as files on disk. Those of a zip lie in `scratch`, and last until the next call.
    pub fn case(&mut self, pair: &Pair, scratch: &Path) -> Result<Case> {
        let mut file =
            |at, name| self.file(at, scratch.join(name)).with_context(|| self.failure(at));
        let answer = pair.answer.map(|at| file(at, "answer")).transpose()?;
        Ok(Case::new(&pair.name, &file(pair.input, "input")?, answer.as_deref()))
    }

    fn hold(&mut self, bytes: u64) -> Result<()> {
        self.held = self.held.saturating_add(bytes);
        let most = units::size(MOST_HELD);
        ensure!(self.held <= MOST_HELD, "it holds over {most} besides its cases");
        Ok(())
    }

    fn size(&mut self, at: usize) -> Result<u64> {
        match &mut self.content {
            Content::Folder(files) => {
                Ok(files::open(&self.path.join(&files[at]))?.metadata()?.len())
            }
            Content::Zip(zip, entries) => {
                let entry = zip.by_index_raw(entries[at])?;
                ensure!(!entry.is_symlink(), "it is a link to nothing in the zip");
                Ok(entry.size())
            }
        }
    }

    fn file(&mut self, at: usize, spare: PathBuf) -> Result<PathBuf> {
        if let Content::Folder(files) = &self.content {
            return Ok(self.path.join(&files[at]));
        }
        // Cut to length afterwards: ext4 flushes a file that was emptied and written again.
        let mut file = File::options().create(true).write(true).truncate(false).open(&spare)?;
        let length = self.unpack(at, &mut file)?;
        file.set_len(length)?;
        Ok(spare)
    }

    fn unpack(&mut self, at: usize, target: &mut impl Write) -> Result<u64> {
        // The limit is checked on the sizes that the zip declares, so hold it to them.
        let size = self.size(at)?;
        let length = io::copy(&mut self.reader(at)?.take(size + 1), target)?;
        ensure!(length == size, "it is not of the size that the zip declares");
        Ok(length)
    }

    fn reader(&mut self, at: usize) -> Result<Box<dyn Read + '_>> {
        Ok(match &mut self.content {
            Content::Folder(files) => Box::new(files::open(&self.path.join(&files[at]))?),
            Content::Zip(zip, entries) => Box::new(zip.by_index(entries[at])?),
        })
    }

    fn failure(&self, at: usize) -> String {
        match self.content {
            Content::Folder(_) => "nothing was imported".into(),
            Content::Zip(..) => format!(
                "cannot unpack {} from {}; if another tool can, import the folder that it makes",
                escape(&self.paths[at]),
                show(&self.path)
            ),
        }
    }
}

fn is_zip(path: &Path) -> Result<bool> {
    let mut start = [0; 2];
    Ok(files::open(path)?.read_exact(&mut start).is_ok() && start == *b"PK")
}

/// The `zip` crate keeps only the last file of a name, which would lose a case unseen. So read
/// the names from the zip's directory, which lies at `start` (APPNOTE.TXT, section 4.3.12).
fn check_unique(path: &Path, start: u64) -> Result<()> {
    let mut file = BufReader::new(files::open(path)?);
    file.seek(SeekFrom::Start(start))?;
    let (mut header, mut seen) = ([0; 46], HashSet::new());
    while file.read_exact(&mut header).is_ok() && header.starts_with(b"PK\x01\x02") {
        let [name, extra, comment] =
            [28, 30, 32].map(|at| u16::from_le_bytes([header[at], header[at + 1]]));
        let mut name = vec![0; name.into()];
        file.read_exact(&mut name)?;
        file.seek_relative(i64::from(extra) + i64::from(comment))?;
        ensure!(
            name.ends_with(b"/") || seen.insert(name.clone()),
            "{} holds two files named {}; unpack it, keep the right one, and import the folder",
            show(path),
            escape(&name)
        );
    }
    Ok(())
}

fn list(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    files::walk(folder, &mut |file| {
        interrupt::check()?;
        files.push(file);
        check_count(folder, files.len())
    })?;
    Ok(files)
}

fn check_count(path: &Path, files: usize) -> Result<()> {
    ensure!(files <= MOST_FILES, "{} holds over {MOST_FILES} files; import a part", show(path));
    Ok(())
}
