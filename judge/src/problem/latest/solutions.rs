//! The solutions of a workspace, and the state of each of their files.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::saves::{Change, Save};
use crate::problem::name::Names;
use crate::problem::workspace::Workspace;
use crate::util::files;
use crate::util::normalize::read_text;
use crate::util::seed::stable_hash;
use crate::util::text::natural_order;

/// By the canonical path of the file.
pub type Snapshots = BTreeMap<PathBuf, Snapshot>;

/// One source file at one time.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Snapshot {
    date: SystemTime,
    text_hash: u32,
    /// A hash of what no formatter changes.
    code_hash: u32,
    /// The files that it declares as modules, or includes.
    modules: Vec<PathBuf>,
}

/// Every solution, whether or not its problem has cases yet.
pub struct Solutions {
    /// In natural order.
    solutions: Vec<SolutionFiles>,
    pub files: Snapshots,
}

struct SolutionFiles {
    problem: String,
    /// Its main source, and then the modules that are its alone.
    paths: Vec<PathBuf>,
}

impl Solutions {
    /// A file whose date is as in `known` is not read again.
    pub fn find(workspace: &Workspace, known: &Snapshots) -> Result<Self> {
        let mut names = Vec::from_iter(Names::of_problems(workspace)?.iter().cloned());
        names.sort_by(|a, b| natural_order(a.as_bytes(), b.as_bytes()));
        let builder = workspace.builder();
        let package = builder.package().ok().flatten();

        let mut found = Self { solutions: Vec::new(), files: Snapshots::new() };
        for problem in names {
            let main = builder.find_source(package.as_ref(), &problem);
            if let Some(main) = main.and_then(|main| main.canonicalize().ok()) {
                let paths = found.follow_modules(main, known);
                found.solutions.push(SolutionFiles { problem, paths });
            }
        }
        found.leave_out_shared_files(&workspace.problems()?);
        Ok(found)
    }

    pub fn has(&self, problem: &str) -> bool {
        self.solutions.iter().any(|solution| solution.problem == problem)
    }

    /// A save for each file whose date is not as it was `before`, the newest first.
    pub fn saves_since(&self, before: &Snapshots) -> Vec<Save> {
        let mut saves = Vec::new();
        for SolutionFiles { problem, paths } in &self.solutions {
            for path in paths {
                let Some(now) = self.files.get(path) else { continue };
                let change = match before.get(path) {
                    Some(then) if then.date == now.date => continue,
                    Some(then) if then.text_hash == now.text_hash => Change::None,
                    Some(then) if then.code_hash == now.code_hash => Change::Layout,
                    _ => Change::Code,
                };
                saves.push(Save { problem: problem.clone(), date: now.date, change });
            }
        }
        saves.sort_by_key(|save| Reverse(save.date));
        saves
    }

    /// Takes a snapshot of a main source and of each of its modules, and returns their paths.
    fn follow_modules(&mut self, main: PathBuf, known: &Snapshots) -> Vec<PathBuf> {
        let mut paths = vec![main];
        let mut next = 0;
        while let Some(path) = paths.get(next).cloned() {
            next += 1;
            let Some(date) = files::modified(&path) else { continue };
            let unchanged = known.get(&path).filter(|known| known.date == date).cloned();
            let snapshot = unchanged.unwrap_or_else(|| Snapshot::take(&path, date));
            for module in snapshot.modules.iter().flat_map(|module| module.canonicalize()) {
                if !paths.contains(&module) {
                    paths.push(module);
                }
            }
            self.files.insert(path, snapshot);
        }
        paths
    }

    /// A module in `src/bin` is no solution, and one that several solutions share chooses none.
    fn leave_out_shared_files(&mut self, problems: &[String]) {
        let mut users = HashMap::<PathBuf, usize>::new();
        for module in self.solutions.iter().flat_map(|solution| &solution.paths[1..]) {
            *users.entry(module.clone()).or_default() += 1;
        }
        self.solutions.retain(|solution| {
            !users.contains_key(&solution.paths[0]) || problems.contains(&solution.problem)
        });
        for solution in &self.solutions {
            *users.entry(solution.paths[0].clone()).or_default() += 1;
        }
        for solution in &mut self.solutions {
            let main = solution.paths[0].clone();
            solution.paths.retain(|path| *path == main || users[path] == 1);
        }
    }
}

impl Snapshot {
    fn take(path: &Path, date: SystemTime) -> Self {
        let text = read_text(path).unwrap_or_default();
        let text_hash = stable_hash(text.trim_end().bytes());
        Self { date, text_hash, code_hash: code_hash(&text), modules: modules(path, &text) }
    }
}

/// rustfmt moves spaces, adds or drops separators and braces, and sorts imports.
fn code_hash(text: &str) -> u32 {
    let is_import = |statement: &&str| {
        !statement.contains('(') && statement.split_whitespace().any(|word| word == "use")
    };
    let code = text.split(';').filter(|statement| !is_import(statement)).flat_map(str::bytes);
    stable_hash(code.filter(|byte| !byte.is_ascii_whitespace() && !b",{}".contains(byte)))
}

/// Every path that a `mod name;`, a `#[path]` or an `include!` in a file may mean. It goes by the
/// look of the text, since a solution in the making need not parse.
fn modules(file: &Path, text: &str) -> Vec<PathBuf> {
    let mut paths = Vec::new();
    for statement in text.split(';') {
        let quoted = statement.split('"').filter(|part| part.ends_with(".rs"));
        paths.extend(quoted.map(|path| file.with_file_name(path)));

        let mut words = statement.trim_end().rsplit(|c: char| c.is_whitespace() || c == ']');
        if let (Some(name), Some("mod")) = (words.next(), words.next()) {
            for stem in [file.with_file_name(name), file.with_extension("").join(name)] {
                paths.extend([stem.join("mod.rs"), stem.with_extension("rs")]);
            }
        }
    }
    paths
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn formatting_is_told_from_an_edit() {
        let typed = "use b::x;use a::{z,y};fn main(){match f(a-b){1=>{g()} _=>h(1,2)}}";
        let formatted = "use a::{y, z};\nuse b::x;\nfn main() {\n    match f(a - b) {\n        \
            1 => g(),\n        _ => h(1, 2),\n    }\n}\n";
        assert_eq!(code_hash(typed), code_hash(formatted));
        assert_ne!(code_hash(typed), code_hash(&formatted.replace("a - b", "b - a")));
    }

    #[test]
    fn a_module_is_found_however_it_is_declared() {
        for (text, module) in [
            ("mod m; fn main(", "bin/m.rs"),
            ("#[macro_use]mod m;", "bin/m/mod.rs"),
            ("// Parts.\npub mod m ;", "bin/p/m.rs"),
            ("#[path = \"../x.rs\"]\nmod m;", "bin/../x.rs"),
            ("fn main() { include!(\"body.rs\") }", "bin/body.rs"),
        ] {
            assert!(modules("bin/p.rs".as_ref(), text).contains(&module.into()), "{text}");
        }
        assert!(modules("bin/p.rs".as_ref(), "let x = a % modulus; mod m {}").is_empty());
    }
}
