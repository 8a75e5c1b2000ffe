//! Makes the files that a workspace or a problem starts with.

pub mod name;
pub mod package;

use std::path::Path;

use anyhow::Result;

use crate::files;
use crate::problem::{Problem, STARTERS};
use crate::report::Receipt;
use crate::text::{self, escape, show};
use crate::workspace::Workspace;

const SOLUTION: &str = include_str!("templates/solution.rs");
pub const SETTINGS: &str = include_str!("templates/problem.toml");

/// Makes whichever of a problem's settings, solution and folder of cases are missing. The lines of
/// `heading` become a comment on top of the solution.
pub fn problem(
    workspace: &Workspace,
    name: &str,
    settings: &str,
    heading: &[&str],
    receipt: &mut Receipt,
) -> Result<()> {
    let template = template(workspace, "solution.rs", SOLUTION)?;
    // First, because its URL is how `listen` knows the problem again after an interruption.
    create(&workspace.home(name).join("problem.toml"), settings, receipt)?;
    // A folder of cases may have any name, but a solution with a bad one would break cargo.
    if name::is_valid(name) && workspace.source(name).is_err() {
        create(&workspace.default_source(name), &(comment(heading) + &template), receipt)?;
    }
    let testdata = workspace.testdata(name);
    if !testdata.is_dir() {
        files::create_folder(&testdata)?;
        receipt.line("made", show(&testdata) + std::path::MAIN_SEPARATOR_STR);
    }
    Ok(())
}

/// Makes the helpers that the problem has in no language.
pub fn helpers(problem: &Problem, receipt: &mut Receipt) -> Result<()> {
    for (role, built_in) in STARTERS {
        if problem.helper(role)?.is_none() {
            let file = format!("{role}.rs");
            let source = template(&problem.workspace, &file, built_in)?;
            create(&problem.home.join(file), &source, receipt)?;
        }
    }
    Ok(())
}

/// The user's own template, or else ours.
fn template(workspace: &Workspace, file: &str, built_in: &str) -> Result<String> {
    let own = workspace.root.join("templates").join(file);
    if files::is_taken(&own) { text::read(&own) } else { Ok(built_in.to_owned()) }
}

fn comment(lines: &[&str]) -> String {
    let lines = lines.iter().map(|line| line.trim()).filter(|line| !line.is_empty());
    let comment: String = lines.map(|line| format!("// {}\n", escape(line))).collect();
    if comment.is_empty() { comment } else { comment + "\n" }
}

/// Writes a file unless there is one.
fn create(path: &Path, content: &str, receipt: &mut Receipt) -> Result<()> {
    if !files::is_taken(path) {
        files::write(path, content.as_bytes(), false)?;
        receipt.line("made", show(path));
    }
    Ok(())
}
