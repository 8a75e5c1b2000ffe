//! `problems/defaults.toml`: settings for every problem that does not set them.

use std::path::PathBuf;

use anyhow::Result;

use super::config::{Check, Config, Tolerance};
use super::helpers::{Helpers, Role};
use super::misplaced;
use super::workspace::Workspace;

/// Where the file is, if there is one.
pub fn path(workspace: &Workspace) -> PathBuf {
    workspace.root.join("problems").join("defaults.toml")
}

/// The defaults for a problem that has these helpers. Where one of them decides what is right, the
/// settings about comparison are left out.
pub(crate) fn load(workspace: &Workspace, helpers: &Helpers) -> Result<Config> {
    let path = path(workspace);
    misplaced::refuse_defaults(&workspace.root, &path)?;
    let defaults = Config::load(&path)?;
    if helpers.has(Role::Checker) || helpers.has(Role::Interactor) {
        return Ok(defaults.without(&defaults.comparison()));
    }
    Ok(defaults)
}

/// The defaults that make a problem's comparison laxer than its `own` settings would.
pub(crate) fn loosening(defaults: &Config, own: &Config) -> Config {
    let in_force = own.or(defaults).comparison().without(own);
    Config {
        check: in_force.check.filter(|&check| matches!(check, Check::Tokens | Check::Any)),
        ignore_case: in_force.ignore_case.filter(|&ignores| ignores),
        absolute_error: in_force.absolute_error.filter(|error| error.0.is_some()),
        relative_error: in_force.relative_error.filter(|error| error.0.is_some()),
        ..in_force
    }
}

/// The settings that keep the workspace's defaults out of a problem's comparison.
pub fn undoing(workspace: &Workspace) -> Result<Config> {
    let defaults = Config::load(&path(workspace))?;
    Ok(Config {
        check: defaults.check.and(Some(Check::Lines)),
        ignore_case: defaults.ignore_case.and(Some(false)),
        absolute_error: defaults.absolute_error.and(Some(Tolerance(None))),
        relative_error: defaults.relative_error.and(Some(Tolerance(None))),
        ..Config::default()
    })
}
