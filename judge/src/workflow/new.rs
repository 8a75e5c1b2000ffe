//! Starts problems, or adds starting helpers to those that exist.

use std::slice;

use anyhow::{Result, ensure};

use super::actions::ActionLog;
use super::scaffold;
use crate::problem::Problem;
use crate::problem::config::Config;
use crate::problem::helpers::Role;
use crate::problem::name::Names;
use crate::problem::short_names::is_shifting;
use crate::problem::workspace::Workspace;
use crate::util::text::escape;

/// A problem that the command line names.
pub struct Named {
    pub name: String,
    /// The workspace has nothing of that name yet.
    pub is_new: bool,
    /// The problem for which this name has so far been short.
    pub shadows: Option<String>,
}

/// What `start` made.
#[derive(PartialEq)]
pub enum Started {
    Problem,
    /// The problem was there already.
    OnlyHelpers,
}

/// The problems that these words name. One bad name is an error, so that nothing at all is made.
pub fn resolve(workspace: &Workspace, words: &[String], roles: &[Role]) -> Result<Vec<Named>> {
    let mut names = Names::of(workspace)?;
    let mut problems = Vec::new();
    for word in words {
        if is_shifting(word) {
            let found = workspace.resolve_all(slice::from_ref(word))?;
            problems.extend(found.into_iter().map(|name| Named {
                name,
                is_new: false,
                shadows: None,
            }));
            continue;
        }
        let is_new = !names.has(word);
        if is_new || roles.is_empty() {
            names.check(word)?;
        }
        let shadows = workspace.resolve(word).ok().filter(|other| is_new && other != word);
        if let Some(other) = &shadows {
            // Nobody wants a checker for a problem that they have not yet seen.
            ensure!(
                !roles.contains(&Role::Checker) && !roles.contains(&Role::Interactor),
                "there is no problem `{word}`; did you mean `{}`?",
                escape(other)
            );
        }
        names.insert(word.clone());
        problems.push(Named { name: word.clone(), is_new, shadows });
    }
    Ok(problems)
}

/// Makes what a problem lacks, with starters for these helpers. Fails if it lacks nothing.
pub fn start(
    workspace: &Workspace,
    name: &str,
    roles: &[Role],
    log: &mut ActionLog,
) -> Result<Started> {
    let mut started = Started::OnlyHelpers;
    if roles.is_empty() || !Names::of(workspace)?.has(name) {
        scaffold::problem(workspace, name, &Config::default(), log)?;
        started = Started::Problem;
    }
    if !roles.is_empty() {
        scaffold::helpers(&Problem::named(workspace, name)?, roles, log)?;
    }
    let rest = if roles.is_empty() { "and was left alone" } else { "with those helpers" };
    ensure!(!log.is_empty(), "`{}` exists already, {rest}", escape(name));
    Ok(started)
}
