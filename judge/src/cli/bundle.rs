//! `judge bundle`, and the steps that `judge submit` shares with it.

use std::path::PathBuf;

use anyhow::{Result, anyhow};

use super::options::{flag, if_exists, switch};
use crate::bundle::Bundle;
use crate::problem::short_names::Choice;
use crate::problem::verdict::ExitStatus;
use crate::problem::workspace::Workspace;
use crate::process::interrupt;
use crate::report::bundle::{
    NOT_PASSED, broken, destination, failure, last_line, not_proven, warn,
};
use crate::report::choice;
use crate::report::console::{Console, Stream};
use crate::report::proof::ProofReport;
use crate::report::terminal::TextReport;
use crate::report::view::{Rerun, View};
use crate::util::files::IfExists;
use crate::util::shell::command;
use crate::workflow::bundle::{BundleOptions, Bundled, Bundling};

/// Make the one file to submit, and prove that it compiles, passes and fits
#[derive(clap::Args)]
#[command(after_help = "Examples:
  judge bundle abc300_a --for atcoder --copy  to the clipboard
  judge bundle abc300_a --output submit.rs    for any judge: std only, at most 64 KB")]
pub struct Args {
    #[command(flatten)]
    source: Source,
    /// Write to this file instead of stdout
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Replace FILE even if it is not an unedited bundle
    #[arg(long, requires = "output")]
    force: bool,
    /// Copy to the clipboard instead of stdout
    #[arg(long)]
    copy: bool,
}

// What to bundle, and how to check it.
#[derive(clap::Args, Default)]
pub struct Source {
    /// The problem; `@` is the one whose solution was saved last
    #[arg(default_value = "@")]
    problem: String,
    /// Such as codeforces, atcoder or hackerrank [default: `judge` in problem.toml]
    #[arg(long = "for", value_name = "JUDGE")]
    judge: Option<String>,
    /// Drop comments and spaces even if the file fits with them
    #[arg(long)]
    minify: bool,
    /// Check with this compiler [default: the judge's, if rustup has it]
    #[arg(long, value_name = "PATH")]
    rustc: Option<PathBuf>,
    /// Only compile it as the judge would; do not run the cases
    #[arg(long)]
    skip_tests: bool,
}

pub fn run(args: &Args) -> Result<ExitStatus> {
    let workspace = Workspace::find()?;
    let options = BundleOptions {
        file: args.output.as_deref(),
        if_exists: if_exists(args.force),
        copies: args.copy,
        ..args.source.options()
    };
    let choice = args.source.choose(&workspace)?;
    let console = Console::new(Stream::Stderr);
    args.source.bundle(&workspace, &choice, &options, &console, |bundling, bundle| {
        bundling.deliver(&bundle.text)?;
        console.say(&last_line(&choice.name, &destination(&options), bundle, &bundling.site))
    })
}

impl Source {
    /// With no flags.
    pub fn of(problem: &str) -> Self {
        Self { problem: problem.to_owned(), ..Self::default() }
    }

    /// The problem, which is never a guess between several.
    pub fn choose(&self, workspace: &Workspace) -> Result<Choice> {
        let choice = workspace.choose(&self.problem)?;
        choice.ensure_certain()?;
        Ok(choice)
    }

    pub fn options(&self) -> BundleOptions<'_> {
        BundleOptions {
            judge: self.judge.as_deref(),
            rustc: self.rustc.as_deref(),
            minify: self.minify,
            skips_tests: self.skip_tests,
            file: None,
            if_exists: IfExists::Refuse,
            copies: false,
        }
    }

    /// Makes the bundle, and passes it to `deliver` only if it is proven.
    pub fn bundle(
        &self,
        workspace: &Workspace,
        choice: &Choice,
        options: &BundleOptions,
        console: &Console,
        deliver: impl FnOnce(&Bundling, &Bundle) -> Result<()>,
    ) -> Result<ExitStatus> {
        interrupt::catch();
        let mut bundling = Bundling::new(workspace, &choice.name, options)
            .map_err(|error| choice::ending(error, choice))?;
        let view = self.view(&choice.name);
        // `test` has no flag that names another judge.
        let test_view = if self.judge.is_some() { view.clone() } else { View::default() };
        let mut proof = ProofReport { console: console.clone(), view };
        let bundled =
            bundling.make(&mut TextReport::new(console.clone(), test_view), &mut proof)?;
        console.end_status();
        match &bundled {
            Bundled::Ready(bundle) => {
                warn(console, bundle, &bundling.site, options);
                deliver(&bundling, bundle)?;
            }
            Bundled::NotMade(cause) => {
                console.error(&anyhow!(failure(cause, &bundling.site, &bundling.sites)))
            }
            Bundled::NotPassed(_) => console.error(&anyhow!(NOT_PASSED)),
            Bundled::Broken(errors) => console.error(&anyhow!(broken(errors))),
            Bundled::NotProven(_) => console.error(&anyhow!(not_proven(&bundling.site))),
        }
        if !matches!(bundled, Bundled::Ready(_)) {
            choice::note(choice);
        }
        Ok(bundled.exit_status())
    }

    fn view(&self, problem: &str) -> View {
        let rustc = flag("--rustc", self.rustc.as_ref().map(|path| path.display()));
        let judge = flag("--for", self.judge.as_ref());
        let words = [vec![problem.to_owned()], judge, rustc, switch("--minify", self.minify)];
        View::rerun_by(Rerun::Command {
            command: command("bundle", words.concat()),
            flags: Vec::new(),
        })
    }
}
