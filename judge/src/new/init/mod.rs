//! `judge init`.

mod package;
mod site;

use std::path::{Path, PathBuf};

use anyhow::Result;
use judge_core::problem::site::profile::{SiteProfile, Sites};
use judge_core::problem::verdict::ExitStatus;
use judge_core::problem::workspace::Workspace;
use judge_core::util::shell::quote;
use judge_core::util::text::show;
use judge_core::view::console::{self, Console, Stream};
use judge_core::view::log::{Log, line};

/// Make a workspace for your solutions, or add what an existing Cargo package lacks
#[derive(clap::Args)]
#[command(after_help = "Examples:
  judge init contests                a new folder
  judge init contests --for atcoder  with its edition, and proconio ready built
  judge init                         the current folder")]
pub struct Args {
    /// The folder [default: the current one]
    dir: Option<PathBuf>,
    /// Use this judge's edition and crates, and make it the default for `bundle`
    #[arg(long = "for", value_name = "JUDGE")]
    judge: Option<String>,
}

/// Builds what a judge's first bundle would have to wait for.
pub type BuildAhead = fn(&Workspace, &SiteProfile);

pub fn run(args: &Args, build_ahead: BuildAhead) -> Result<ExitStatus> {
    let root = std::path::absolute(args.dir.as_deref().unwrap_or(".".as_ref()))?;
    let site = args.judge.as_ref().map(|name| Sites::load(&root)?.get(Some(&name.to_lowercase())));
    let site = site.transpose()?;
    let mut log = Log::default();
    let console = Console::new(Stream::Stdout);
    let mut result = package::init(&root, &mut log);
    if let (Ok(()), Some(site)) = (&result, &site) {
        console.status("building the judge's crates");
        result = site::fit(&Workspace::at(root.clone()), site, build_ahead, &mut log);
    }
    console.end_status();
    console::print(&log.text)?;
    result?;
    console::print(&next_steps(&log, &root, args.dir.as_deref()))?;
    Ok(ExitStatus::Passed)
}

/// What to do after `init` in `root`, which the user named as `typed`.
fn next_steps(log: &Log, root: &Path, typed: Option<&Path>) -> String {
    let mut text = String::new();
    if log.text.is_empty() {
        text += &line("kept", format_args!("{}: nothing is missing", show(root)));
    }
    if let Some(folder) = typed {
        text += &line("next", format_args!("cd {}", quote(&folder.to_string_lossy())));
    }
    text + &line("next", "judge new PROBLEM, or judge listen")
}
