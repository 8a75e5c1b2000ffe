//! Makes a problem of a Competitive Companion message, and says what the message leaves open.

use anyhow::Result;

use super::actions::{Action, ActionLog};
use super::merge::merge;
use super::scaffold;
use crate::import::companion::Message;
use crate::problem::Problem;
use crate::problem::helpers::Role;
use crate::problem::site::profile::Sites;
use crate::problem::task::{Checker, Task};
use crate::problem::verdict::ExitStatus;
use crate::problem::workspace::Workspace;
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
    log.extend(message.unnamed_files().into_iter().map(Action::UnnamedFile));
    log.extend(message.samples_with_markup().into_iter().map(Action::HoldsHtml));
    if let Ok(problem) = Problem::named(workspace, name) {
        log.extend(what_it_lacks(&problem, message));
    }
    if had_settings {
        // Settings that cannot be read are reported by the first `test`.
        log.extend(Action::settings_kept(place.settings(), &message.rules()).ok().flatten());
    }
    Ok(status)
}

/// The extension says nothing of interactors or tolerances, but its message may suggest one.
fn what_it_lacks(problem: &Problem, message: &Message) -> Option<Action> {
    let name = problem.place.name.clone();
    if message.rules().interactive.is_some() && !problem.helpers.has(Role::Interactor) {
        return Some(Action::NeedsInteractor { problem: name });
    }
    let Task::Batch(Checker::Compare(rules)) = problem.task else { return None };
    if rules.absolute.is_some() || rules.relative.is_some() {
        return None;
    }
    let number = message.fraction_in_answers()?;
    Some(Action::MayNeedTolerance { problem: name, number: number.to_owned() })
}
