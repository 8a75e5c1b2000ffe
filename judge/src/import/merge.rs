//! Adds many cases to a folder that may hold some of them already.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::case::Case;
use crate::process::interrupt;
use crate::report::Receipt;
use crate::store::Store;
use crate::text::{count, escape, show};
use crate::verdict::Standing;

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
    folder: &Path,
    cases: impl Iterator<Item = Result<Case>>,
    force: bool,
    receipt: &mut Receipt,
) -> Result<Standing> {
    let mut merger = Merger { store: Store::open(folder)?, settled: HashSet::new(), force };
    let (mut added, mut replaced, mut skipped) = (0, 0, 0);
    let (mut renamed, mut disputed) = (Vec::new(), Vec::new());
    for case in cases {
        interrupt::check()?;
        let case = case?;
        let (fate, name) = merger.place(&case)?;
        match fate {
            Fate::Added => added += 1,
            Fate::Renamed => {
                added += 1;
                renamed.push(format!(
                    "{} to {}: another case has the name",
                    escape(&case.name),
                    escape(&name)
                ));
            }
            Fate::Replaced => replaced += 1,
            Fate::Skipped => skipped += 1,
            Fate::Disputed(answer) => disputed.push(format!(
                "{}: the new answer to this input differs; `import --force` takes the new one",
                show(&answer)
            )),
        }
        merger.settled.insert(name);
    }
    receipt.line("added", format_args!("{} to {}", count(added, "case"), show(folder)));
    if replaced > 0 {
        receipt.line("replaced", count(replaced, "case"));
    }
    if skipped > 0 {
        receipt.line("skipped", format_args!("{} already there", count(skipped, "case")));
    }
    receipt.warn_of_each("renamed", &renamed);
    receipt.warn_of_each("kept", &disputed);
    Ok(if disputed.is_empty() { Standing::Passed } else { Standing::Unjudged })
}

struct Merger {
    store: Store,
    /// The cases that stand for an earlier one of this import. Not even force replaces them.
    settled: HashSet<String>,
    force: bool,
}

impl Merger {
    /// What became of a case, and the name that it now goes by.
    fn place(&mut self, case: &Case) -> Result<(Fate, String)> {
        let (input, answer) = (&case.input, case.answer.as_deref());
        if let Some(same) = self.store.identical(input, answer)? {
            return Ok((Fate::Skipped, same.name));
        }
        let is_open = |other: &Case| !self.settled.contains(&other.name) && other.defect.is_none();
        if let Some((twin, answer)) =
            self.store.with_input(input)?.into_iter().find(is_open).zip(answer)
        {
            let fate = match &twin.answer {
                None => Fate::Added,
                Some(_) if self.force => Fate::Replaced,
                Some(old) => return Ok((Fate::Disputed(old.clone()), twin.name)),
            };
            return Ok((fate, self.store.complete(&twin, answer, self.force)?.name));
        }
        let (fate, name) = match self.store.get(&case.name) {
            None => (Fate::Added, case.name.clone()),
            Some(old) if self.force && is_open(old) => (Fate::Replaced, old.name.clone()),
            Some(_) => (Fate::Renamed, self.store.free_name(&case.name)),
        };
        Ok((fate, self.store.save(&name, input, answer, self.force)?.name))
    }
}
