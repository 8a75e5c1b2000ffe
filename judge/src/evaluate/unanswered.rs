//! Judges a case that has no answer file: by the reference's answer, or by a checker that needs none.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, bail};
use tempfile::TempPath;

use super::finding::Finding;
use super::helpers::{self, Reply};
use super::protocol::ask_checker;
use super::runner::Runner;
use crate::problem::case::Case;
use crate::problem::helpers::Role;
use crate::problem::verdict::Verdict;
use crate::util::files;
use crate::util::text::escape;

/// The reference gets the solution's time limit, but no less than this.
const LEAST_PATIENCE: Duration = Duration::from_secs(2);

/// The reference's answer to a case that can do without a file of its own, if it gives one in time.
pub fn from_reference(runner: &Runner, case: &Case) -> Result<Option<TempPath>> {
    let problem = &runner.problem;
    let is_due = case.answer.is_none()
        && problem.task.uses_answer()
        && problem.helpers.has(Role::Reference)
        && (problem.helpers.has(Role::Checker) || case.is_unchecked());
    if !is_due {
        return Ok(None);
    }
    let patience = problem.limits(0).cpu.max(LEAST_PATIENCE);
    let too_slow = too_slow_mark(runner, case, patience)?;
    if too_slow.exists() {
        return Ok(None);
    }
    match helpers::answer(runner, &case.input, patience)?.reply {
        Reply::Answered(answer) => {
            confirm_answer(runner, &case.name, &case.input, &answer)?;
            Ok(Some(answer))
        }
        Reply::Declined => Ok(None),
        Reply::Exhausted => files::replace(&too_slow, &b""[..]).map(|()| None),
    }
}

/// A file which says that this reference was too slow for this input, so that we wait only once.
fn too_slow_mark(runner: &Runner, case: &Case, patience: Duration) -> Result<PathBuf> {
    let mut hasher = DefaultHasher::new();
    (files::digest(&case.input)?, patience).hash(&mut hasher);
    for file in runner.required(Role::Reference)?.files() {
        files::digest(&file)?.hash(&mut hasher);
    }
    Ok(runner.problem.workspace.builds().join("too-slow").join(hasher.finish().to_string()))
}

/// Fails if the checker rejects the reference's own answer, since no output may pass that input.
pub fn confirm_answer(runner: &Runner, name: &str, input: &Path, answer: &Path) -> Result<()> {
    if !runner.problem.helpers.has(Role::Checker) || !runner.problem.task.reads_only_the_case() {
        return Ok(());
    }
    match ask_checker(runner, &Case::new(name, input, Some(answer)), answer)? {
        Finding::Rejected(_, message) => bail!(
            "the checker rejects the reference's own answer ({}); mend one of them, or rule out \
             that input",
            if message.is_empty() { "it gives no reason".into() } else { escape(message) }
        ),
        _ => Ok(()),
    }
}

/// Asks the checker with an empty file for the answer, and then with something else in that file. If
/// it changes its mind, it goes by the answer, and has told us nothing.
pub fn ask_checker_unaided(runner: &Runner, case: &Case, output: &Path) -> Result<Finding> {
    let accepts =
        |said: &Result<Finding>| said.as_ref().is_ok_and(|it| it.verdict() == Verdict::Ac);
    let ask_with = |answer: &Path| {
        ask_checker(runner, &Case::new(&case.name, &case.input, Some(answer)), output)
    };
    let unaided = ask_checker(runner, case, output);
    let second = if accepts(&unaided) {
        ask_with(&runner.scratch().file_of(b"?\n")?)
    } else {
        ask_with(output)
    };
    if accepts(&unaided) != accepts(&second) {
        return Ok(Finding::NoAnswer);
    }
    Ok(match unaided? {
        Finding::Accepted => Finding::AcceptedUnaided,
        finding => finding,
    })
}
