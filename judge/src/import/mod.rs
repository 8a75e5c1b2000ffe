//! Brings problems in: from files with `judge import`, and from the browser with `judge listen`.

// The three ways in
mod all;
pub mod listen;
mod one;

// What they share
mod code;
mod formats;
mod install;
mod merge;
mod receive;
mod report;
mod statement;

use std::path::{Path, PathBuf};

use anyhow::Result;
use judge_core::problem::verdict::ExitStatus;
use judge_core::problem::workspace::Workspace;
use judge_core::process::interrupt;
use judge_core::view::console;
use judge_core::view::log::{self, Log};

use crate::flags::if_exists;
use all::move_in;
use one::{Import, problem_name};

/// Import a package, a folder or a zip of cases, or the problems of another tool
#[derive(clap::Args)]
#[command(after_help = "Examples:
  judge import cses1068 tests.zip      the layout is recognised
  judge import hello packages/hello/   a Kattis, Polygon or Library Checker package
  judge import --all ../abc300         from another tool")]
pub struct Args {
    /// The problem; a new one is started if need be
    #[arg(required_unless_present = "all")]
    problem: Option<String>,
    /// A folder, a zip, or a Competitive Companion or CPH file
    #[arg(required_unless_present = "all")]
    path: Option<PathBuf>,
    /// Replace a different case that has the same name or the same input
    #[arg(long)]
    force: bool,
    /// Replace an existing problem's settings and programs with the package's
    #[arg(long)]
    settings: bool,
    /// Import what cargo-compete, CPH, oj or rust-competitive-helper keeps in this folder
    #[arg(long, value_name = "PATH", conflicts_with_all = ["problem", "path", "settings"])]
    all: Option<PathBuf>,
}

pub fn run(args: &Args) -> Result<ExitStatus> {
    interrupt::catch();
    let workspace = Workspace::find()?;
    match (&args.all, &args.problem, &args.path) {
        (Some(folder), ..) => {
            let moved = move_in(&workspace, folder, if_exists(args.force))?;
            console::print(&report::moved_in(&moved))?;
            Ok(moved.exit_status())
        }
        (None, Some(problem), Some(path)) => import_one(&workspace, problem, path, args),
        _ => unreachable!("clap requires one form or the other"),
    }
}

fn import_one(workspace: &Workspace, word: &str, path: &Path, args: &Args) -> Result<ExitStatus> {
    let name = problem_name(workspace, word)?;
    let mut log = Log::default();
    let mut import = Import {
        workspace,
        problem: &name,
        if_exists: if_exists(args.force),
        takes_settings: args.settings,
        log: &mut log,
    };
    let imported = import.path(path);
    console::print(&log.text)?;
    let imported = imported?;
    let mut next = "test";
    if let Some(package) = &imported.package {
        console::print(&report::unpacked(package))?;
        if package.has_submissions && package.is_installed() {
            next = "verify";
        }
    }
    console::print(&log::next(next, &name))?;
    Ok(imported.status)
}
