//! `problems/defaults.toml`: settings for every problem that does not set them.

use std::path::PathBuf;

use anyhow::Result;

use super::config::{Check, Config};
use super::helpers::{Helpers, Role};
use super::misplaced;
use super::workspace::Workspace;

/// Where the file is, if there is one.
pub fn path(workspace: &Workspace) -> PathBuf {
    workspace.root.join("problems").join("defaults.toml")
}

/// The defaults for a problem that has these helpers. Where one of them decides what is right, the
/// settings about comparison are left out.
pub fn load(workspace: &Workspace, helpers: &Helpers) -> Result<Config> {
    let path = path(workspace);
    misplaced::refuse_defaults(&workspace.root, &path)?;
    let defaults = Config::load(&path)?;
    if helpers.has(Role::Checker) || helpers.has(Role::Interactor) {
        return Ok(defaults.without(&defaults.comparison()));
    }
    Ok(defaults)
}

/// The defaults that make a problem's comparison laxer than its `own` settings would.
pub fn loosening(defaults: &Config, own: &Config) -> Config {
    let in_force = own.or(defaults).comparison().without(own);
    Config {
        check: in_force.check.filter(|&check| check == Check::Tokens),
        ignore_case: in_force.ignore_case.filter(|&ignores| ignores),
        ..in_force
    }
}
