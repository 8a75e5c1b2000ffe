//! Puts a package's settings and programs in a problem's folder, or says how they differ from it.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::import::Package;
use crate::problem::config::Config;
use crate::problem::helpers::{Role, sorted_entries};
use crate::problem::workspace::Place;
use crate::util::text::show;
use crate::util::{files, toml_file};

/// Keys that mean something by their absence: a package that lacks one is not to be judged with it.
const RULES: &str = "check ignore-case absolute-error relative-error interactive input-file \
    output-file passes objective checker-args validator-args unsupported groups";

/// How a problem differs from a package.
#[derive(Default)]
pub struct Differences {
    pub settings: Vec<Setting>,
    /// Programs, by their paths in the problem's folder.
    pub missing: Vec<String>,
    pub changed: Vec<String>,
    /// A checker or an interactor that is not the package's.
    pub extra: Vec<String>,
    /// They were made the same. What that replaced is in this folder, if it exists.
    pub backup: Option<PathBuf>,
}

pub struct Setting {
    pub key: String,
    pub ours: Option<toml::Value>,
    pub theirs: Option<toml::Value>,
}

/// Makes the folder of a new problem, whole or not at all.
pub fn create(place: &Place, package: &Package, config: &Config) -> Result<()> {
    let problems = place.home.parent().unwrap_or(Path::new(""));
    files::create_folder(problems)?;
    let failure = || format!("cannot create {}", show(&place.home));
    let hidden = tempfile::Builder::new().prefix(".import-").tempdir_in(problems);
    let hidden = hidden.with_context(failure)?;
    let draft = Place { home: hidden.path().join("problem"), ..place.clone() };
    files::write(&draft.settings(), config.to_toml().as_bytes(), false)?;
    for (path, bytes) in &package.files {
        files::write(&draft.home.join(path), &bytes[..], false)?;
    }
    fs::rename(&draft.home, &place.home).with_context(failure)
}

impl Differences {
    pub fn find(place: &Place, package: &Package, config: &Config) -> Result<Self> {
        let mut found = Self::default();
        let (ours, theirs) = (Config::load(&place.settings())?.entries(), config.entries());
        let stale = ours.keys().filter(|key| is_rule(key) && !theirs.contains_key(*key));
        let is_label = |key: &&String| matches!(key.as_str(), "title" | "judge");
        let stated = theirs.keys().filter(|key| !(is_label(key) && ours.contains_key(*key)));
        for key in stated.chain(stale).filter(|key| ours.get(*key) != theirs.get(*key)) {
            let (ours, theirs) = (ours.get(key).cloned(), theirs.get(key).cloned());
            found.settings.push(Setting { key: key.clone(), ours, theirs });
        }
        let programs = programs(package);
        for (name, contents) in &programs {
            if !files::is_taken(&place.home.join(name)) {
                found.missing.push(name.to_string());
            } else if !is_same(&place.home, name, contents)? {
                found.changed.push(name.to_string());
            }
        }
        for path in sorted_entries(&place.home)? {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            let judges = Role::Checker.names(&path) || Role::Interactor.names(&path);
            if judges && !programs.contains_key(&*name) {
                found.extra.push(name.into_owned());
            }
        }
        Ok(found)
    }

    pub fn is_empty(&self) -> bool {
        let lists = [&self.missing, &self.changed, &self.extra];
        self.settings.is_empty() && lists.iter().all(|list| list.is_empty())
    }

    /// Makes the problem the same as the package. No program of the user's is lost.
    pub fn apply(&mut self, place: &Place, package: &Package, config: &Config) -> Result<()> {
        let mut names = (1..).map(|number| place.home.join(format!("replaced-{number}")));
        let backup = names.find(|path| !files::is_taken(path)).expect("the names never end");
        // Until all is in place, no case can pass by the old rules.
        let halfway = Some("`import --settings` was interrupted; run it again".into());
        Config { unsupported: halfway, ..Config::default() }.save(&place.settings())?;
        for name in self.changed.iter().chain(&self.extra) {
            let (old, kept) = (place.home.join(name), backup.join(name));
            files::create_folder(kept.parent().unwrap_or(&backup))?;
            fs::rename(&old, kept).with_context(|| format!("cannot move {}", show(&old)))?;
        }
        let programs = programs(package);
        for name in self.missing.iter().chain(&self.changed) {
            for (path, bytes) in &programs[name.as_str()] {
                files::write(&place.home.join(path), *bytes, false)?;
            }
        }
        let labels = Config::load(&place.settings())?;
        let labels = Config { title: labels.title, judge: labels.judge, ..Config::default() };
        labels.or(config).save(&place.settings())?;
        let stated = config.entries();
        toml_file::edit(&place.settings(), |document| {
            document.retain(|key, _| stated.contains_key(key) || !is_rule(key));
            Ok(())
        })?;
        self.backup = Some(backup);
        Ok(())
    }
}

fn is_rule(key: &str) -> bool {
    RULES.split(' ').any(|rule| rule == key)
}

/// The files of a program, by their paths in the problem's folder.
type Contents<'a> = BTreeMap<&'a str, &'a [u8]>;

/// A package's files, by the file or folder that is replaced as one.
fn programs(package: &Package) -> BTreeMap<&str, Contents<'_>> {
    let mut programs = BTreeMap::<_, Contents>::new();
    for (path, bytes) in &package.files {
        let top = path.split('/').next().unwrap_or(path);
        let depth = if matches!(top, "checker" | "interactor" | "tools") { 0 } else { 1 };
        let end = path.match_indices('/').nth(depth).map_or(path.len(), |(at, _)| at);
        programs.entry(&path[..end]).or_default().insert(path, bytes);
    }
    programs
}

fn is_same(home: &Path, name: &str, contents: &Contents) -> Result<bool> {
    let mut has_more = false;
    if home.join(name).is_dir() {
        files::walk(&home.join(name), &mut |path| {
            let is_made = path.iter().any(|part| part == "target" || part == "__pycache__");
            let path = format!("{name}/{}", path.to_string_lossy().replace('\\', "/"));
            has_more |= !is_made && !contents.contains_key(path.as_str());
            Ok(())
        })?;
    }
    let holds =
        |path: &Path, bytes: &[u8]| path.is_file() && fs::read(path).is_ok_and(|it| it == bytes);
    Ok(!has_more && contents.iter().all(|(path, bytes)| holds(&home.join(path), bytes)))
}
