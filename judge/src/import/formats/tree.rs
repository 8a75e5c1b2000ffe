//! The files of one package, by their paths within it.

use std::collections::BTreeMap;
use std::io::{Cursor, Read};

use anyhow::{Context, Result};
use judge_compare::NormalizedReader;
use judge_core::util::text::{escape, natural_order};

use super::archive::Archive;
use super::layout::is_litter;
use super::paths::{file_name, join};

/// Contents by path, with `/` between folders.
pub type Files = BTreeMap<String, Vec<u8>>;

/// The part of an archive that is one package.
pub struct Tree<'a> {
    archive: &'a mut Archive,
    /// Its folder within the archive: empty, or ending in `/`.
    root: String,
    positions: BTreeMap<String, usize>,
}

impl<'a> Tree<'a> {
    pub fn new(archive: &'a mut Archive, root: &str) -> Self {
        let mut positions = BTreeMap::new();
        for (at, path) in archive.paths().iter().enumerate() {
            positions.extend(path.strip_prefix(root).map(|inside| (inside.to_owned(), at)));
        }
        Self { archive, root: root.to_owned(), positions }
    }

    /// Forgets the files and folders whose names the format's own tools pass over.
    pub fn ignore(&mut self, is_ignored: fn(&str) -> bool) {
        self.positions.retain(|path, _| !path.split('/').any(is_ignored));
    }

    /// Where a file is in the archive.
    pub fn position(&self, path: &str) -> Option<usize> {
        self.positions.get(path).copied()
    }

    /// The paths of the visible files below a folder, relative to it, in natural order.
    pub fn below(&self, folder: &str) -> Vec<String> {
        let prefix = join(folder, "");
        let later = self.positions.range(prefix.clone()..);
        let inside = later.map_while(|(path, _)| path.strip_prefix(&prefix));
        let mut paths: Vec<_> = inside.filter(|path| !is_litter(path)).map(str::to_owned).collect();
        paths.sort_by(|a, b| natural_order(a.as_bytes(), b.as_bytes()));
        paths
    }

    /// The names of the files and folders directly in a folder.
    pub fn children(&self, folder: &str) -> Vec<String> {
        let mut names = Vec::new();
        for path in self.below(folder) {
            let name = path.split('/').next().unwrap_or_default().to_owned();
            if !names.contains(&name) {
                names.push(name);
            }
        }
        names
    }

    pub fn has_folder(&self, folder: &str) -> bool {
        !self.below(folder).is_empty()
    }

    /// `None` if there is no such file. In a folder, it may be hidden or lie outside the package.
    pub fn bytes(&mut self, path: &str) -> Result<Option<Vec<u8>>> {
        match self.position(path) {
            Some(at) => self.archive.bytes(at).map(Some),
            None => self.archive.unlisted(&format!("{}{path}", self.root)),
        }
    }

    /// The text of a file, however it was saved.
    pub fn text(&mut self, path: &str) -> Result<Option<String>> {
        let Some(bytes) = self.bytes(path)? else { return Ok(None) };
        let mut text = Vec::new();
        NormalizedReader::text(Box::new(Cursor::new(bytes)))
            .read_to_end(&mut text)
            .with_context(|| format!("cannot read {}", escape(path)))?;
        Ok(Some(String::from_utf8_lossy(&text).into_owned()))
    }

    /// A file by its name, or the files of a folder by their paths within it.
    pub fn files(&mut self, path: &str) -> Result<Files> {
        let mut files = Files::new();
        if let Some(at) = self.position(path) {
            files.insert(file_name(path).to_owned(), self.archive.bytes(at)?);
        }
        for inside in self.below(path) {
            files.extend(self.bytes(&join(path, &inside))?.map(|bytes| (inside, bytes)));
        }
        Ok(files)
    }
}
