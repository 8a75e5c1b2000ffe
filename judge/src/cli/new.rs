//! `judge new`.

use anyhow::{Result, ensure};

use crate::problem::Problem;
use crate::problem::config::Config;
use crate::problem::helpers::Role;
use crate::problem::name::Names;
use crate::problem::short_names::{LATEST, is_shifting};
use crate::problem::verdict::ExitStatus;
use crate::problem::workspace::Workspace;
use crate::report::{actions, console};
use crate::util::text::escape;
use crate::workflow::actions::ActionLog;
use crate::workflow::scaffold;

/// Start problems: for each, a solution, settings and a folder for its cases
#[derive(clap::Args)]
#[command(after_help = "Examples:
  judge new abc300_a abc300_b   from templates/solution.rs, if you have one
  judge new abc300_a --helpers  later, for `judge stress`
  judge new abc300_b --checker  if more than one answer is right")]
pub struct Args {
    /// Their names: ASCII letters, digits, `_` and `-` [default, to add a helper: @]
    #[arg(value_name = "PROBLEM", required_unless_present_any = ["helpers", "checker", "interactor"])]
    problems: Vec<String>,
    /// Add a starting generator, reference and validator; to an existing problem, only those
    #[arg(long)]
    helpers: bool,
    /// Add an example checker to edit
    #[arg(long)]
    checker: bool,
    /// Add an example interactor to edit
    #[arg(long)]
    interactor: bool,
}

pub fn run(args: &Args) -> Result<ExitStatus> {
    let workspace = Workspace::find()?;
    // One bad name makes nothing at all.
    let mut names = Names::of(&workspace)?;
    let mut problems = Vec::new();
    let latest = [LATEST.to_owned()];
    for word in if args.problems.is_empty() { &latest[..] } else { &args.problems } {
        if is_shifting(word) {
            problems.extend(workspace.resolve_all(std::slice::from_ref(word))?);
            continue;
        }
        if !names.has(word) || args.roles().is_empty() {
            names.check(word)?;
        }
        if !names.has(word)
            && let Ok(other) = workspace.resolve(word)
            && other != *word
        {
            let other = escape(other);
            ensure!(
                !args.checker && !args.interactor,
                "there is no problem `{word}`; did you mean `{other}`?"
            );
            console::warning(&format!(
                "`{word}` is a new problem here, though `judge test {word}` meant {other}"
            ));
        }
        names.insert(word.clone());
        problems.push(word.clone());
    }
    let mut status = ExitStatus::Passed;
    for name in &problems {
        if let Err(error) = args.start(&workspace, name) {
            console::error(&error);
            status = ExitStatus::Unjudged;
        }
    }
    Ok(status)
}

impl Args {
    fn roles(&self) -> Vec<Role> {
        let mut roles = Vec::new();
        if self.helpers {
            roles.extend([Role::Generator, Role::Reference, Role::Validator]);
        }
        roles.extend(self.checker.then_some(Role::Checker));
        roles.extend(self.interactor.then_some(Role::Interactor));
        roles
    }

    fn start(&self, workspace: &Workspace, name: &str) -> Result<()> {
        let roles = self.roles();
        let only_helpers = !roles.is_empty() && Names::of(workspace)?.has(name);
        let mut log = ActionLog::new();
        if !only_helpers {
            scaffold::problem(workspace, name, &Config::default(), &mut log)?;
        }
        if !roles.is_empty() {
            scaffold::helpers(&Problem::named(workspace, name)?, &roles, &mut log)?;
        }
        let rest = if roles.is_empty() { "and was left alone" } else { "with those helpers" };
        ensure!(!log.is_empty(), "`{}` exists already, {rest}", escape(name));
        let next = match (only_helpers, self.helpers) {
            (false, _) => "add",
            (true, true) => "stress",
            (true, false) => "test",
        };
        actions::print(&(actions::log(&log) + &actions::next(next, name)))
    }
}
