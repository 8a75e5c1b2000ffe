//! Starts a problem from templates.

mod reading;

use std::path::{MAIN_SEPARATOR, Path};

use anyhow::{Result, bail};
use judge_spec::Dialect;

use crate::problem::config::Config;
use crate::problem::helpers::Role;
use crate::problem::workspace::{Place, Workspace};
use crate::problem::{Problem, name, starter};
use crate::util::decode::read_text;
use crate::util::files;
use crate::util::text::{escape, show};
use crate::view::log::Log;

const SOLUTION: &str = include_str!("templates/solution.rs.txt");
/// What a workspace for a judge that has proconio starts with.
pub const PROCONIO: &str = include_str!("templates/proconio.rs.txt");
const REFERENCE: &str = include_str!("templates/reference.rs.txt");
const PROCONIO_REFERENCE: &str = include_str!("templates/proconio_reference.rs.txt");
/// What each of those reads where the input is not known.
const EXAMPLES: [(&str, &str); 4] = [
    (SOLUTION, "    let n: i64 = input.read();\n    writeln!(out, \"{}\", n)?;\n"),
    (PROCONIO, "    input! {\n        n: usize,\n    }\n    println!(\"{n}\");\n"),
    (REFERENCE, "    // Read the input here.\n"),
    (PROCONIO_REFERENCE, "    // Read the input here.\n"),
];
/// The commonest settings, as comments, for a problem of which nothing is known.
const SETTINGS: &str = include_str!("templates/problem.toml");

/// Writes a problem's settings unless it has some. They come before its other files, because its
/// URL is how `listen` knows the problem again after an interruption.
pub fn settings(place: &Place, config: &Config, log: &mut Log) -> Result<()> {
    let settings = config.to_toml() + if config.time_limit.is_none() { SETTINGS } else { "" };
    create(&place.settings(), &settings, log)
}

/// Makes whichever of a problem's solution and folder of cases is missing. The solution reads the
/// cases that are there by now.
pub fn solution(workspace: &Workspace, name: &str, config: &Config, log: &mut Log) -> Result<()> {
    let place = workspace.place(name);
    // A folder of cases may have any name, but a solution with a bad one would break cargo.
    if name::is_valid(name) && workspace.source(name).is_err() {
        let code = starting_code(workspace, name)?;
        let heading = [&config.title, &config.url].map(|line| line.as_deref().unwrap_or_default());
        starter::remember_solution(workspace, name, &code);
        create(&workspace.default_source(name), &(comment(&heading) + &code), log)?;
    }
    if !place.testdata.is_dir() {
        files::create_folder(&place.testdata)?;
        log.line("made", format_args!("{}{MAIN_SEPARATOR}", show(&place.testdata)));
    }
    Ok(())
}

/// Writes an unedited solution again, by the problem's spec as it is now. Comments above its code
/// stay, and with any other comment it counts as edited.
pub fn restart(workspace: &Workspace, name: &str, log: &mut Log) -> Result<()> {
    let Some(old) = starter::unedited_solution(workspace, name) else { return Ok(()) };
    let (path, new) = (workspace.default_source(name), starting_code(workspace, name)?);
    if let Some(heading) = read_text(&path)?.strip_suffix(&old).filter(|_| new != old) {
        files::replace(&path, (heading.to_owned() + &new).as_bytes())?;
        starter::remember_solution(workspace, name, &new);
        log.line("wrote", format_args!("{}, since it was still the starter", show(&path)));
    }
    Ok(())
}

fn starting_code(workspace: &Workspace, name: &str) -> Result<String> {
    let template = own_template(workspace, "solution.rs")?.unwrap_or(SOLUTION.into());
    // Settings that cannot be read are reported by the first `test`.
    Ok(fill(&template, Problem::named(workspace, name).ok().as_ref(), ""))
}

/// The code that reads a problem's input.
pub fn reader(problem: &Problem) -> Result<String> {
    Ok(problem.spec.get_or_draft()?.reading_code(dialect(problem)?, ""))
}

/// How a problem's solution reads, or else how its starter would.
fn dialect(problem: &Problem) -> Result<Dialect> {
    let workspace = &problem.workspace;
    let source = match workspace.source(&problem.place.name) {
        Ok(solution) => read_text(&solution)?,
        Err(_) => own_template(workspace, "solution.rs")?.unwrap_or(SOLUTION.into()),
    };
    Ok(Dialect::of(&source))
}

/// Makes a starter for each of these helpers that the problem has in no language.
pub fn helpers(problem: &Problem, roles: &[Role], log: &mut Log) -> Result<()> {
    for &role in roles.iter().filter(|&&role| !problem.helpers.has(role)) {
        create(&problem.place.home.join(format!("{role}.rs")), &helper(problem, role)?, log)?;
    }
    Ok(())
}

/// Whether a file is the starting reference, as we would write it now.
pub fn is_starting_reference(problem: &Problem, path: &Path) -> bool {
    read_text(path).is_ok_and(|text| helper(problem, Role::Reference).is_ok_and(|it| it == text))
}

fn helper(problem: &Problem, role: Role) -> Result<String> {
    let own = own_template(&problem.workspace, &format!("{role}.rs"))?;
    let source = own.unwrap_or(built_in(problem, role)?.into());
    if role != Role::Reference {
        return Ok(source);
    }
    // Once it differs from the template, only that line tells that it is unedited.
    let todo = if starter::holds_todo(&source) { "" } else { starter::REFERENCE_TODO };
    Ok(fill(&source, Some(problem), todo))
}

fn built_in(problem: &Problem, role: Role) -> Result<&'static str> {
    Ok(match role {
        Role::Generator => include_str!("templates/generator.rs"),
        Role::Reference => match dialect(problem)? {
            Dialect::Proconio { .. } => PROCONIO_REFERENCE,
            Dialect::Tokens | Dialect::Bare => REFERENCE,
        },
        Role::Validator => bail!("a validator has no starter; write an input.spec"),
        Role::Checker => include_str!("templates/checker.rs"),
        Role::Interactor => include_str!("templates/interactor.rs"),
    })
}

fn own_template(workspace: &Workspace, file: &str) -> Result<Option<String>> {
    let own = workspace.templates().join(file);
    if files::is_taken(&own) { read_text(&own).map(Some) } else { Ok(None) }
}

/// A template with the code that reads the input, as far as that is known, and then a `last` line.
fn fill(template: &str, problem: Option<&Problem>, last: &str) -> String {
    if let Some(filled) = problem.and_then(|problem| reading::filled(template, problem, last)) {
        return filled;
    }
    match EXAMPLES.iter().find(|(ours, _)| *ours == template) {
        Some((_, example)) => reading::with(template, example),
        None => template.to_owned(),
    }
}

fn comment(lines: &[&str]) -> String {
    let lines = lines.iter().map(|line| line.trim()).filter(|line| !line.is_empty());
    let comment: String = lines.map(|line| format!("// {}\n", escape(line))).collect();
    if comment.is_empty() { comment } else { comment + "\n" }
}

/// Writes a file unless there is one.
pub fn create(path: &Path, content: &str, log: &mut Log) -> Result<()> {
    if !files::is_taken(path) {
        files::create(path, content.as_bytes())?;
        log.line("made", show(path));
    }
    Ok(())
}
