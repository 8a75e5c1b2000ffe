//! Refuses files that look meant for us, but that we would not read.
//!
//! Passing over a checker, settings or a case would accept what it forbids.

use std::path::{Path, PathBuf};

use anyhow::{Error, Result, anyhow};

use super::helpers::{Helpers, NOT_PROGRAMS, Role};
use super::workspace::Place;
use crate::build::language;
use crate::util::decode::read_text;
use crate::util::files;
use crate::util::text::show;

/// What other tools call a helper's source, as [`bare`] writes it.
const ALIASES: [(&str, Role); 4] = [
    ("check", Role::Checker),
    ("chk", Role::Checker),
    ("spj", Role::Checker),
    ("interact", Role::Interactor),
];

/// Where people put `problems/defaults.toml` by mistake.
const WRONG_DEFAULTS: [&str; 5] = [
    "problems/default.toml",
    "problems/defaults.toml.txt",
    "problems/Defaults.toml",
    "problems/problem.toml",
    "testdata/defaults.toml",
];

/// The ends of the names under which Notepad saves the files of a case.
pub const NOTEPAD_CASES: [&str; 3] = [".in.txt", ".out.txt", ".ans.txt"];

/// Fails if the problem lacks settings, a checker or an interactor, and a file in or beside its
/// folders looks like that.
pub fn refuse_settings_and_helpers(place: &Place, helpers: &Helpers) -> Result<()> {
    let settings = place.settings();
    let lacks_settings = !says_something(&settings);
    for path in neighbours(place)? {
        let name = intended_name(&path);
        if path != settings && lacks_settings && looks_like_settings(&name, place) {
            return Err(not_read(&path, &show(&settings)));
        }
        if let Some(role) = role_of(&name, helpers)
            && !helpers.has(role)
        {
            let stem = show(&place.home.join(role.to_string()));
            let extensions = language::extensions();
            let meant =
                format!("{stem}, with one of the extensions {extensions}, or as an executable");
            return Err(not_read(&path, &meant));
        }
    }
    Ok(())
}

/// Fails if the file `defaults` is missing, and another in the workspace looks like it.
pub fn refuse_defaults(root: &Path, defaults: &Path) -> Result<()> {
    let lookalike = WRONG_DEFAULTS.iter().map(|name| root.join(name)).find(|path| path.is_file());
    refuse_in_place_of(defaults, lookalike)
}

/// Fails if the file `spec` is missing, and another in the problem's folders looks like it.
pub fn refuse_spec(place: &Place, spec: &Path) -> Result<()> {
    let looks_like_spec = |path: &PathBuf| {
        let name = intended_name(path);
        // `input.spec~` was put aside on purpose.
        let is_near =
            strsim::osa_distance(&name, &intended_name(spec)) <= 1 && !name.ends_with('~');
        (is_near || name.ends_with(".spec")) && !path.is_dir()
    };
    let paths = [files::entries(&place.home)?, files::entries(&place.testdata)?].concat();
    refuse_in_place_of(spec, paths.into_iter().filter(looks_like_spec).min())
}

fn refuse_in_place_of(meant: &Path, lookalike: Option<PathBuf>) -> Result<()> {
    match lookalike {
        Some(path) if !files::is_taken(meant) => Err(not_read(&path, &show(meant))),
        _ => Ok(()),
    }
}

fn not_read(path: &Path, meant: &str) -> Error {
    anyhow!("{} is not read; if it is meant to be, rename it to {meant}", show(path))
}

/// A file's name in lower case, without the `.txt` that Notepad adds after an extension.
fn intended_name(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    match name.strip_suffix(".txt") {
        Some(rest) if rest.contains('.') => rest.to_owned(),
        _ => name,
    }
}

/// Whether a file of settings holds more than the comments that it starts with.
fn says_something(settings: &Path) -> bool {
    let Ok(text) = read_text(settings) else { return files::is_taken(settings) };
    text.lines().map(str::trim).any(|line| !line.is_empty() && !line.starts_with('#'))
}

/// What lies in or beside a problem's folders, apart from its cases.
fn neighbours(place: &Place) -> Result<Vec<PathBuf>> {
    let mut paths = files::entries(&place.home)?;
    if !place.is_bare_folder() {
        for path in files::entries(&place.testdata).unwrap_or_default() {
            let is_case = path.extension().is_some_and(|end| end == "in" || end == "out");
            // A folder among the cases is a group of them, whatever its name.
            if !is_case && !path.is_dir() {
                paths.push(path);
            }
        }
    }
    for folder in [&place.home, &place.testdata] {
        let beside = folder.with_file_name(format!("{}.toml", place.name));
        if place.name != "defaults" && beside.exists() {
            paths.push(beside);
        }
    }
    paths.sort();
    Ok(paths)
}

fn looks_like_settings(name: &str, place: &Place) -> bool {
    let Some((stem, "toml" | "tml" | "tom" | "toml.toml")) = name.split_once('.') else {
        return false;
    };
    // A folder that `--cases` names may hold another tool's settings.
    let is_generic = matches!(&*bare(stem), "setting" | "config") && !place.is_bare_folder();
    is_generic
        || strsim::osa_distance(stem, "problem") <= 1
        || stem.eq_ignore_ascii_case(&place.name)
}

/// The helper that the name of a file or a folder suggests.
fn role_of(name: &str, helpers: &Helpers) -> Option<Role> {
    let (stem, extension) = name.split_once('.').unwrap_or((name, ""));
    let is_buildable = language::of(Path::new(name)).is_some();
    // `checker.cpp.bak` and `checker.cpp~` were put aside on purpose.
    let is_put_aside = extension.ends_with('~') || (extension.contains('.') && !is_buildable);
    if NOT_PROGRAMS.contains(&extension) || is_put_aside {
        return None;
    }
    let bare_stem = bare(stem);
    // Kattis has this one name for both.
    if bare_stem == "outputvalidator" {
        return Some(if helpers.has(Role::Interactor) { Role::Interactor } else { Role::Checker });
    }
    for (alias, role) in ALIASES {
        if is_buildable && alias == bare_stem {
            return Some(role);
        }
    }
    [Role::Checker, Role::Interactor].into_iter().find(|role| {
        let role = role.to_string();
        let is_misspelt = strsim::osa_distance(&bare_stem, &role) <= 1;
        is_misspelt || (is_buildable && stem.split(['_', '-']).any(|word| word == role))
    })
}

/// A name without `_`, `-` and a final `s`.
fn bare(stem: &str) -> String {
    stem.replace(['_', '-'], "").trim_end_matches('s').to_owned()
}
