//! Saves cases into a folder: whole or not at all, and never over another unless forced.

use std::collections::HashMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::case::{Case, Cases};
use super::config::FileName;
use super::workspace::Workspace;
use crate::util::files::{self, IfExists, StagedFile, digest};
use crate::util::text::{escape, first_numbered, show};

/// Leaves room for an extension within the 255 bytes that file systems allow.
const LONGEST_NAME: usize = 200;

/// A folder of cases, held against other `judge` processes so that their names never collide.
pub struct Store {
    _lock: File,
    folder: PathBuf,
    cases: Vec<Case>,
    /// In lower case, since on Windows and macOS `A.in` is `a.in`.
    by_name: HashMap<String, Vec<usize>>,
    /// By the digest of the input. Made when first needed, since it reads every input.
    by_input: Option<HashMap<u64, Vec<usize>>>,
    /// The digests of the answers that were read so far. Many cases may share one input.
    answers: HashMap<usize, Option<u64>>,
}

impl Store {
    /// Waits for the folder's lock, and lists its cases. The folder need not exist yet.
    pub fn open(workspace: &Workspace, folder: &Path) -> Result<Self> {
        let lock = files::lock(&workspace.builds().join("locks").join(files::cache_key(folder)))?;
        files::remove_drafts(folder);
        let mut store = Self {
            _lock: lock,
            folder: folder.to_owned(),
            cases: Vec::new(),
            by_name: HashMap::new(),
            by_input: None,
            answers: HashMap::new(),
        };
        Cases::find(folder)?.iter().for_each(|case| store.remember(case));
        Ok(store)
    }

    /// The case that has this name, in any capitals.
    pub fn get(&self, name: &str) -> Option<&Case> {
        self.position(name).map(|at| &self.cases[at])
    }

    /// The first of `PREFIX-1`, `PREFIX-2`... that no case has.
    pub fn free_name(&self, prefix: &str) -> String {
        first_numbered(&format!("{prefix}-"), |name| self.get(name).is_some())
    }

    /// The cases whose input has the same bytes as this file.
    pub fn with_input(&mut self, input: &Path) -> Result<impl Iterator<Item = &Case>> {
        Ok(self.places_of(input)?.into_iter().map(|at| &self.cases[at]))
    }

    /// The cases with the same input and the same answer. With no answer given, any will do.
    pub fn identical(&mut self, input: &Path, answer: Option<&Path>) -> Result<Vec<Case>> {
        let mut alike = self.places_of(input)?;
        if let Some(answer) = answer {
            let answer = digest(answer)?;
            alike.retain(|&at| self.answer_digest(at) == Some(answer));
        }
        Ok(alike.into_iter().map(|at| self.cases[at].clone()).collect())
    }

    fn places_of(&mut self, input: &Path) -> Result<Vec<usize>> {
        let by_input = self.by_input.get_or_insert_with(|| index(&self.cases));
        Ok(by_input.get(&digest(input)?).cloned().unwrap_or_default())
    }

    fn answer_digest(&mut self, at: usize) -> Option<u64> {
        let read = || digest(self.cases[at].answer.as_ref()?).ok();
        *self.answers.entry(at).or_insert_with(read)
    }

    /// Fails if [`Self::save`] would refuse this name.
    pub fn check_name(&self, name: &str, if_exists: IfExists) -> Result<()> {
        let Some(old) = self.get(name) else {
            ensure!(
                name.split('/').all(is_portable),
                "`{}` cannot name a case on every system; use letters, digits, `-` and `_`",
                escape(name)
            );
            return Ok(());
        };
        old.check()?;
        let advice = "choose another name, or pass --force to replace it";
        ensure!(if_exists == IfExists::Replace, "{} exists already; {advice}", show(&old.input));
        Ok(())
    }

