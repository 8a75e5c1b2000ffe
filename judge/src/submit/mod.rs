//! `judge submit`: hands a proven bundle over.

mod submission;

use anyhow::Result;
use judge_core::problem::site::profile::SiteProfile;
use judge_core::problem::verdict::ExitStatus;
use judge_core::problem::workspace::Workspace;
use judge_core::process::interrupt;
use judge_core::util::text::{escape, show};
use judge_core::view::console::{Console, Stream};
use judge_core::view::log::{line, warn};

use crate::bundle::{Bundle, Source, last_line};
use submission::{Handed, Submission};

/// Bundle a solution, copy it, and open the judge's submit page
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
    source.bundle(workspace, &choice, &source.options(), console, |bundling, bundle| {
        let submission = Submission::write(bundling, &bundle.text)?;
        console.say(&places(&submission))?;
        go_ahead()?;
        let handed = submission.hand_over(&bundle.text)?;
        console.say(&outcome(&choice.name, &handed, bundle, &bundling.site))
    })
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
