//! Makes a problem of a Competitive Companion message, and says what the message leaves open.

use anyhow::Result;
use judge_core::problem::Problem;
use judge_core::problem::config::{Check, Config};
use judge_core::problem::helpers::Role;
use judge_core::problem::site::profile::Sites;
use judge_core::problem::verdict::ExitStatus;
use judge_core::problem::workspace::{Place, Workspace};
use judge_core::scaffold;
use judge_core::util::files::{self, IfExists};
use judge_core::util::shell::command;
use judge_core::util::text::{escape, show};
use judge_core::view::log::Log;
use judge_core::view::settings::settings_line;

use super::formats::companion::Message;
use super::merge::merge;

/// Makes what the problem lacks, and adds the samples.
pub fn receive(
    workspace: &Workspace,
    name: &str,
    message: &Message,
    if_exists: IfExists,
    log: &mut Log,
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
    merged.tell(log);

    if let Some(cause) = &config.unsupported {
        log.concern("cannot be judged", escape(cause));
    }
    let has_interactor = |problem: Problem| problem.helpers.has(Role::Interactor);
    if config.interactive.is_some() && !Problem::named(workspace, name).is_ok_and(has_interactor) {
        note_lack_of_interactor(name, log);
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
fn complete_settings(place: &Place, own: &Config, rules: &Config, log: &mut Log) -> Result<()> {
    // The user removes `unsupported` once its cause is dealt with.
    let rules = Config { unsupported: None, ..rules.clone() };
    let missing = own.or(&rules).without(own);
    if !missing.is_empty() {
        missing.save(&place.settings())?;
        log.saved(&missing, &place.settings());
    }
    note_other_rules(place, &rules, log)
}

/// Says which of a judge's `rules` the problem's settings differ from, if any.
pub fn note_other_rules(place: &Place, rules: &Config, log: &mut Log) -> Result<()> {
    let own = Config::load(&place.settings())?;
    let mut differing = rules.without(&own);
    // That comes from the statement, which knows more than the judge's habit.
    differing.check.take_if(|_| own.check == Some(Check::Any));
    if !differing.is_empty() {
        let (file, judges) = (show(&place.settings()), settings_line(&differing));
        let note = format!("{file} was left alone, but the judge has {judges}");
        log.concern("its settings differ from the judge's", note);
    }
    Ok(())
}

pub fn note_lack_of_interactor(problem: &str, log: &mut Log) {
    let start = command("new", [problem, "--interactor"]);
    let note = format!("it is interactive, so judging it needs an interactor: {start}");
    log.concern("needs an interactor", note);
}
