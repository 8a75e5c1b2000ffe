//! Remembers which cases `stress` saved, so that they can be told from the user's own.
//!
//! The list is `.finds` in the problem's folder. A case is on it only for as long as its files are
//! as we wrote them.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::case::{Case, input_hash};
use super::helpers::Role;
use super::model::Problem;
use super::store::Store;
use super::workspace::Place;
use crate::util::decode::read_text;
use crate::util::files::{self, IfExists};
use crate::util::seed::stable_hash;
use crate::util::text::show;

/// The folder, in a problem's own, for the finds that no longer hold.
const SET_ASIDE: &str = "set-aside";

/// The list, and the problem's cases, which are held against other `judge` processes.
pub struct Finds<'a> {
    problem: &'a Problem,
    store: Store,
    entries: Entries,
}

/// By the name of the case.
type Entries = BTreeMap<String, Entry>;

/// Hashes of a case's files, and of what vouched for them.
#[derive(Serialize, Deserialize)]
struct Entry {
    input: u32,
    answer: Option<u32>,
    grounds: u32,
}

impl<'a> Finds<'a> {
    pub fn open(problem: &'a Problem) -> Result<Self> {
        let store = Store::open(&problem.workspace, &problem.place.testdata)?;
        Ok(Self { problem, store, entries: read_list(&problem.place) })
    }

    /// Whether the problem has any. This takes no lock.
    pub fn exist(place: &Place) -> bool {
        !read_list(place).is_empty()
    }

    /// A case that has this input and this answer already, whoever saved it.
    pub fn identical(&mut self, input: &Path, answer: Option<&Path>) -> Result<Option<Case>> {
        Ok(self.store.identical(input, answer)?.into_iter().next())
    }

    /// Saves a find as the next `stress-N`.
    pub fn save(&mut self, input: &Path, answer: Option<&Path>) -> Result<Case> {
        let name = self.store.free_name("stress");
        let case = self.store.save(&name, input, answer, IfExists::Refuse)?;
        self.confirm(&case)?;
        Ok(case)
    }

    /// The case of this name, if `stress` saved it and nobody has edited it since.
    pub fn get(&self, name: &str) -> Option<Case> {
        let (entry, case) = (self.entries.get(name)?, self.store.get(name)?);
        let answer = case.answer.as_deref().map(input_hash).transpose().ok()?;
        let is_same = input_hash(&case.input).ok()? == entry.input && answer == entry.answer;
        (is_same && case.defect.is_none()).then(|| case.clone())
    }

    /// The finds that were last checked under another spec or other helpers.
    pub fn outdated(&self) -> Result<Vec<Case>> {
        let grounds = grounds(self.problem)?;
        let names = self.entries.iter().filter(|(_, entry)| entry.grounds != grounds);
        Ok(names.filter_map(|(name, _)| self.get(name)).collect())
    }

    pub fn all(&self) -> Vec<Case> {
        self.entries.keys().filter_map(|name| self.get(name)).collect()
    }

    /// Notes that a find holds under the spec and the helpers as they are now.
    pub fn confirm(&mut self, case: &Case) -> Result<()> {
        let entry = Entry {
            input: input_hash(&case.input)?,
            answer: case.answer.as_deref().map(input_hash).transpose()?,
            grounds: grounds(self.problem)?,
        };
        self.entries.insert(case.name.clone(), entry);
        self.write_list()
    }

    pub fn renew(&mut self, case: &Case, answer: &Path) -> Result<()> {
        let case = self.store.complete(case, answer, IfExists::Replace)?;
        self.confirm(&case)
    }

    /// Moves a find out of the cases, and returns where its input is now.
    pub fn set_aside(&mut self, case: &Case) -> Result<PathBuf> {
        let Problem { workspace, place, .. } = self.problem;
        let mut aside = Store::open(workspace, &place.home.join(SET_ASIDE))?;
        let is_free = aside.get(&case.name).is_none();
        let name = if is_free { case.name.clone() } else { aside.free_name(&case.name) };
        let moved = aside.save(&name, &case.input, case.answer.as_deref(), IfExists::Refuse)?;
        // The answer first, since one with no input would be an error.
        let files = case.answer.iter().cloned().chain([case.input.clone(), case.unchecked_mark()]);
        for file in files.filter(|file| files::is_taken(file)) {
            fs::remove_file(&file).with_context(|| format!("cannot remove {}", show(&file)))?;
        }
        self.entries.remove(&case.name);
        self.write_list()?;
        Ok(moved.input)
    }

    fn write_list(&self) -> Result<()> {
        files::replace(&list_path(&self.problem.place), toml::to_string(&self.entries)?.as_bytes())
    }
}

fn list_path(place: &Place) -> PathBuf {
    place.home.join(".finds")
}

/// Without a list that can be read, every case is the user's.
fn read_list(place: &Place) -> Entries {
    let text = read_text(&list_path(place)).unwrap_or_default();
    toml::from_str(&text).unwrap_or_default()
}

/// A hash of all that makes a find legal and gives its answer. It is the same on every machine.
fn grounds(problem: &Problem) -> Result<u32> {
    let mut sources = files::at(&problem.spec.path())?;
    for role in [Role::Reference, Role::Validator] {
        for source in problem.helpers.sources(role)? {
            sources.extend(files::at(source)?);
        }
    }
    let mut bytes = Vec::new();
    for file in sources {
        bytes.extend(fs::read(&file).with_context(|| format!("cannot read {}", show(&file)))?);
    }
    Ok(stable_hash(bytes.into_iter().filter(|&byte| byte != b'\r')))
}
