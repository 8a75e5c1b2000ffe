//! Finds the cases in a folder, and pairs each input with its answer.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::misplaced::NOTEPAD_CASES;
use crate::util::decode::{self, read_text};
use crate::util::files;
use crate::util::seed::stable_hash;
use crate::util::text::{self, show};

/// One input, and its answer if it has one.
#[derive(Clone, Debug, PartialEq)]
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
        Self {
            name: name.into(),
            input: input.to_owned(),
            answer: answer.map(Path::to_owned),
            defect: None,
        }
    }

    /// Fails if its files do not make a case.
    pub fn check(&self) -> Result<()> {
        match &self.defect {
            Some(defect) => bail!("{defect}"),
            None => Ok(()),
        }
    }

    /// Records that this input was saved for a crash or an exceeded limit, and needs no answer.
    pub fn mark_unchecked(&self) -> Result<()> {
        files::replace(&self.unchecked_mark(), format!("{}\n", self.digest()?).as_bytes())
    }

    /// Whether it has that mark and no answer. The mark lapses if the input changes.
    pub fn is_unchecked(&self) -> bool {
        let is_marked = |mark: String| self.digest().is_ok_and(|digest| digest == mark.trim());
        self.answer.is_none() && read_text(&self.unchecked_mark()).is_ok_and(is_marked)
    }

    pub(super) fn unchecked_mark(&self) -> PathBuf {
        self.input.with_extension("unchecked")
    }

    fn digest(&self) -> Result<String> {
        Ok(format!("{:08x}", input_hash(&self.input)?))
    }
}

/// A hash of an input's text, which is the same in every release.
pub(crate) fn input_hash(input: &Path) -> Result<u32> {
    let mut text = Vec::new();
    decode::case_file(input)?.copy_to(&mut text)?;
    Ok(stable_hash(text))
}

/// What a file is to its case.
#[derive(Clone, Copy, PartialEq)]
enum CaseFile {
    Input,
    Answer,
    /// Such as `1.in.txt`.
    Misnamed,
}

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
    /// The cases in and below a folder. A missing folder has none.
    pub fn find(folder: &Path) -> Result<Self> {
        let mut files: Vec<Box<Path>> = Vec::new();
        files::walk(folder, &mut |path| {
            // A link that leads nowhere may have been a folder of cases.
            if kind_of(&path).is_some() || files::is_dangling(&folder.join(&path)) {
                files.push(path.into());
            }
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

    /// Drops the cases whose names are not wanted.
    pub fn retain(&mut self, keep: impl Fn(&str) -> bool) {
        self.starts.retain(|&start| keep(&name_of(&self.files[start as usize])));
    }

    /// The case whose files begin at this index.
    fn case_at(&self, start: usize) -> Case {
        let first = &self.files[start];
        let mut inputs = Vec::new();
        let mut answers = Vec::new();
        let mut dangling = None;
        for file in self.files[start..].iter().take_while(|file| stem(file) == stem(first)) {
            let path = self.folder.join(file);
            match kind_of(file) {
                Some(CaseFile::Input) => inputs.push(path),
                Some(CaseFile::Answer) => answers.push(path),
                Some(CaseFile::Misnamed) => {}
                None => dangling = dangling.or(Some(path)),
            }
        }
        let input = inputs.first().cloned().unwrap_or_else(|| self.folder.join(first));
        let defect = match (&dangling, &inputs[..], &answers[..]) {
            (Some(link), ..) => {
                Some(format!("{} is a link that leads nowhere; mend or remove it", show(link)))
            }
            (_, [one, other, ..], _) | (_, _, [one, other, ..]) => {
                Some(format!("{} and {} are ambiguous; keep one", show(one), show(other)))
            }
            (_, [], []) => {
                Some(format!("{} is not read; drop the .txt from its name", show(&input)))
            }
            (_, [], [stray]) => {
                Some(format!("{} has no input; add the .in file, or remove it", show(stray)))
            }
            (_, [_], _) => None,
        };
        Case { name: name_of(first), input, answer: answers.into_iter().next(), defect }
    }
}

fn kind_of(path: &Path) -> Option<CaseFile> {
    let name = path.as_os_str().as_encoded_bytes();
    let ends_with = |suffix: &str| {
        name[name.len().saturating_sub(suffix.len())..].eq_ignore_ascii_case(suffix.as_bytes())
    };
    if ends_with(".in") {
        Some(CaseFile::Input)
    } else if ends_with(".out") || ends_with(".ans") {
        Some(CaseFile::Answer)
    } else if NOTEPAD_CASES.into_iter().any(ends_with) {
        Some(CaseFile::Misnamed)
    } else {
        None
    }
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
