//! Says where a submission is, and what is left for the user to do.

use super::actions::{line, warn};
use super::bundle::last_line;
use crate::bundle::Bundle;
use crate::problem::site::profile::SiteProfile;
use crate::util::text::{escape, show};
use crate::workflow::submit::{Handed, Submission};

/// The file and the page, which are all that a submission by hand needs.
pub fn places(submission: &Submission) -> String {
    let page = submission.page.as_ref().map(|page| line("page", escape(page)));
    line("file", show(&submission.file)) + &page.unwrap_or_default()
}

pub fn handed(problem: &str, handed: &Handed, bundle: &Bundle, site: &SiteProfile) -> String {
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
