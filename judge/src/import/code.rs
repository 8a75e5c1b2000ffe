//! Copies a contestant's solution in, with its modules, and gives the workspace its libraries.

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};

use anyhow::Result;
use judge_core::problem::site::profile::library_name;
use judge_core::problem::solution::STEM;
use judge_core::problem::workspace::Workspace;
use judge_core::util::decode::read_text;
use judge_core::util::{files, toml_file};
use toml_edit::{InlineTable, Table};

use super::formats::practice::{Crate, Practice};

/// What became of a problem's solution.
pub enum SolutionFate {
    /// There was none to copy.
    Absent,
    Copied {
        path: PathBuf,
        /// The modules that it declares, and whose files are not beside it.
        lacking: Vec<String>,
    },
    /// The problem has another solution, which was left alone.
    Kept { ours: PathBuf, theirs: PathBuf },
}

/// The crates that the solutions use, and that the workspace lacked.
#[derive(Default)]
pub struct Dependencies {
    /// The contestant's own libraries, which it has now.
    pub added: Vec<String>,
    /// A line for `[dependencies]`, for each of the others.
    pub missing: Vec<String>,
}

/// Copies the solution in, unless the user has another. Adds the files that it took to `taken`.
pub fn copy(
    workspace: &Workspace,
    name: &str,
    problem: &Practice,
    taken: &mut Vec<PathBuf>,
) -> Result<SolutionFate> {
    let Some(source) = &problem.solution else { return Ok(SolutionFate::Absent) };
    let code = match &problem.adapted_code {
        Some(code) => code.clone().into_bytes(),
        None => fs_err::read(source)?,
    };
    let (folder, extension) = (source.with_file_name(""), source.extension().unwrap_or_default());
    let (mut modules, mut lacking) = (Vec::new(), Vec::new());
    let text = problem.adapted_code.clone().map_or_else(|| read_text(source), Ok)?;
    for module in text.lines().filter_map(declared_module).filter(|_| extension == "rs") {
        let own =
            [files::at(&folder.join(format!("{module}.rs")))?, files::at(&folder.join(module))?];
        if own.iter().all(Vec::is_empty) {
            lacking.push(module.to_owned());
        }
        modules.extend(own.concat());
    }

    // In `src/bin` itself, cargo would take each module for a solution.
    let alone = workspace.default_source(name);
    let with_modules = alone.with_extension("").join("main.rs");
    let path = if extension != "rs" {
        workspace.place(name).home.join(STEM).with_extension(extension)
    } else if files::is_taken(&alone) || modules.is_empty() && !files::is_taken(&with_modules) {
        alone
    } else {
        with_modules.clone()
    };
    let is_new = !files::is_taken(&path);
    if !is_new && fs_err::read(&path)? != code {
        return Ok(SolutionFate::Kept { ours: path, theirs: source.clone() });
    }
    for module in modules.into_iter().filter(|_| path == with_modules) {
        let copy = path.with_file_name("").join(module.strip_prefix(&folder)?);
        if !files::is_taken(&copy) {
            files::create(&copy, files::open(&module)?)?;
        }
        taken.push(module);
    }
    if is_new {
        files::create(&path, &code[..])?;
    }
    taken.push(source.clone());
    Ok(SolutionFate::Copied { path, lacking })
}

/// The `util` of a line such as `pub mod util;`.
fn declared_module(line: &str) -> Option<&str> {
    let (before, rest) = line.split("//").next()?.split_once("mod ")?;
    let name = rest.split_once(';')?.0.trim();
    (!before.ends_with(is_in_word) && name.chars().all(is_in_word)).then_some(name)
}

fn is_in_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

/// Adds the libraries that these sources name to the workspace's manifest.
pub fn add_dependencies(
    workspace: &Workspace,
    crates: &BTreeMap<String, Crate>,
    sources: &[PathBuf],
) -> Result<Dependencies> {
    let in_rust = sources.iter().filter(|path| path.extension().is_some_and(|it| it == "rs"));
    let codes = in_rust.map(|path| read_text(path)).collect::<Result<Vec<_>>>()?;
    let used = crates.iter().filter(|(name, _)| codes.iter().any(|code| names_crate(code, name)));
    let mut found = Dependencies::default();
    let (root, manifest) = (workspace.root.canonicalize()?, workspace.root.join("Cargo.toml"));
    if !manifest.is_file() {
        return Ok(found);
    }
    toml_file::edit(&manifest, |manifest| {
        for (name, kind) in used {
            match kind {
                _ if manifest.get("dependencies").is_some_and(|all| all.get(name).is_some()) => {}
                Crate::Published(value) => found.missing.push(format!("{name} = {value}")),
                Crate::Library(folder) => {
                    let path = relative(folder, &root).to_string_lossy().into_owned();
                    let all = manifest.entry("dependencies").or_insert(Table::new().into());
                    all[name] = toml_edit::value(InlineTable::from_iter([("path", path)]));
                    found.added.push(name.clone());
                }
            }
        }
        Ok(())
    })?;
    Ok(found)
}

/// The way from one absolute path to another, so that the manifest holds no path of this machine.
fn relative(to: &Path, from: &Path) -> PathBuf {
    let mut ups = PathBuf::new();
    for shared in from.ancestors() {
        if let Ok(rest) = to.strip_prefix(shared) {
            return ups.join(rest);
        }
        ups.push(Component::ParentDir);
    }
    to.to_owned()
}

/// Whether code has a path that starts with this crate.
fn names_crate(code: &str, package: &str) -> bool {
    let name = library_name(package);
    code.match_indices(&name).any(|(at, _)| {
        let (before, after) = (&code[..at], code[at + name.len()..].trim_start_matches("_rs"));
        let is_imported = before.ends_with("use ") || before.ends_with("crate ");
        !before.ends_with(is_in_word)
            && (after.starts_with("::") || is_imported && !after.starts_with(is_in_word))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_module_in_another_file_is_one_to_copy() {
        for line in ["mod a;", "  pub(crate) mod a ; // b", "#[macro_use] mod a; fn main() {}"] {
            assert_eq!(declared_module(line), Some("a"), "{line}");
        }
        for line in ["mod a { use b; }", "// mod a;", "let pow_mod a;", "x = y % mod + 1;"] {
            assert_eq!(declared_module(line), None, "{line}");
        }
    }
}
