//! Refuses files that look like a checker, an interactor or settings, but that we would not read.
//!
//! Passing over one would leave the defaults to accept what it forbids.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::helpers::{Helpers, NOT_PROGRAMS, Role};
use super::workspace::Place;
use crate::build::language;
use crate::util::files;
use crate::util::normalize::read_text;
use crate::util::text::show;

/// What other tools call a helper's source, as [`bare`] writes it.
const ALIASES: [(&str, Role); 4] = [
    ("check", Role::Checker),
    ("chk", Role::Checker),
    ("spj", Role::Checker),
    ("interact", Role::Interactor),
];

/// Fails if such a file lies in or beside a problem's folders, and no usable one exists.
pub fn refuse(place: &Place, helpers: &Helpers) -> Result<()> {
    let settings = place.settings();
    // The starter holds only comments.
    let has_settings = read_text(&settings).map_or(files::is_taken(&settings), |text| {
        text.lines().any(|line| !line.trim().is_empty() && !line.trim().starts_with('#'))
    });
    for path in neighbours(place)?.into_iter().filter(|path| *path != settings) {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        // Notepad adds this.
        let name = name.strip_suffix(".txt").filter(|it| it.contains('.')).unwrap_or(&name);
        let meant = if is_settings(name, place) && !has_settings {
            show(&settings)
        } else if let Some(role) = role_of(name, helpers).filter(|&role| !helpers.has(role)) {
            let stem = show(&place.home.join(role.to_string()));
            let extensions = language::extensions();
            format!("{stem}, with one of the extensions {extensions}, or as an executable")
        } else {
            continue;
        };
        bail!("{} is not read; if it is meant to be, rename it to {meant}", show(&path));
    }
    Ok(())
}

fn neighbours(place: &Place) -> Result<Vec<PathBuf>> {
    let mut paths = files::entries(&place.home)?;
    if place.testdata != place.home {
        // A folder among the cases is a group of them, whatever its name.
        let cases = files::entries(&place.testdata).unwrap_or_default();
        let is_case = |path: &PathBuf| path.extension().is_some_and(|it| it == "in" || it == "out");
        paths.extend(cases.into_iter().filter(|path| !is_case(path) && !path.is_dir()));
    }
    for folder in [&place.home, &place.testdata] {
        let beside = folder.with_file_name(format!("{}.toml", place.name));
        paths.extend(Some(beside).filter(|path| place.name != "defaults" && path.exists()));
    }
    paths.sort();
    Ok(paths)
}

fn is_settings(name: &str, place: &Place) -> bool {
    let Some((stem, "toml" | "tml" | "tom" | "toml.toml")) = name.split_once('.') else {
        return false;
    };
    strsim::osa_distance(stem, "problem") <= 1
        // A folder that `--cases` names may hold another tool's settings.
        || matches!(&*bare(stem), "setting" | "config") && place.home != place.testdata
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
    let words: Vec<_> = stem.split(['_', '-']).collect();
    let stem = bare(stem);
    // Kattis has this one name for both.
    if stem == "outputvalidator" {
        return Some(if helpers.has(Role::Interactor) { Role::Interactor } else { Role::Checker });
    }
    let alias = ALIASES.into_iter().find(|(alias, _)| *alias == stem && is_buildable);
    let is_near = |role: &Role| {
        let role = role.to_string();
        strsim::osa_distance(&stem, &role) <= 1 || is_buildable && words.contains(&role.as_str())
    };
    alias.map(|(_, role)| role).or([Role::Checker, Role::Interactor].into_iter().find(is_near))
}

/// A name without `_`, `-` and a final `s`.
fn bare(stem: &str) -> String {
    stem.replace(['_', '-'], "").trim_end_matches('s').to_owned()
}
