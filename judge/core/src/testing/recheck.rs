//! Checks the cases that `stress` saved again, so that none outlives a mistake in the reference or
//! the spec that made it.

use std::time::Duration;

use anyhow::{Context, Result};
use tempfile::TempPath;

use crate::evaluate::{Evaluator, Reply};
use crate::problem::case::{Case, input_hash};
use crate::problem::finds::Finds;
use crate::problem::helpers::Role;
use crate::util::text::{escape, show};

/// Which finds are checked.
#[derive(Clone, Copy, PartialEq)]
pub enum Scope {
    /// Those whose spec, validator or reference has been edited since.
    Outdated,
    /// A reference also changes with the library that it uses.
    All,
}

/// What has become of a find.
enum Standing {
    Holds,
    HasAnswer(TempPath),
    /// For this reason.
    Lapsed(String),
}

/// Renews answers and sets cases aside. Returns a sentence for each change, and for what stopped it.
pub fn recheck(evaluator: &Evaluator, scope: Scope) -> Vec<String> {
    let mut said = Vec::new();
    let result = recheck_each(evaluator, scope, &mut said);
    if let (Err(error), Ok(())) = (result, evaluator.problem().workspace.cancel.check()) {
        said.extend(format!("{error:#}").lines().take(1).map(escape));
    }
    said
}

fn recheck_each(evaluator: &Evaluator, scope: Scope, said: &mut Vec<String>) -> Result<()> {
    let problem = evaluator.problem();
    if !Finds::exist(&problem.place) {
        return Ok(());
    }
    // The lock is not held while a program runs.
    let cases = match scope {
        Scope::Outdated => Finds::open(problem)?.outdated()?,
        Scope::All => Finds::open(problem)?.all(),
    };
    for case in cases {
        let input = show(&case.input);
        let standing = standing(evaluator, &case)
            .with_context(|| format!("{input} could not be checked again"))?;
        problem.workspace.cancel.check()?;
        let mut finds = Finds::open(problem)?;
        let Some(case) = finds.get(&case.name) else { continue };
        match standing {
            Standing::Holds => finds.confirm(&case)?,
            Standing::HasAnswer(answer) => {
                finds.renew(&case, &answer)?;
                said.push(format!("the reference now answers {input} otherwise; that is renewed"));
            }
            Standing::Lapsed(reason) => {
                let moved = show(&finds.set_aside(&case)?);
                said.push(format!("{input} is set aside as {moved}, since {reason}"));
            }
        }
    }
    Ok(())
}

fn standing(evaluator: &Evaluator, case: &Case) -> Result<Standing> {
    let problem = evaluator.problem();
    if let Some(reason) = evaluator.validate(&case.input)? {
        let validator = problem.validator_name();
        return Ok(Standing::Lapsed(format!("{validator} refuses it: {}", escape(reason))));
    }
    let Some(old) = &case.answer else { return Ok(Standing::Holds) };
    if !problem.helpers.has(Role::Reference) {
        return Ok(Standing::Lapsed("the reference that answered it is gone".into()));
    }
    Ok(match evaluator.answer(&case.input, Duration::MAX)?.reply {
        Reply::Answered(new) if input_hash(&new)? == input_hash(old)? => Standing::Holds,
        Reply::Answered(new) => Standing::HasAnswer(new),
        _ => Standing::Lapsed("the reference no longer answers it".into()),
    })
}
