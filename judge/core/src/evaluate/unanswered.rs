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
use crate::problem::case::{Case, input_hash};
use crate::problem::helpers::Role;
use crate::problem::verdict::Verdict;
use crate::util::files;
use crate::util::text::escape;

/// The reference gets the solution's time limit, but no less than this.
const LEAST_PATIENCE: Duration = Duration::from_secs(2);

/// Answers that a checker is likely to compare an output with, or to look for.
const DECOYS: [&str; 8] = ["YES", "Yes", "NO", "No", "-1", "0", "1", "1000000000000000000"];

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
        Reply::Declined | Reply::Crashed(_) => Ok(None),
        Reply::Exhausted => files::replace(&too_slow, &b""[..]).map(|()| None),
    }
}

/// A file which says that this reference was too slow for this input, so that we wait only once.
fn too_slow_mark(runner: &Runner, case: &Case, patience: Duration) -> Result<PathBuf> {
    let mut hasher = DefaultHasher::new();
    (files::digest(&case.input)?, patience).hash(&mut hasher);
    runner.required(Role::Reference)?.digest()?.hash(&mut hasher);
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

/// Asks the checker with an empty file for the answer, and then with other texts in that file. If it
/// changes its mind, it goes by the answer, and has told us nothing.
pub fn ask_checker_unaided(runner: &Runner, case: &Case, output: &Path) -> Result<Finding> {
    let verdict_with = |answer: &Path| {
        let case = Case::new(&case.name, &case.input, Some(answer));
        ask_checker(runner, &case, output).map_or(Verdict::Err, |finding| finding.verdict())
    };
    let finding = match ask_checker(runner, case, output) {
        Ok(finding) if finding.verdict() == Verdict::Ac => finding,
        _ if verdict_with(output) == Verdict::Ac => return Ok(Finding::NoAnswer),
        rejection => return rejection,
    };
    for decoy in decoys(case)? {
        if verdict_with(&runner.scratch().file_of(format!("{decoy}\n").as_bytes())?) == Verdict::Wa
        {
            return Ok(Finding::NoAnswer);
        }
    }
    Ok(if matches!(finding, Finding::Accepted) { Finding::AcceptedUnaided } else { finding })
}

/// The answers to try on a case. The many nameless inputs of a search share them out.
fn decoys(case: &Case) -> Result<&'static [&'static str]> {
    if !case.name.is_empty() {
        return Ok(&DECOYS);
    }
    let turn = input_hash(&case.input)? as usize % DECOYS.len();
    Ok(&DECOYS[turn..=turn])
}
