//! `problems/defaults.toml`: settings for every problem that does not set them.

use std::path::PathBuf;

use anyhow::{Result, bail};

use super::config::{Check, Config};
use super::workspace::Workspace;
use crate::util::files;
use crate::util::text::show;

/// Where a user might put it by mistake.
const MISPLACED: [&str; 5] = [
    "problems/default.toml",
    "problems/defaults.toml.txt",
    "problems/Defaults.toml",
    "problems/problem.toml",
    "testdata/defaults.toml",
];

pub fn path(workspace: &Workspace) -> PathBuf {
    workspace.root.join("problems").join("defaults.toml")
}

/// Where a helper decides what is right, the keys about comparison are left out.
pub fn load(workspace: &Workspace, is_compared: bool) -> Result<Config> {
    let path = path(workspace);
    let misplaced = MISPLACED.iter().map(|name| workspace.root.join(name)).find(|it| it.is_file());
    if let Some(other) = misplaced.filter(|_| !files::is_taken(&path)) {
        bail!("{} is not read; if it is meant to be, rename it to {}", show(&other), show(&path));
    }
    let defaults = Config::load(&path)?;
    Ok(if is_compared { defaults } else { defaults.without(&comparison(&defaults)) })
}

/// The defaults that make a problem's comparison laxer than its `own` settings would.
pub fn loosening(defaults: &Config, own: &Config) -> Config {
    let in_force = comparison(&own.or(defaults)).without(own);
    Config {
        check: in_force.check.filter(|&check| check == Check::Tokens),
        ignore_case: in_force.ignore_case.filter(|&ignores| ignores),
        ..in_force
    }
}

fn comparison(config: &Config) -> Config {
    let Config { check, ignore_case, absolute_error, relative_error, .. } = *config;
    Config { check, ignore_case, absolute_error, relative_error, ..Config::default() }
}
