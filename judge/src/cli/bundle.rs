//! `judge bundle`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail, ensure};

use super::options::{flag, switch};
use crate::bundle::{self, Bundle, Request};
use crate::problem::config::Config;
use crate::problem::site::profile::Sites;
use crate::problem::verdict::ExitStatus;
use crate::problem::workspace::Workspace;
use crate::process::{clipboard, interrupt};
use crate::report::bundle::{Delivery, delivered, failure};
use crate::report::console::{Console, Stream};
use crate::report::terminal::TextReport;
use crate::report::view::{Rerun, View};
use crate::util::shell::command;
use crate::util::text::show;
use crate::workflow::bundle::{prove, save};
use crate::workflow::test_set::{Options, TestSet};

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
    let name = workspace.resolve(&args.problem)?;
    let solution = workspace.source(&name)?;
    // The cases are run as this judge runs them, as with HackerRank's OUTPUT_PATH.
    let flags = Config { judge: args.judge.clone(), ..Config::default() };
    let set =
        TestSet::load(&workspace, workspace.place(&name), &Options { flags, ..Options::default() });
    args.check(&set, &solution)?;
    let sites = Sites::load(&workspace.root)?;
    let site = sites.get(set.evaluator()?.problem().config.judge.as_deref())?;
    let scratch = workspace.scratch.folder()?;
    let request = Request {
        workspace: &workspace,
        solution: &solution,
        site: &site,
        rustc: args.rustc.as_deref(),
        minify: args.minify,
        scratch: scratch.path(),
        attempt: &set.place.outputs.join("attempt.rs"),
    };
    let console = Console::new(Stream::Stderr);
    console.status("bundling");
    let mut bundle = match bundle::make(&request)? {
        Ok(bundle) => bundle,
        Err(cause) => {
            console.error(&anyhow!(failure(&cause, &site, &sites)));
            let is_fault = cause.is_solutions_fault();
            return Ok(if is_fault { ExitStatus::Failed } else { ExitStatus::Unjudged });
        }
    };
    if !args.skip_tests {
        let status = prove(
            &mut bundle,
            &site,
            set,
            &mut TextReport::new(console.clone(), args.view(&name)),
        )?;
        if status != ExitStatus::Passed {
            console.error(&anyhow!(
                "no bundle, as it did not pass every case; if the cases are at fault, pass --skip-tests"
            ));
            return Ok(status);
        }
    }
    console.end_status();
    interrupt::check()?;
    args.deliver(&bundle, &workspace)?;
    let delivery = Delivery {
        file: args.output.as_deref(),
        was_copied: args.copy,
        was_tested: !args.skip_tests,
    };
    console.say(&delivered(&bundle, &site, &delivery))?;
    Ok(ExitStatus::Passed)
}

impl Args {
    fn view(&self, problem: &str) -> View {
        let rustc = flag("--rustc", self.rustc.as_ref().map(|path| path.display()));
        let judge = flag("--for", self.judge.as_ref());
        let words = [vec![problem.to_owned()], judge, rustc, switch("--minify", self.minify)];
        View { verbose: false, rerun: Rerun::Command(command("bundle", words.concat())) }
    }

    /// What can be refused before any work is done.
    fn check(&self, set: &TestSet, solution: &Path) -> Result<()> {
        if let (Err(error), false) = (&set.cases, self.skip_tests) {
            bail!("{error:#}\npass --skip-tests to bundle it unproven");
        }
        if let Some(file) = &self.output {
            let is_solution = file.canonicalize().ok() == Some(solution.canonicalize()?);
            ensure!(!is_solution, "{} is the solution itself; name another file", show(file));
        }
        Ok(())
    }

    fn deliver(&self, bundle: &Bundle, workspace: &Workspace) -> Result<()> {
        if let Some(file) = &self.output {
            save(&bundle.text, file, self.force, &workspace.builds().join("bundles"))?;
        }
        if self.copy {
            clipboard::copy(&bundle.text)?;
        }
        if self.output.is_none() && !self.copy {
            io::stdout().write_all(bundle.text.as_bytes())?;
            io::stdout().flush()?;
        }
        Ok(())
    }
}
