//! Writes a counterexample down: as a case, or apart from the cases while it is undecided.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use judge_core::problem::Problem;
use judge_core::problem::case::Case;
use judge_core::problem::finds::Finds;
use judge_core::problem::verdict::Verdict;
use judge_core::util::files;

use super::run::doubt_about_inputs;
use super::trial::Counterexample;

/// The name of a problem's one undecided find, among its outputs.
const UNDECIDED: &str = "undecided";

/// Where a counterexample is.
#[derive(Clone, Copy, PartialEq)]
pub enum Kept {
    AsNewCase,
    /// A case had this input already.
    AsOldCase,
    /// Among the outputs, since it is undecided whether it is a counterexample at all.
    Aside,
}

pub fn keep(problem: &Problem, found: &Counterexample) -> Result<(Case, Kept)> {
    let (input, answer) = (&found.input, found.answer.as_deref());
    drop_undecided(problem);
    if found.outcome.unknown.is_none() && doubt_about_inputs(problem).is_none() {
        return save(problem, input, answer, found.outcome.verdict());
    }
    let copy = |from: &Path, extension: &str| {
        let path = problem.place.outputs.join(UNDECIDED).with_extension(extension);
        files::replace(&path, files::open(from)?).map(|()| path)
    };
    let answer = answer.map(|answer| copy(answer, "out")).transpose()?;
    Ok((Case::new(UNDECIDED, &copy(input, "in")?, answer.as_deref()), Kept::Aside))
}

/// Makes a case of an input that gets this verdict, unless it is one.
pub fn save(
    problem: &Problem,
    input: &Path,
    answer: Option<&Path>,
    verdict: Verdict,
) -> Result<(Case, Kept)> {
    let mut finds = Finds::open(problem)?;
    if let Some(case) = finds.identical(input, answer)? {
        return Ok((case, Kept::AsOldCase));
    }
    let case = finds.save(input, answer)?;
    // A checker that rejects with no answer needs none.
    if answer.is_none() && problem.task.uses_answer() && verdict != Verdict::Wa {
        case.mark_unchecked()?;
    }
    Ok((case, Kept::AsNewCase))
}

/// The last find, if that was undecided and is still there.
pub fn undecided(problem: &Problem) -> Option<Case> {
    let [input, answer] = ["in", "out"].map(|extension| {
        Some(problem.place.outputs.join(UNDECIDED).with_extension(extension))
            .filter(|path| path.exists())
    });
    Some(Case::new(UNDECIDED, &input?, answer.as_deref()))
}

pub fn drop_undecided(problem: &Problem) {
    for extension in ["in", "out"] {
        let _ = fs::remove_file(problem.place.outputs.join(UNDECIDED).with_extension(extension));
    }
}

/// Where an input is kept on which the reference itself failed.
pub fn reference_input(problem: &Problem) -> PathBuf {
    problem.place.outputs.join("declined.in")
}
