//! Starts a problem from templates.

use std::path::Path;

use anyhow::Result;

use crate::problem::config::Config;
use crate::problem::helpers::Role;
use crate::problem::workspace::Workspace;
use crate::problem::{Problem, name};
use crate::util::files;
use crate::util::normalize::read_text;
use crate::util::text::escape;
use crate::workflow::actions::{Action, ActionLog};

const SOLUTION: &str = include_str!("templates/solution.rs");
const CHECKER: &str = include_str!("templates/checker.rs");
/// The commonest settings, as comments, for a problem of which nothing is known.
const SETTINGS: &str = include_str!("templates/problem.toml");

/// Makes whichever of a problem's settings, solution and folder of cases are missing.
pub fn problem(
    workspace: &Workspace,
    name: &str,
    config: &Config,
    log: &mut ActionLog,
) -> Result<()> {
    let place = workspace.place(name);
    let template = template(workspace, "solution.rs", SOLUTION)?;
    let settings = config.to_toml() + if config.time_limit.is_none() { SETTINGS } else { "" };
    // First, because its URL is how `listen` knows the problem again after an interruption.
    create(&place.settings(), &settings, log)?;
    // A folder of cases may have any name, but a solution with a bad one would break cargo.
    if name::is_valid(name) && workspace.source(name).is_err() {
        let heading = [&config.title, &config.url].map(|line| line.as_deref().unwrap_or_default());
        create(&workspace.default_source(name), &(comment(&heading) + &template), log)?;
    }
    if !place.testdata.is_dir() {
        files::create_folder(&place.testdata)?;
        log.push(Action::MadeFolder(place.testdata));
    }
    Ok(())
}

/// A problem's checker, if it is still our example, which may well accept a wrong output.
pub fn unedited_checker(problem: &Problem) -> Option<&Path> {
    let source = problem.helpers.source(Role::Checker).ok()??;
    (read_text(source).ok()? == CHECKER).then_some(source)
}

/// Makes a starter for each of these helpers that the problem has in no language.
pub fn helpers(problem: &Problem, roles: &[Role], log: &mut ActionLog) -> Result<()> {
    for &role in roles.iter().filter(|&&role| !problem.helpers.has(role)) {
        let file = format!("{role}.rs");
        let source = template(&problem.workspace, &file, starter(role))?;
        create(&problem.place.home.join(file), &source, log)?;
    }
    Ok(())
}

/// If one of the first three changes, add its hash to the list in `problem/helpers.rs`.
fn starter(role: Role) -> &'static str {
    match role {
        Role::Generator => include_str!("templates/generator.rs"),
        Role::Reference => include_str!("templates/reference.rs"),
        Role::Validator => include_str!("templates/validator.rs"),
        Role::Checker => CHECKER,
        Role::Interactor => include_str!("templates/interactor.rs"),
    }
}

/// The user's own template, or else ours.
fn template(workspace: &Workspace, file: &str, built_in: &str) -> Result<String> {
    let own = workspace.templates().join(file);
    if files::is_taken(&own) { read_text(&own) } else { Ok(built_in.to_owned()) }
}

fn comment(lines: &[&str]) -> String {
    let lines = lines.iter().map(|line| line.trim()).filter(|line| !line.is_empty());
    let comment: String = lines.map(|line| format!("// {}\n", escape(line))).collect();
    if comment.is_empty() { comment } else { comment + "\n" }
}

/// Writes a file unless there is one.
pub(super) fn create(path: &Path, content: &str, log: &mut ActionLog) -> Result<()> {
    if !files::is_taken(path) {
        files::create(path, content.as_bytes())?;
        log.push(Action::Made(path.to_owned()));
    }
    Ok(())
}
