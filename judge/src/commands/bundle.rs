//! `judge bundle`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};

use super::options::flag;
use crate::batch::{self, Batch, Failed, Solution};
use crate::bundle::{self, Bundle, Fault, Request, output};
use crate::parallel;
use crate::process::{Program, clipboard, interrupt};
use crate::report::style::{GOOD, WARN, paint};
use crate::report::{self, Format, Reporter, View};
use crate::text::show;
use crate::verdict::Standing;
use crate::workspace::Workspace;

/// Make the one file to submit, and prove that it compiles, passes and fits
#[derive(clap::Args)]
#[command(after_help = "Examples:
  judge bundle abc300_a --for atcoder --copy  to the clipboard
  judge bundle abc300_a --output submit.rs    for any judge: std only, at most 64 KB")]
pub struct Args {
    /// The problem whose solution to bundle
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

pub fn run(args: &Args) -> Result<Standing> {
    interrupt::catch();
    let workspace = Workspace::find()?;
    let name = workspace.resolve(&args.problem)?;
    let (mut batch, solution) = (Batch::load(&workspace, &name), workspace.source(&name)?);
    args.check(&batch, &solution)?;
    // The cases are run as this judge runs them, as with HackerRank's OUTPUT_PATH.
    if let (Some(name), Ok(judge)) = (&args.judge, &mut batch.judge) {
        judge.problem.settings.judge = Some(name.to_lowercase());
    }
    let scratch = workspace.scratch.folder()?;
    let request = Request {
        workspace: &workspace,
        solution: &solution,
        judge: batch.judge()?.problem.settings.judge.as_deref(),
        rustc: args.rustc.as_deref(),
        minify: args.minify,
        scratch: scratch.path(),
        attempt: &batch.outputs.join("attempt.rs"),
    };
    let mut reporter = Reporter::new(Format::TextOnStderr, args.view(&name));
    reporter.status("bundling");
    let bundle = match bundle::make(&request) {
        Err(error) if error.is::<Fault>() => {
            reporter.error(&error);
            return Ok(Standing::Failed);
        }
        bundle => bundle?,
    };
    if args.skip_tests {
        drop(reporter);
    } else {
        let program = Solution::Command(Program::new(&bundle.executable));
        batch::run(&[batch], &program, parallel::cores(), &mut Failed::new(), &mut reporter)?;
        let standing = reporter.finish()?;
        if standing != Standing::Passed {
            report::error(&anyhow::anyhow!("no bundle, as it did not pass every case"));
            return Ok(standing);
        }
    }
    interrupt::check()?;
    args.deliver(&bundle, &workspace)?;
    Ok(Standing::Passed)
}

impl Args {
    fn view(&self, problem: &str) -> View {
        let rustc = flag("--rustc", self.rustc.as_ref().map(|path| path.display()));
        let minify = Vec::from_iter(self.minify.then(|| "--minify".to_owned()));
        let words = [vec![problem.to_owned()], flag("--for", self.judge.as_ref()), rustc, minify];
        View { rerun: Some(report::command("bundle", words.concat())), ..View::default() }
    }

    /// What can be refused before any work is done.
    fn check(&self, batch: &Batch, solution: &Path) -> Result<()> {
        if let (Err(error), false) = (&batch.cases, self.skip_tests) {
            bail!("{error:#}\npass --skip-tests to bundle it unproven");
        }
        if let Some(file) = &self.output {
            let is_solution = file.canonicalize().ok() == Some(solution.canonicalize()?);
            ensure!(!is_solution, "{} is the solution itself; name another file", show(file));
        }
        Ok(())
    }

    fn deliver(&self, bundle: &Bundle, workspace: &Workspace) -> Result<()> {
        let mut places = Vec::new();
        if let Some(file) = &self.output {
            output::save(&bundle.text, file, self.force, &workspace.builds().join("bundles"))?;
            places.push(format!("written to {}", show(file)));
        }
        if self.copy {
            clipboard::copy(&bundle.text)?;
            places.push("copied".to_owned());
        }
        if places.is_empty() {
            io::stdout().write_all(bundle.text.as_bytes())?;
            io::stdout().flush()?;
            places.push("bundled".to_owned());
        }
        let untested = self.skip_tests.then(|| "the bundle was not tested".to_owned());
        for doubt in bundle.doubts.iter().chain(&untested) {
            writeln!(anstream::stderr(), "{} {doubt}", paint(WARN.bold(), "warning:"))?;
        }
        let places = paint(GOOD.bold(), places.join(" and "));
        Ok(writeln!(anstream::stderr(), "{places}: {}", bundle.summary)?)
    }
}
