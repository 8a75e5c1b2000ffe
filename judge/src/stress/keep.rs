//! Writes a counterexample down.

use std::path::Path;

use anyhow::Result;
use judge_core::problem::Problem;
use judge_core::problem::case::Case;
use judge_core::problem::store::Store;
use judge_core::problem::verdict::Verdict;
use judge_core::util::files::{self, IfExists};

use super::run::{doubt_about_inputs, guess};
use super::trial::Counterexample;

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
    if guess(problem).is_some() {
        return Ok((set_aside(problem, "guessed", input, answer)?, Kept::Aside));
    }
    if found.outcome.unknown.is_some() || doubt_about_inputs(problem).is_some() {
        return Ok((set_aside(problem, "undecided", input, answer)?, Kept::Aside));
    }
    let mut store = Store::open(&problem.workspace, &problem.place.testdata)?;
    if let Some(case) = store.identical(input, answer)?.into_iter().next() {
        return Ok((case, Kept::AsOldCase));
    }
    let case = store.save(&store.free_name("stress"), input, answer, IfExists::Refuse)?;
    // A checker that rejects with no answer needs none.
    if answer.is_none() && problem.task.uses_answer() && found.outcome.verdict() != Verdict::Wa {
        case.mark_unchecked()?;
    }
    Ok((case, Kept::AsNewCase))
}

fn set_aside(problem: &Problem, name: &str, input: &Path, answer: Option<&Path>) -> Result<Case> {
    let copy = |from: &Path, extension: &str| {
        let path = problem.place.outputs.join(format!("{name}.{extension}"));
        files::replace(&path, files::open(from)?).map(|()| path)
    };
    let answer = answer.map(|answer| copy(answer, "out")).transpose()?;
    Ok(Case::new(name, &copy(input, "in")?, answer.as_deref()))
}
