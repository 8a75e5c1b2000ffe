//! Writes a counterexample down.

use std::path::Path;

use anyhow::Result;

use super::guess;
use crate::problem::Problem;
use crate::problem::case::Case;
use crate::problem::store::Store;
use crate::util::files::{self, IfExists};

/// Where a counterexample is.
#[derive(Clone, Copy, PartialEq)]
pub enum Kept {
    AsNewCase,
    /// A case had this input already.
    AsOldCase,
    /// Among the outputs, since an input from a guessed spec may not be legal.
    Aside,
}

pub fn keep(problem: &Problem, input: &Path, answer: Option<&Path>) -> Result<(Case, Kept)> {
    if guess(problem).is_some() {
        return Ok((set_aside(problem, input, answer)?, Kept::Aside));
    }
    let mut store = Store::open(&problem.workspace, &problem.place.testdata)?;
    if let Some(case) = store.identical(input, answer)?.into_iter().next() {
        return Ok((case, Kept::AsOldCase));
    }
    let case = store.save(&store.free_name("stress"), input, answer, IfExists::Refuse)?;
    if answer.is_none() && problem.relies_on_answers() {
        case.mark_unchecked()?;
    }
    Ok((case, Kept::AsNewCase))
}

fn set_aside(problem: &Problem, input: &Path, answer: Option<&Path>) -> Result<Case> {
    let copy = |from: &Path, name: &str| {
        let path = problem.place.outputs.join(name);
        files::replace(&path, files::open(from)?).map(|()| path)
    };
    let answer = answer.map(|answer| copy(answer, "guessed.out")).transpose()?;
    Ok(Case::new("guessed", &copy(input, "guessed.in")?, answer.as_deref()))
}
