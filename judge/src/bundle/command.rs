//! `judge bundle`, and the steps that `judge submit` shares with it.

use std::path::PathBuf;

use anyhow::{Result, anyhow};
use judge_core::problem::short_names::Choice;
use judge_core::problem::verdict::ExitStatus;
use judge_core::problem::workspace::Workspace;
use judge_core::process::interrupt;
use judge_core::util::files::IfExists;
use judge_core::util::shell::command;
use judge_core::view::case::View;
use judge_core::view::choice;
use judge_core::view::console::{Console, Stream};
use judge_core::view::rerun::Rerun;
use judge_core::view::text::TextReport;

use super::bundling::{BundleOptions, Bundled, Bundling};
use super::report::proof::ProofReport;
use super::report::{broken, destination, failure, last_line, not_passed, not_proven, warn};
use super::result::Bundle;
use crate::flags::{flag, if_exists, switch};

/// Make the one file to submit, and prove that it compiles, passes and fits
#[derive(clap::Args)]
#[command(after_help = "Examples:
  judge bundle abc300_a --for atcoder       to stdout
  judge bundle abc300_a --output submit.rs  for any judge: std only, at most 64 KB")]
pub struct Args {
    #[command(flatten)]
    source: Source,
    /// Write to this file instead of stdout
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Replace FILE even if it is not an unedited bundle
    #[arg(long, requires = "output")]
    force: bool,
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
    /// Only compile it as the judge would; run no tests
    #[arg(long)]
    skip_tests: bool,
}

pub fn run(args: &Args) -> Result<ExitStatus> {
    let workspace = Workspace::find()?;
    let options = BundleOptions {
        file: args.output.as_deref(),
        if_exists: if_exists(args.force),
        ..args.source.options()
    };
    let choice = args.source.choose(&workspace)?;
    let console = Console::new(Stream::Stderr);
    args.source.bundle(&workspace, &choice, &options, &console, |bundling, bundle| {
        bundling.deliver(&bundle.text)?;
        console.say(
            &(last_line(&choice.name, &destination(&options), bundle, &bundling.site) + "\n"),
        )?;
        Ok(ExitStatus::Passed)
    })
}

impl Source {
    /// With no other flags.
    pub fn of(problem: &str, skip_tests: bool) -> Self {
        Self { problem: problem.to_owned(), skip_tests, ..Self::default() }
    }

    /// The problem, which is never a guess between several.
    pub fn choose(&self, workspace: &Workspace) -> Result<Choice> {
        workspace.choose_surely(&self.problem)
    }

    pub fn options(&self) -> BundleOptions<'_> {
        BundleOptions {
            judge: self.judge.as_deref(),
            rustc: self.rustc.as_deref(),
            minify: self.minify,
            skips_tests: self.skip_tests,
            file: None,
            if_exists: IfExists::Refuse,
        }
    }

    /// Makes the bundle, and passes it to `deliver` only if it is proven.
    pub fn bundle(
        &self,
        workspace: &Workspace,
        choice: &Choice,
        options: &BundleOptions,
        console: &Console,
        deliver: impl FnOnce(&Bundling, &Bundle) -> Result<ExitStatus>,
    ) -> Result<ExitStatus> {
        interrupt::catch();
        let mut bundling =
            Bundling::new(workspace, &choice.name, options, &|it| console.warning(it))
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
                return deliver(&bundling, bundle);
            }
            Bundled::NotMade(cause) => {
                console.error(&anyhow!(failure(cause, &bundling.site, &bundling.sites)))
            }
            Bundled::NotPassed(_) => console.error(&anyhow!(not_passed())),
            Bundled::Broken(errors) => console.error(&anyhow!(broken(errors))),
            Bundled::NotProven(_) => console.error(&anyhow!(not_proven(&bundling.site))),
        }
        choice::note(choice);
        Ok(bundled.exit_status())
    }

    fn view(&self, problem: &str) -> View {
        let rustc = flag("--rustc", self.rustc.as_ref().map(|path| path.display()));
        let judge = flag("--for", self.judge.as_ref());
        let words = [vec![problem.to_owned()], judge, rustc, switch("--minify", self.minify)];
        View::rerun_by(Rerun {
            instead: Some(command("bundle", words.concat())),
            ..Rerun::default()
        })
    }
}
