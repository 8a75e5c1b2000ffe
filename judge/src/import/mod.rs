//! Brings cases in: by hand, from archives, and from the Competitive Companion extension.

mod archive;
pub mod by_hand;
mod http;
mod layout;
pub mod listener;
mod merge;
mod message;
pub mod naming;
mod package;
mod paste;
mod site;

use std::path::Path;

use anyhow::{Context, Result};

use crate::problem::{Problem, Role};
use crate::report::Receipt;
use crate::scaffold;
use crate::scaffold::name::Names;
use crate::settings::Check;
use crate::text::show;
use crate::verdict::Standing;
use crate::workspace::Workspace;
use archive::Archive;
use merge::merge;
use package::Package;

pub use message::Message;

/// Imports a folder, a zip or a message file, and starts the problem if it is new.
pub fn path(
    workspace: &Workspace,
    name: &str,
    path: &Path,
    force: bool,
    receipt: &mut Receipt,
) -> Result<Standing> {
    let Some(mut archive) = Archive::open(path)? else {
        return message(workspace, name, &Message::read(path)?, force, receipt);
    };
    let package = Package::find(archive.paths()).with_context(|| show(path))?;
    let is_wanted = |path: &str| package.as_ref().is_none_or(|package| package.holds_case(path));
    let layout = layout::pair(archive.paths(), is_wanted, needs_answers(workspace, name)?);
    receipt.warn_of_each("unpaired", &layout.unpaired);
    if layout.cases.is_empty() {
        let saved = Message::saved_in(path)?.with_context(|| {
            let layouts = "X.in and X.out or X.ans, in/ and out/, input/ and output/, 01 and 01.a";
            format!("no cases in {}; a case is a pair such as {layouts}", show(path))
        })?;
        return message(workspace, name, &saved, force, receipt);
    }
    archive.verify(&layout.cases)?;
    let notes = package.map(|package| package.notes(&mut archive, &workspace.home(name)));
    let (notes, is_interactive) = notes.unwrap_or_default();
    if !Names::of(workspace)?.has(name) {
        // As a plain problem, its dialogues could pass for answers.
        let interactive = if is_interactive { "interactive = true\n" } else { "" };
        scaffold::problem(
            workspace,
            name,
            &[scaffold::SETTINGS, interactive].concat(),
            &[],
            receipt,
        )?;
    }
    let scratch = workspace.scratch.folder()?;
    let cases = layout.cases.iter().map(|pair| archive.case(pair, scratch.path()));
    let standing = merge(&workspace.testdata(name), cases, force, receipt)?;
    receipt.warn_of_each("note", &notes);
    Ok(standing)
}

/// Makes what the problem of a message lacks, and adds the samples.
pub fn message(
    workspace: &Workspace,
    name: &str,
    message: &Message,
    force: bool,
    receipt: &mut Receipt,
) -> Result<Standing> {
    let folder = workspace.scratch.folder()?;
    let samples = message.samples(folder.path())?;
    let notes = message.notes(&workspace.home(name).join("problem.toml"));
    let heading = [message.title(), message.url()];
    scaffold::problem(workspace, name, &message.settings(), &heading, receipt)?;
    let standing = merge(&workspace.testdata(name), samples.into_iter().map(Ok), force, receipt)?;
    receipt.warn_of_each("note", &notes);
    Ok(standing)
}

/// Whether an input alone cannot be judged.
fn needs_answers(workspace: &Workspace, name: &str) -> Result<bool> {
    let problem = Problem::load(workspace, name)?;
    let is_checked = problem.helper(Role::Checker)?.or(problem.helper(Role::Interactor)?).is_some();
    Ok(!is_checked && problem.settings.check != Check::Distribution)
}
