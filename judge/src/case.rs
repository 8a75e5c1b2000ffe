//! Finds the cases in a folder, and pairs each input with its answer.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use anyhow::Result;
use glob::{MatchOptions, Pattern};

use crate::files;
use crate::text::{self, show};

#[derive(Clone, Debug)]
pub struct Case {
    /// The input's path within its folder, without `.in`.
    pub name: String,
    pub input: PathBuf,
    pub answer: Option<PathBuf>,
    /// Why these files do not make a case that can be judged.
    pub defect: Option<String>,
}

impl Case {
    pub fn new(name: impl Into<String>, input: &Path, answer: Option<&Path>) -> Self {
        let (input, answer) = (input.to_owned(), answer.map(Path::to_owned));
        Self { name: name.into(), input, answer, defect: None }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Input,
    Answer,
    /// `1.in.txt`, as Notepad saves `1.in`. Skipping it in silence would be a false pass.
    Misnamed,
}

static PATTERNS: LazyLock<[(Pattern, Kind); 6]> = LazyLock::new(|| {
    [
        ("*.in", Kind::Input),
        ("*.out", Kind::Answer),
        ("*.ans", Kind::Answer),
        ("*.in.txt", Kind::Misnamed),
        ("*.out.txt", Kind::Misnamed),
        ("*.ans.txt", Kind::Misnamed),
    ]
    .map(|(pattern, kind)| (Pattern::new(pattern).expect("a valid glob"), kind))
});

/// The cases of one folder, in natural order. Only file names are held, since there may be
/// very many.
#[derive(Default)]
pub struct Cases {
    folder: PathBuf,
    files: Vec<Box<Path>>,
    /// Where each case begins in `files`.
    starts: Vec<u32>,
}

impl Cases {
    pub fn find(folder: &Path) -> Result<Self> {
        let mut files: Vec<Box<Path>> = Vec::new();
        // `glob::glob` would skip names that are not UTF-8, so its patterns are applied to a walk.
        files::walk(folder, &mut |path| {
            files.extend(kind_of(&path).map(|_| Box::from(path.as_path())));
            Ok(())
        })?;
        files.sort_unstable_by(|a, b| text::natural_order(stem(a), stem(b)).then(a.cmp(b)));
        let is_start = |&at: &usize| at == 0 || stem(&files[at - 1]) != stem(&files[at]);
        let starts = (0..files.len()).filter(is_start).map(|at| at as u32).collect();
        Ok(Self { folder: folder.to_owned(), files, starts })
    }

    pub fn is_empty(&self) -> bool {
        self.starts.is_empty()
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = Case> + Send {
        self.starts.iter().map(|&start| self.case_at(start as usize))
    }

    /// The cases whose names are wanted.
    pub fn named(&self, wanted: impl Fn(&str) -> bool + Send) -> impl Iterator<Item = Case> + Send {
        let starts = self.starts.iter().map(|&start| start as usize);
        starts.filter(move |&at| wanted(&name_of(&self.files[at]))).map(|at| self.case_at(at))
    }

    pub fn names(&self) -> impl Iterator<Item = String> {
        self.starts.iter().map(|&start| name_of(&self.files[start as usize]))
    }

    pub fn retain(&mut self, keep: impl Fn(&str) -> bool) {
        self.starts.retain(|&start| keep(&name_of(&self.files[start as usize])));
    }

    fn case_at(&self, start: usize) -> Case {
        let first = &self.files[start];
        let group = self.files[start..].iter().take_while(|file| stem(file) == stem(first));
        let of_kind = |kind| {
            let files = group.clone().filter(|file| kind_of(file) == Some(kind));
            files.map(|file| self.folder.join(file)).collect::<Vec<_>>()
        };
        let (inputs, answers) = (of_kind(Kind::Input), of_kind(Kind::Answer));
        let input = inputs.first().cloned().unwrap_or_else(|| self.folder.join(first));
        let defect = match (&inputs[..], &answers[..]) {
            ([one, other, ..], _) | (_, [one, other, ..]) => {
                Some(format!("{} and {} are ambiguous; keep one", show(one), show(other)))
            }
            ([], []) => Some(format!("{} is not read; drop the .txt from its name", show(&input))),
            ([], [stray]) => {
                Some(format!("{} has no input; add the .in file, or remove it", show(stray)))
            }
            ([_], _) => None,
        };
        Case { name: name_of(first), input, answer: answers.into_iter().next(), defect }
    }
}

fn kind_of(path: &Path) -> Option<Kind> {
    let name = path.file_name().map(OsStr::to_string_lossy)?;
    let any_case = MatchOptions { case_sensitive: false, ..MatchOptions::new() };
    PATTERNS.iter().find(|(pattern, _)| pattern.matches_with(&name, any_case)).map(|found| found.1)
}

fn stem(path: &Path) -> &[u8] {
    let bytes = path.as_os_str().as_encoded_bytes();
    &bytes[..memchr::memrchr(b'.', bytes).unwrap_or(bytes.len())]
}

fn name_of(path: &Path) -> String {
    let mut name = String::new();
    for chunk in stem(path).utf8_chunks() {
        name += &chunk.valid().replace(std::path::MAIN_SEPARATOR, "/");
        // Spelled out, so that two such names stay distinct.
        name.extend(chunk.invalid().iter().map(|byte| format!("%{byte:02X}")));
    }
    name
}