    /// Copies these files in as a case. One that it replaces keeps its file names, so that no
    /// `.out` appears beside an `.ans`, and loses an answer that belonged to another input.
    pub fn save(
        &mut self,
        name: &str,
        input: &Path,
        answer: Option<&Path>,
        if_exists: IfExists,
    ) -> Result<Case> {
        self.check_name(name, if_exists)?;
        let old = self.get(name).cloned();
        // The same input again is no reason to lose its answer.
        if let Some(old) = &old
            && answer.is_none()
            && digest(&old.input).ok() == Some(digest(input)?)
        {
            return Ok(old.clone());
        }
        let fresh = || Case::new(name, &self.folder.join(format!("{name}.in")), None);
        let mut case = old.clone().unwrap_or_else(fresh);
        let answer_path = answer_path(&case);
        // All that can fail for lack of space or input comes before the first visible change.
        let input = StagedFile::new(&case.input, files::open(input)?)?;
        let answer =
            answer.map(|path| StagedFile::new(&answer_path, files::open(path)?)).transpose()?;
        if let Some(stale) = case.answer.take() {
            fs::remove_file(&stale).with_context(|| format!("cannot replace {}", show(&stale)))?;
        }
        input.publish(if old.is_some() { IfExists::Replace } else { IfExists::Refuse })?;
        if let Some(answer) = answer {
            let published = answer.publish(IfExists::Refuse);
            if published.is_err() && old.is_none() {
                let _ = fs::remove_file(&case.input);
            }
            published?;
            case.answer = Some(answer_path);
        }
        self.record(&case)?;
        Ok(case)
    }

    /// Gives an existing case its answer, and leaves its input alone.
    pub fn complete(&mut self, case: &Case, answer: &Path, if_exists: IfExists) -> Result<Case> {
        let path = answer_path(case);
        files::write(&path, files::open(answer)?, if_exists)?;
        // The answer outranks such a mark, so one that is left does no harm.
        let _ = fs::remove_file(case.unchecked_mark());
        let case = Case { answer: Some(path), ..case.clone() };
        if let Some(at) = self.position(&case.name) {
            self.update(at, &case);
        }
        Ok(case)
    }

    fn position(&self, name: &str) -> Option<usize> {
        let alike = self.by_name.get(&name.to_lowercase())?;
        alike.iter().find(|&&at| self.cases[at].name == name).or(alike.first()).copied()
    }

    fn remember(&mut self, case: Case) {
        self.by_name.entry(case.name.to_lowercase()).or_default().push(self.cases.len());
        self.cases.push(case);
    }

    fn update(&mut self, at: usize, case: &Case) {
        self.cases[at] = case.clone();
        self.answers.remove(&at);
    }

    /// Brings the indexes up to date with a case just saved.
    fn record(&mut self, case: &Case) -> Result<()> {
        let replaced = self.position(&case.name);
        if let Some(by_input) = &mut self.by_input {
            if let Some(old) = replaced {
                by_input.values_mut().for_each(|alike| alike.retain(|&at| at != old));
            }
            let at = replaced.unwrap_or(self.cases.len());
            by_input.entry(digest(&case.input)?).or_default().push(at);
        }
        match replaced {
            Some(at) => self.update(at, case),
            None => self.remember(case.clone()),
        }
        Ok(())
    }
}

/// Whether every system can hold a visible file of this name, with an extension after it.
pub fn is_portable(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or(name).trim_end().to_lowercase();
    let is_device = matches!(
        stem.as_bytes(),
        b"con"
            | b"prn"
            | b"aux"
            | b"nul"
            | [b'c', b'o', b'm', b'0'..=b'9']
            | [b'l', b'p', b't', b'0'..=b'9']
    );
    let is_odd = name.starts_with('.') || name.contains(['<', '>', '"', '|', '?', '*']);
    FileName::try_from(name.to_owned()).is_ok()
        && !is_device
        && !is_odd
        && name.len() <= LONGEST_NAME
}

fn answer_path(case: &Case) -> PathBuf {
    case.answer.clone().unwrap_or_else(|| case.input.with_extension("out"))
}

/// The positions of the cases, by the digest of their input. A case that cannot be read equals
/// nothing; judging it will say why.
fn index(cases: &[Case]) -> HashMap<u64, Vec<usize>> {
    let mut index = HashMap::<_, Vec<_>>::new();
    for (at, case) in cases.iter().enumerate().filter(|(_, case)| case.defect.is_none()) {
        if let Ok(digest) = digest(&case.input) {
            index.entry(digest).or_default().push(at);
        }
    }
    index
}
