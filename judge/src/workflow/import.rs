//! Brings in a problem from a folder, a zip, or a Competitive Companion message.

use std::path::Path;

use anyhow::{Context, Result};

use super::actions::{Action, ActionLog};
use super::merge::merge;
use super::receive::receive;
use super::scaffold;
use crate::evaluate::verdict::ExitStatus;
use crate::problem::Problem;
use crate::problem::case::Case;
use crate::problem::config::Config;
use crate::problem::name::Names;
use crate::problem::package::advice::Package;
use crate::problem::package::archive::Archive;
use crate::problem::package::companion::Message;
use crate::problem::package::layout;
use crate::problem::workspace::Workspace;
use crate::util::text::show;

pub struct Import<'a> {
    pub workspace: &'a Workspace,
    pub problem: &'a str,
    /// Replace a different case that has the same name or the same input.
    pub force: bool,
    pub log: &'a mut ActionLog,
}

impl Import<'_> {
    /// Imports a folder, a zip or a message file, and starts the problem if it is new.
    pub fn path(&mut self, path: &Path) -> Result<ExitStatus> {
        let Some(mut archive) = Archive::open(path)? else {
            return self.message(&Message::read(path)?);
        };
        let package = Package::find(archive.paths()).with_context(|| show(path))?;
        let home = self.workspace.place(self.problem).home;
        let notes = package.as_ref().map(|package| package.notes(&mut archive, &home));
        let (advice, is_interactive) = notes.unwrap_or_default();
        let needs_answers =
            !is_interactive && Problem::named(self.workspace, self.problem)?.task.needs_answer();
        let is_wanted =
            |path: &str| package.as_ref().is_none_or(|package| package.holds_case(path));
        let layout = layout::pair(archive.paths(), is_wanted, needs_answers);
        self.log.push(Action::Unpaired(layout.unpaired));
        if layout.cases.is_empty() {
            let saved = Message::saved_in(path)?.with_context(|| {
                let layouts =
                    "X.in and X.out or X.ans, in/ and out/, input/ and output/, 01 and 01.a";
                format!("no cases in {}; a case is a pair such as {layouts}", show(path))
            })?;
            return self.message(&saved);
        }
        archive.verify(&layout.cases)?;
        if !Names::of(self.workspace)?.has(self.problem) {
            // As a plain problem, its dialogues could pass for answers.
            let config =
                Config { interactive: is_interactive.then_some(true), ..Config::default() };
            scaffold::problem(self.workspace, self.problem, &config, self.log)?;
        }
        let scratch = self.workspace.scratch.folder()?;
        let status =
            self.add(layout.cases.iter().map(|pair| archive.case(pair, scratch.path())))?;
        self.log.push(Action::Advice(advice));
        Ok(status)
    }

    fn message(&mut self, message: &Message) -> Result<ExitStatus> {
        receive(self.workspace, self.problem, message, self.force, self.log)
    }

    fn add(&mut self, cases: impl Iterator<Item = Result<Case>>) -> Result<ExitStatus> {
        let merged =
            merge(self.workspace, &self.workspace.place(self.problem).testdata, cases, self.force)?;
        let status = merged.exit_status();
        self.log.push(Action::Merged(merged));
        Ok(status)
    }
}
