//! `judge bundle`.

use std::path::PathBuf;

use anyhow::{Result, anyhow};

use super::options::{flag, if_exists, switch};
use crate::problem::verdict::ExitStatus;
use crate::problem::workspace::Workspace;
use crate::process::interrupt;
use crate::report::bundle::{NOT_PROVEN, delivered, failure};
use crate::report::choice;
use crate::report::console::{Console, Stream};
use crate::report::terminal::TextReport;
use crate::report::view::{Rerun, View};
use crate::util::shell::command;
use crate::workflow::bundle::{BundleOptions, Bundled, Bundling};

/// Make the one file to submit, and prove that it compiles, passes and fits
#[derive(clap::Args)]
#[command(after_help = "Examples:
  judge bundle abc300_a --for atcoder --copy  to the clipboard
  judge bundle abc300_a --output submit.rs    for any judge: std only, at most 64 KB")]
pub struct Args {
    /// The problem whose solution to bundle
    #[arg(default_value = "@")]
    problem: String,
    /// Such as codeforces, atcoder or hackerrank [default: `judge` in problem.toml]
    #[arg(long = "for", value_name = "JUDGE")]
    judge: Option<String>,
    /// Write to this file instead of stdout
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Replace FILE even if it is not an unedited bundle
    #[arg(long, requires = "output")]
    force: bool,
    /// Copy to the clipboard instead of stdout
    #[arg(long)]
    copy: bool,
    /// Drop comments and spaces even if the file fits with them
    #[arg(long)]
    minify: bool,
    /// Check with this compiler [default: the judge's, if rustup has it]
    #[arg(long, value_name = "PATH")]
    rustc: Option<PathBuf>,
    /// Only compile it; do not run the cases
    #[arg(long)]
    skip_tests: bool,
}

pub fn run(args: &Args) -> Result<ExitStatus> {
    interrupt::catch();
    let workspace = Workspace::find()?;
    let choice = workspace.choose(&args.problem)?;
    choice.ensure_certain()?;
    let name = &choice.name;
    let options = BundleOptions {
        judge: args.judge.as_deref(),
        rustc: args.rustc.as_deref(),
        minify: args.minify,
        skips_tests: args.skip_tests,
        file: args.output.as_deref(),
        if_exists: if_exists(args.force),
        copies: args.copy,
    };
    let bundling = Bundling::new(&workspace, name, &options)
        .map_err(|error| choice::ending(error, &choice))?;

    let console = Console::new(Stream::Stderr);
    console.status("bundling");
    let bundled = bundling.make(&mut TextReport::new(console.clone(), args.view(name)))?;
    console.end_status();
    match &bundled {
        Bundled::Ready(bundle) => {
            bundling.deliver(&bundle.text)?;
            console.say(&delivered(name, bundle, &bundling.site, &options))?;
        }
        Bundled::NotMade(cause) => {
            console.error(&anyhow!(failure(cause, &bundling.site, &bundling.sites)))
        }
        Bundled::NotProven(_) => console.error(&anyhow!(NOT_PROVEN)),
    }
    if !matches!(bundled, Bundled::Ready(_)) {
        choice::note(&choice);
    }
    Ok(bundled.exit_status())
}

impl Args {
    fn view(&self, problem: &str) -> View {
        let rustc = flag("--rustc", self.rustc.as_ref().map(|path| path.display()));
        let judge = flag("--for", self.judge.as_ref());
        let words = [vec![problem.to_owned()], judge, rustc, switch("--minify", self.minify)];
        View::rerun_by(Rerun::Command(command("bundle", words.concat())))
    }
}
