//! Adds many cases to a folder that may hold some of them already.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::Result;
use judge_core::problem::case::Case;
use judge_core::problem::store::Store;
use judge_core::problem::verdict::ExitStatus;
use judge_core::problem::workspace::Workspace;
use judge_core::process::interrupt;
use judge_core::util::files::IfExists;
use judge_core::util::text::{count, escape, show};
use judge_core::view::log::{Log, warn_of_each};

/// A case that is to be added.
pub struct Incoming {
    pub case: Case,
    /// Two equal cases of different classes are both kept, since their verdicts may differ.
    pub class: usize,
}

impl From<Case> for Incoming {
    fn from(case: Case) -> Self {
        Self { case, class: 0 }
    }
}

/// What became of the cases.
#[derive(Default)]
pub struct Merged {
    pub folder: PathBuf,
    /// The name that each case now goes by, in order.
    pub names: Vec<String>,
    pub added: usize,
    pub replaced: usize,
    pub skipped: usize,
    /// Among those added, the name that each wanted and the one that it got.
    pub renamed: Vec<(String, String)>,
    /// The answers that were kept, though a new case with the same input has another.
    pub disputed: Vec<PathBuf>,
}

impl Merged {
    pub fn exit_status(&self) -> ExitStatus {
        if self.disputed.is_empty() { ExitStatus::Passed } else { ExitStatus::Unjudged }
    }

    /// Says how many cases were added, and what became of the others.
    pub fn tell(&self, log: &mut Log) {
        log.line("added", format_args!("{} to {}", count(self.added, "case"), show(&self.folder)));
        if self.replaced > 0 {
            log.line("replaced", count(self.replaced, "case"));
        }
        if self.skipped > 0 {
            log.line("skipped", format_args!("{} already there", count(self.skipped, "case")));
        }
        let renamed = self.renamed.iter().map(|(wanted, name)| {
            format!("{} to {}: another case has the name", escape(wanted), escape(name))
        });
        log.text += &warn_of_each("renamed", &Vec::from_iter(renamed));
        let advice = "the new answer to this input differs; `import --force` takes the new one";
        let disputed = self.disputed.iter().map(|answer| format!("{}: {advice}", show(answer)));
        log.text += &warn_of_each("kept", &Vec::from_iter(disputed));
        if !self.disputed.is_empty() {
            log.concerns.push("an answer differs from yours");
        }
    }
}

enum Fate {
    Added,
    /// Added under another name, since a different case has its own.
    Renamed,
    Replaced,
    Skipped,
    /// Not added: a case with this input has another answer.
    Disputed(PathBuf),
}

/// Copies the cases in. Doing so twice is harmless.
pub fn merge(
    workspace: &Workspace,
    folder: &Path,
    cases: impl Iterator<Item = Result<Incoming>>,
    if_exists: IfExists,
) -> Result<Merged> {
    let mut merger =
        Merger { store: Store::open(workspace, folder)?, settled: HashMap::new(), if_exists };
    let mut merged = Merged { folder: folder.to_owned(), ..Merged::default() };
    for case in cases {
        interrupt::check()?;
        let Incoming { case, class } = case?;
        let (fate, name) = merger.place(&case, class)?;
        match fate {
            Fate::Added => merged.added += 1,
            Fate::Renamed => {
                merged.added += 1;
                merged.renamed.push((case.name, name.clone()));
            }
            Fate::Replaced => merged.replaced += 1,
            Fate::Skipped => merged.skipped += 1,
            Fate::Disputed(answer) => merged.disputed.push(answer),
        }
        merger.settled.insert(name.clone(), class);
        merged.names.push(name);
    }
    Ok(merged)
}

struct Merger {
    store: Store,
    /// The cases that stand for an earlier one of this import, with its class. Not even force
    /// replaces them.
    settled: HashMap<String, usize>,
    if_exists: IfExists,
}

impl Merger {
    /// What became of a case, and the name that it now goes by.
    fn place(&mut self, case: &Case, class: usize) -> Result<(Fate, String)> {
        let input = &case.input;
        let answer = case.answer.as_deref();
        let is_of_class =
            |other: &Case| self.settled.get(&other.name).is_none_or(|&its| its == class);
        if let Some(same) = self.store.identical(input, answer)?.into_iter().find(is_of_class) {
            return Ok((Fate::Skipped, same.name));
        }
        let is_forced = self.if_exists == IfExists::Replace;
        let is_open =
            |other: &Case| !self.settled.contains_key(&other.name) && other.defect.is_none();
        let twin = self.store.with_input(input)?.find(|other| is_open(other)).cloned();
        if let (Some(answer), Some(twin)) = (answer, twin) {
            let fate = match &twin.answer {
                None => Fate::Added,
                Some(_) if is_forced => Fate::Replaced,
                Some(old) => return Ok((Fate::Disputed(old.clone()), twin.name)),
            };
            return Ok((fate, self.store.complete(&twin, answer, self.if_exists)?.name));
        }
        let (fate, name) = match self.store.get(&case.name) {
            None => (Fate::Added, case.name.clone()),
            Some(old) if is_forced && is_open(old) => (Fate::Replaced, old.name.clone()),
            Some(_) => (Fate::Renamed, self.store.free_name(&case.name)),
        };
        Ok((fate, self.store.save(&name, input, answer, self.if_exists)?.name))
    }
}
