//! `judge submit`: tries a solution at the limits, and hands its proven bundle over.

mod submission;
mod version;

use anyhow::{Result, ensure};
use judge_core::problem::site::profile::SiteProfile;
use judge_core::problem::verdict::ExitStatus;
use judge_core::problem::workspace::Workspace;
use judge_core::process::interrupt;
use judge_core::util::text::{escape, show};
use judge_core::view::console::{Console, Stream};
use judge_core::view::log::{line, warn};
use judge_core::view::style::{BAD, paint};

use crate::bundle::{Bundle, Bundling, Source, last_line, way_past};
use crate::stress::checks::{Check, Checks};
use crate::stress::unasked::Unasked;
use submission::{Handed, Submission};

pub use version::Version;

/// Test a solution, try it at the limits, bundle it, copy it, and open the judge's submit page
#[derive(clap::Args)]
#[command(after_help = "Examples:
  judge submit    the problem that you are working on
  judge submit c  problem C of its contest

BROWSER chooses the browser. A `submit-command` in judges.toml takes the file instead.")]
pub struct Args {
    #[command(flatten)]
    source: Source,
}

pub fn run(Args { source }: &Args) -> Result<ExitStatus> {
    submit(source, &Workspace::find()?, &Console::new(Stream::Stdout), &|| Ok(interrupt::check()?))
}

/// The bundle is handed over only once `go_ahead` has succeeded.
pub fn submit(
    source: &Source,
    workspace: &Workspace,
    console: &Console,
    go_ahead: &dyn Fn() -> Result<()>,
) -> Result<ExitStatus> {
    let choice = source.choose(workspace)?;
    submission::withdraw(&workspace.place(&choice.name));
    let (options, version) = (source.options(), Version::of(workspace, &choice.name));
    source.bundle(workspace, &choice, &options, console, |bundling, bundle| {
        let checks =
            if options.skips_tests { Checks::default() } else { check(bundling, bundle, console)? };
        let status = match checks.limits {
            Check::Failed(_) => ExitStatus::Failed,
            Check::Undecided => ExitStatus::Unjudged,
            _ => ExitStatus::Passed,
        };
        if status != ExitStatus::Passed {
            let (name, line) = (escape(&choice.name), checks.line());
            let refusal =
                format!("{name} was not handed over; to do so all the same, {}", way_past());
            console.say(&format!("{}: {line}\n", paint(BAD.bold(), refusal)))?;
            return Ok(status);
        }
        ensure!(
            version == Version::of(workspace, &choice.name),
            "the solution was saved while it was being checked; submit it again"
        );
        let submission = Submission::write(bundling, &bundle.text)?;
        console.say(&places(&submission))?;
        go_ahead()?;
        let handed = submission.hand_over(&bundle.text)?;
        version.note_submitted();
        let outcome = outcome(&choice.name, &handed, bundle, &bundling.site);
        console.say(&format!("{outcome}; {}\n", checks.line()))?;
        Ok(ExitStatus::Passed)
    })
}

/// Tries a solution whose bundle is proven at the limits, unless it has passed that already.
fn check(bundling: &Bundling, bundle: &Bundle, console: &Console) -> Result<Checks> {
    let solution = bundling.unbundled();
    let searches = Unasked::new(bundling.evaluator()?, &solution, console);
    console.status("trying the limits");
    let limits = searches.limits(&|_, _| {})?.check;
    let samples = if bundle.has_other_outputs { Check::Undecided } else { Check::Passed };
    let answers = searches.agreed().unwrap_or_default();
    console.end_status();
    Ok(Checks { samples, limits, answers })
}

/// The file and the page, which are all that a submission by hand needs.
fn places(submission: &Submission) -> String {
    let page = submission.page.as_ref().map(|page| line("page", escape(page)));
    line("file", show(&submission.file)) + &page.unwrap_or_default()
}

fn outcome(problem: &str, handed: &Handed, bundle: &Bundle, site: &SiteProfile) -> String {
    let (copied, opened) = match handed {
        Handed::ToCommand(program) => {
            return last_line(problem, &format!("handed to {program}"), bundle, site);
        }
        Handed::ToUser { copied, opened } => (copied, opened),
    };
    let mut text = String::new();
    for (result, lack) in [(copied, "not copied"), (opened, "no page was opened")] {
        if let Err(error) = result {
            text += &warn("note", escape(format!("{lack}: {error:#}")));
        }
    }
    text + &last_line(
        problem,
        if copied.is_ok() { "copied" } else { "is in that file" },
        bundle,
        site,
    )
}
