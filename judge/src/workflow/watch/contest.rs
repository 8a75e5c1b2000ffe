//! The problems around the present one, and how the present source of each has done.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::files::Interest;
use crate::problem::latest::Latest;
use crate::problem::short_names::{Choice, LATEST, contest_around};
use crate::problem::verdict::ExitStatus;
use crate::problem::workspace::Workspace;

/// One problem of the contest.
#[derive(Clone)]
pub struct Entry {
    pub name: String,
    /// `Unjudged` unless its files are as they were when it passed or failed.
    pub status: ExitStatus,
}

/// What `watch` knows of the contest that `@` is in.
pub struct Contest {
    workspace: Workspace,
    /// `None` if there is no problem yet.
    pub present: Option<Choice>,
    names: Vec<String>,
    /// The main source of each of those, and of each problem that has a status.
    sources: BTreeMap<String, PathBuf>,
    statuses: BTreeMap<String, ExitStatus>,
}

impl Contest {
    pub fn new(workspace: &Workspace) -> Self {
        let (sources, statuses) = Default::default();
        Self { workspace: workspace.clone(), present: None, names: Vec::new(), sources, statuses }
    }

    /// Finds out what `@` means now, and which problems are around it.
    pub fn update(&mut self) -> Result<()> {
        (self.present, self.names) = (None, Vec::new());
        let problems = self.workspace.problems()?;
        let present = match self.workspace.choose(LATEST) {
            Err(_) if problems.is_empty() => return Ok(()),
            present => present?,
        };
        let builder = self.workspace.builder();
        let package = builder.package().ok().flatten();
        self.sources.retain(|name, _| self.statuses.contains_key(name));
        for name in contest_around(&present.name, problems) {
            // A problem with no solution cannot become `@`.
            let source = builder.find_source(package.as_ref(), &name);
            if source.is_some() || name == present.name {
                self.sources
                    .insert(name.clone(), source.unwrap_or(self.workspace.default_source(&name)));
                self.names.push(name);
            }
        }
        self.present = Some(present);
        Ok(())
    }

    pub fn entries(&self) -> Vec<Entry> {
        let entry = |name: &String| Entry {
            name: name.clone(),
            status: self.statuses.get(name).copied().unwrap_or(ExitStatus::Unjudged),
        };
        self.names.iter().map(entry).collect()
    }

    pub fn present_name(&self) -> Option<&str> {
        Some(&self.present.as_ref()?.name)
    }

    pub fn present_source(&self) -> Option<&Path> {
        Some(self.sources.get(self.present_name()?)?)
    }

    pub fn interest(&self) -> Interest {
        let mut interest = Interest::default();
        interest.present.extend(self.present_source().map(Path::to_owned));
        for (name, source) in &self.sources {
            interest.problems.push(source.clone());
            interest.add_problem(&self.workspace, name);
        }
        if self.present.is_none() {
            interest.problems.push(self.workspace.root.join("testdata"));
        }
        interest
    }

    /// Records how the present problem has done.
    pub fn record(&mut self, status: ExitStatus) {
        if let Some(present) = &self.present {
            self.statuses.insert(present.name.clone(), status);
        }
    }

    /// Forgets each status that these changes may have made untrue.
    pub fn forget(&mut self, changed: &BTreeSet<PathBuf>) {
        for path in changed {
            match self.owner_of(path) {
                Some(problem) => drop(self.statuses.remove(&problem)),
                None => self.statuses.clear(),
            }
        }
    }

    /// Makes `@` the problem this many places to the right, going round at the ends.
    pub fn step(&self, places: isize) {
        let Some(at) = self.names.iter().position(|name| Some(&**name) == self.present_name())
        else {
            return;
        };
        let next = (at as isize + places).rem_euclid(self.names.len() as isize);
        Latest::lock(&self.workspace).choose(&self.names[next as usize]);
    }

    /// The one problem that a file belongs to. `None` if any may use it.
    fn owner_of(&self, path: &Path) -> Option<String> {
        for (name, source) in &self.sources {
            let place = self.workspace.place(name);
            if path == source || path.starts_with(place.home) || path.starts_with(place.testdata) {
                return Some(name.clone());
            }
        }
        let name = path.file_stem()?.to_str()?;
        let is_solution = path == self.workspace.default_source(name)
            && self.workspace.place(name).testdata.is_dir();
        is_solution.then(|| name.to_owned())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_change_clears_its_own_problem_and_a_shared_file_clears_all() {
        let root = tempfile::TempDir::new().unwrap();
        std::fs::create_dir_all(root.path().join("testdata/other")).unwrap();
        let workspace = Workspace::at(root.path().to_owned());
        for (path, left) in [
            ("src/bin/a.rs", "b"),
            ("testdata/b/1.out", "a"),
            ("problems/b/problem.toml", "a"),
            ("src/bin/other.rs", "a b"),
            ("src/bin/module.rs", ""),
            ("src/lib.rs", ""),
            ("problems/defaults.toml", ""),
        ] {
            let mut contest = Contest::new(&workspace);
            for name in ["a", "b"] {
                contest.sources.insert(name.into(), workspace.default_source(name));
                contest.statuses.insert(name.into(), ExitStatus::Passed);
            }
            contest.forget(&BTreeSet::from([root.path().join(path)]));
            assert_eq!(Vec::from_iter(contest.statuses.into_keys()).join(" "), left, "{path}");
        }
    }
}
