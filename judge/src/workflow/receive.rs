//! Makes a problem of a Competitive Companion message, and says what the message leaves open.

use anyhow::Result;

use super::actions::{Action, ActionLog};
use super::merge::merge;
use super::scaffold;
use crate::import::companion::Message;
use crate::problem::Problem;
use crate::problem::config::Config;
use crate::problem::helpers::Role;
use crate::problem::site::profile::Sites;
use crate::problem::verdict::ExitStatus;
use crate::problem::workspace::{Place, Workspace};
use crate::util::files;
use crate::util::files::IfExists;

/// Makes what the problem lacks, and adds the samples.
pub fn receive(
    workspace: &Workspace,
    name: &str,
    message: &Message,
    if_exists: IfExists,
    log: &mut ActionLog,
) -> Result<ExitStatus> {
    let place = workspace.place(name);
    let folder = workspace.scratch.folder()?;
    let samples = message.samples(folder.path())?;
    let had_settings = files::is_taken(&place.settings());
    let config = message.config(&Sites::load_or_built_in(&workspace.root));
    scaffold::settings(&place, &config, log)?;
    let samples = samples.into_iter().map(|sample| Ok(sample.into()));
    let merged = merge(workspace, &place.testdata, samples, if_exists)?;
    scaffold::solution(workspace, name, &config, log)?;
    let status = merged.exit_status();
    log.push(Action::Merged(merged));

    log.extend(config.unsupported.map(Action::Unsupported));
    let has_interactor = |problem: Problem| problem.helpers.has(Role::Interactor);
    if config.interactive.is_some() && !Problem::named(workspace, name).is_ok_and(has_interactor) {
        log.push(Action::NeedsInteractor { problem: name.to_owned() });
    }
    if had_settings {
        // Settings that cannot be read are reported by the first `test`.
        if let Ok(own) = Config::load(&place.settings()) {
            complete_settings(&place, &own, &message.rules(), log)?;
        }
    }
    Ok(status)
}

/// Adds the judge's rules that a problem's `own` settings lack, and says where they differ.
fn complete_settings(
    place: &Place,
    own: &Config,
    rules: &Config,
    log: &mut ActionLog,
) -> Result<()> {
    // The user removes `unsupported` once its cause is dealt with.
    let rules = Config { unsupported: None, ..rules.clone() };
    let missing = own.or(&rules).without(own);
    if !missing.is_empty() {
        missing.save(&place.settings())?;
        log.push(Action::Saved { path: place.settings(), settings: missing.into() });
    }
    log.extend(Action::settings_kept(place.settings(), &rules)?);
    Ok(())
}
