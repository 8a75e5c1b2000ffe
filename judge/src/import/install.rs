//! Puts a package's settings and programs in a problem's folder, or says how they differ from it.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use judge_core::problem::config::Config;
use judge_core::problem::helpers::Role;
use judge_core::problem::workspace::Place;
use judge_core::util::text::{first_numbered, show};
use judge_core::util::{files, toml_file};

use super::formats::Package;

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

/// A key of `problem.toml` on which a problem and a package differ. `None` is not set.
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
    files::create(&draft.settings(), config.to_toml().as_bytes())?;
    for (path, bytes) in &package.files {
        files::create(&draft.home.join(path), &bytes[..])?;
    }
    fs::rename(&draft.home, &place.home).with_context(failure)
}

impl Differences {
    /// Compares a problem with a package, whose settings are `config`.
    pub fn find(place: &Place, package: &Package, config: &Config) -> Result<Self> {
        let settings = differing_settings(&Config::load(&place.settings())?, config);
        let mut found = Self { settings, ..Self::default() };

        let programs = programs(package);
        for (name, contents) in &programs {
            if !files::is_taken(&place.home.join(name)) {
                found.missing.push(name.to_string());
            } else if !is_same(&place.home, name, contents)? {
                found.changed.push(name.to_string());
            }
        }
        for path in files::sorted_entries(&place.home)? {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            let gives_verdicts = Role::Checker.names(&path) || Role::Interactor.names(&path);
            if gives_verdicts && !programs.contains_key(&*name) {
                found.extra.push(name.into_owned());
            }
        }
        Ok(found)
    }

    pub fn is_empty(&self) -> bool {
        let lists = [&self.missing, &self.changed, &self.extra];
        self.settings.is_empty() && lists.iter().all(|list| list.is_empty())
    }

    /// Makes the problem the same as the package. No program or setting of the user's is lost.
    pub fn apply(&mut self, place: &Place, package: &Package, config: &Config) -> Result<()> {
        let is_taken = |name: &str| files::is_taken(&place.home.join(name));
        let backup = place.home.join(first_numbered("replaced-", is_taken));
        if self.settings.iter().any(|setting| setting.ours.is_some()) {
            files::create(&backup.join("problem.toml"), files::open(&place.settings())?)?;
        }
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
                files::create(&place.home.join(path), *bytes)?;
            }
        }
        let ours = Config::load(&place.settings())?;
        let stale_rules = ours.rules().entries();
        let Config { title, judge, .. } = ours.clone();
        let labels = Config { title, judge, ..Config::default() };
        // To write a group again would lose the comments within it.
        labels.or(config).without(&ours).save(&place.settings())?;
        let stated = config.entries();
        toml_file::edit(&place.settings(), |document| {
            document.retain(|key, _| stated.contains_key(key) || !stale_rules.contains_key(key));
            Ok(())
        })?;
        self.backup = Some(backup);
        Ok(())
    }
}

/// The keys on which a problem differs from a package. Those that the package states come first.
fn differing_settings(problem: &Config, package: &Config) -> Vec<Setting> {
    let our_rules = problem.rules().entries();
    let (problem, package) = (problem.entries(), package.entries());
    let only_ours = problem.keys().filter(|key| !package.contains_key(*key));

    let mut settings = Vec::new();
    for key in package.keys().chain(only_ours) {
        let (ours, theirs) = (problem.get(key), package.get(key));
        let differs = match (ours, theirs) {
            // The user's own labels stand.
            (Some(_), Some(_)) if key == "title" || key == "judge" => false,
            // Where the package is silent, a limit may stay, but a rule may not.
            (Some(_), None) => our_rules.contains_key(key),
            _ => ours != theirs,
        };
        if differs {
            settings.push(Setting {
                key: key.clone(),
                ours: ours.cloned(),
                theirs: theirs.cloned(),
            });
        }
    }
    settings
}

/// The files of a program, by their paths in the problem's folder.
type ProgramFiles<'a> = BTreeMap<&'a str, &'a [u8]>;

/// A package's files, by the file or folder that is replaced as one.
fn programs(package: &Package) -> BTreeMap<&str, ProgramFiles<'_>> {
    let mut programs = BTreeMap::<_, ProgramFiles>::new();
    for (path, bytes) in &package.files {
        let top = path.split('/').next().unwrap_or(path);
        let depth = if matches!(top, "checker" | "interactor" | "tools") { 0 } else { 1 };
        let end = path.match_indices('/').nth(depth).map_or(path.len(), |(at, _)| at);
        programs.entry(&path[..end]).or_default().insert(path, bytes);
    }
    programs
}

/// Whether the program at `name` has just these files, apart from what a build or a run leaves.
fn is_same(home: &Path, name: &str, contents: &ProgramFiles) -> Result<bool> {
    let mut has_more = false;
    if home.join(name).is_dir() {
        files::walk(&home.join(name), &mut |path| {
            let is_made = path.iter().any(|part| part == "target" || part == "__pycache__");
            let path = format!("{name}/{}", path.to_string_lossy().replace('\\', "/"));
            has_more |= !is_made && !contents.contains_key(path.as_str());
            Ok(())
        })?;
    }
    let holds = |path: &Path, bytes: &[u8]| {
        path.is_file() && fs::read(path).is_ok_and(|found| found == bytes)
    };
    Ok(!has_more && contents.iter().all(|(path, bytes)| holds(&home.join(path), bytes)))
}
