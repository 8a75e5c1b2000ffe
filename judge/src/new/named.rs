//! Starts problems, or adds starting helpers to those that exist.

use std::slice;

use anyhow::{Context, Result, ensure};
use judge_core::problem::Problem;
use judge_core::problem::config::Config;
use judge_core::problem::helpers::Role;
use judge_core::problem::name::Names;
use judge_core::problem::short_names::{is_letter, is_shifting};
use judge_core::problem::site::origin::{is_web_address, needs_title};
use judge_core::problem::site::page::{self, Namer};
use judge_core::problem::site::profile::Sites;
use judge_core::problem::workspace::Workspace;
use judge_core::scaffold;
use judge_core::util::text::escape;
use judge_core::view::log::Log;

/// A problem that the command line names.
pub struct Named {
    pub name: String,
    /// The workspace has nothing of that name yet.
    pub is_new: bool,
    /// The problem for which this name has so far been short.
    pub shadows: Option<String>,
    /// What its address says of it, if it was named by that.
    config: Config,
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
        let adds_by_letter = !roles.is_empty()
            && is_letter(word)
            && !names.has(word)
            && workspace.resolve(word).is_ok();
        let found = if is_web_address(word) {
            vec![Named::by_address(workspace, &names, word)?]
        } else if is_shifting(word) || adds_by_letter {
            workspace.resolve_all(slice::from_ref(word))?.into_iter().map(Named::existing).collect()
        } else {
            vec![Named::by_name(workspace, &names, word, roles)?]
        };
        for problem in found {
            names.insert(problem.name.clone());
            problems.push(problem);
        }
    }
    Ok(problems)
}

impl Named {
    fn existing(name: String) -> Self {
        Self { name, is_new: false, shadows: None, config: Config::default() }
    }

    fn by_address(workspace: &Workspace, names: &Names, url: &str) -> Result<Self> {
        let sites = Sites::load_or_built_in(&workspace.root);
        ensure!(
            !needs_title(&sites, url),
            "{} does not say which problem it is; give the address that has its letter",
            escape(url)
        );
        let name = Namer::default().name(workspace, names, url, "");
        let name = name.with_context(|| format!("cannot tell a problem from {}", escape(url)))?;
        let config = page::settings(&sites, url, "");
        Ok(Self { is_new: !names.has(&name), config, ..Self::existing(name) })
    }

    fn by_name(workspace: &Workspace, names: &Names, word: &str, roles: &[Role]) -> Result<Self> {
        let is_new = !names.has(word);
        if is_new || roles.is_empty() {
            names.check(word)?;
        }
        let shadows = workspace.resolve(word).ok().filter(|other| is_new && other != word);
        Ok(Self { is_new, shadows, ..Self::existing(word.to_owned()) })
    }

    /// Makes what the problem lacks, with starters for these helpers. Fails if it lacks nothing.
    pub fn start(&self, workspace: &Workspace, roles: &[Role], log: &mut Log) -> Result<Started> {
        let Self { name, config, .. } = self;
        let mut started = Started::OnlyHelpers;
        if roles.is_empty() || !Names::of(workspace)?.has(name) {
            scaffold::settings(&workspace.place(name), config, log)?;
            scaffold::solution(workspace, name, config, log)?;
            started = Started::Problem;
        }
        if !roles.is_empty() {
            scaffold::helpers(&Problem::named(workspace, name)?, roles, log)?;
        }
        let rest = if roles.is_empty() { "and was left alone" } else { "with those helpers" };
        ensure!(!log.text.is_empty(), "`{}` exists already, {rest}", escape(name));
        Ok(started)
    }
}
