//! `judge spec`: writes a problem's `input.spec` from its statement, from typed bounds or from its
//! samples, or checks its inputs against the one it has.

pub mod bounds;
mod check;
pub mod clipboard;
pub mod statement;

use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use judge_compare::NormalizedReader;
use judge_core::problem::Problem;
use judge_core::problem::verdict::ExitStatus;
use judge_core::scaffold;
use judge_core::util::shell::command;
use judge_core::util::text::{escape_lines, show};
use judge_core::util::{decode, files};
use judge_core::view::console;
use judge_core::view::log::Log;
use judge_spec::{Bound, Spec};

use crate::flags::{chosen_problem, if_exists};

/// Write input.spec from the statement, typed bounds or the samples, or check the inputs against it
#[derive(clap::Args)]
#[command(after_help = "Examples:
  judge spec --paste                        after Ctrl-A and Ctrl-C on the problem's page
  judge spec --bounds 'n=2e5 a=-1e9..=1e9'  set the ranges of the draft
  judge spec nimble_game                    draft a spec, or check the inputs against it
  judge spec nimble_game --reader")]
pub struct Args {
    /// The problem; `@` is the one whose solution was saved last
    #[arg(value_name = "PROBLEM", default_value = "@")]
    problem: String,
    /// Write the spec and the settings from a statement in HTML, TeX or Markdown; `-` is stdin
    #[arg(long, value_name = "FILE", group = "source")]
    statement: Option<PathBuf>,
    /// The same, from the page that you have copied in a browser
    #[arg(long, group = "source")]
    paste: bool,
    /// Set some ranges; a bare number is the upper bound
    #[arg(long, value_name = "NAME=RANGE …", group = "source", conflicts_with = "force")]
    bounds: Option<String>,
    /// Replace the spec even if you have edited it, and settings that the statement differs from
    #[arg(long)]
    force: bool,
    /// Print the Rust that reads such an input, and write nothing
    #[arg(long, group = "source", conflicts_with = "force")]
    reader: bool,
}

pub fn run(args: &Args) -> Result<ExitStatus> {
    let problem = chosen_problem(&args.problem)?;
    if args.reader {
        console::print(&scaffold::reader(&problem)?)?;
        return Ok(ExitStatus::Passed);
    }
    if args.paste || args.statement.is_some() || args.bounds.is_some() {
        let mut log = Log::default();
        let result = write(args, &problem, &mut log);
        console::print(&log.text)?;
        if log.concerns.contains(&GUESSED) {
            console::note(&format!("Set the rest as in `{}`.", bounds_example(&problem)));
        }
        return result;
    }
    if !args.force
        && let Some(spec) = problem.spec.get()?
    {
        return check::check(&problem, spec);
    }
    console::print(&problem.spec.write_draft(if_exists(args.force))?)?;
    console::note(&format!("Wrote {}.\n{}", show(&problem.spec.path()), how_to_settle(&problem)));
    Ok(ExitStatus::Passed)
}

fn write(args: &Args, problem: &Problem, log: &mut Log) -> Result<ExitStatus> {
    if let Some(bounds) = &args.bounds {
        return bounds::set(problem, &Bound::list(bounds).context("--bounds")?, log);
    }
    let (page, source) = match args.statement.as_deref() {
        None => (clipboard::page()?, "the clipboard".into()),
        Some(path) if path == Path::new("-") => {
            (statement::text(NormalizedReader::text(Box::new(io::stdin())))?, "stdin".into())
        }
        Some(path) => {
            (statement::text(decode::text_file(path)?).with_context(|| show(path))?, show(path))
        }
    };
    statement::read(problem, &page, &source, if_exists(args.force), log)
}

/// The concern that some ranges are still to be typed.
pub const GUESSED: &str = "bounds are guessed";

fn how_to_settle(problem: &Problem) -> String {
    let paste = command("spec", [&problem.place.name, "--paste"]);
    format!(
        "For the true bounds, copy the statement's page and run `{paste}`,\nor type them as in `{}`.",
        bounds_example(problem)
    )
}

fn bounds_example(problem: &Problem) -> String {
    command("spec", [&problem.place.name, "--bounds", "n=2e5 a=1e9"])
}

/// Writes a spec, and the starter by it, and says what it still lacks.
fn store(problem: &Problem, text: &str, log: &mut Log) -> Result<()> {
    let spec = Spec::parse(text)?;
    let path = problem.spec.path();
    files::replace(&path.canonicalize().unwrap_or(path.clone()), text.as_bytes())?;
    log.text += &(escape_lines(text) + "\n\n");
    log.line("wrote", show(&path));
    scaffold::restart(&problem.workspace, &problem.place.name, log)?;
    if !spec.unread().is_empty() {
        log.concern("unread", "its inputs may break what is `unread`, so a find will be undecided");
    }
    let guessed = Vec::from_iter(spec.guessed_ranges(text).into_iter().map(|range| range.name));
    if !guessed.is_empty() {
        log.concern(GUESSED, format_args!("still guessed: {}", guessed.join(", ")));
    }
    Ok(())
}
