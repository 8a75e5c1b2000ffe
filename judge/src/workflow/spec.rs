//! Drafts a problem's `input.spec`, or checks the problem's inputs against the one it has.

use anyhow::{Context, Result};

use crate::problem::Problem;
use crate::problem::case::{Case, Cases};
use crate::problem::spec_file::read_input;
use crate::problem::verdict::ExitStatus;
use crate::spec::{Refusal, Spec};
use crate::util::files::IfExists;
use crate::util::text::show;

/// What `spec` did.
pub enum Done<'a> {
    /// This text was written.
    Drafted(String),
    Checked {
        spec: &'a Spec,
        inputs: usize,
        misfits: Vec<Misfit>,
    },
}

/// A case whose input the spec refuses.
pub struct Misfit {
    pub case: Case,
    pub refusal: Refusal,
}

impl Done<'_> {
    /// A guess is not held against an input.
    pub fn exit_status(&self) -> ExitStatus {
        match self {
            Self::Checked { spec, misfits, .. } if !spec.is_guessed() && !misfits.is_empty() => {
                ExitStatus::Unjudged
            }
            _ => ExitStatus::Passed,
        }
    }
}

/// Checks the spec that there is, unless it is to be replaced. Otherwise drafts one.
pub fn run(problem: &Problem, if_exists: IfExists) -> Result<Done<'_>> {
    if if_exists == IfExists::Refuse
        && let Some(spec) = problem.spec.get()?
    {
        return check(problem, spec);
    }
    Ok(Done::Drafted(problem.spec.write_draft(if_exists)?))
}

fn check<'a>(problem: &Problem, spec: &'a Spec) -> Result<Done<'a>> {
    // Better to learn now than in `stress` that no input can be made at the limits.
    if problem.spec.as_generator()?.is_some() {
        spec.generate_shape(spec.shapes()[0], 0, 100)
            .with_context(|| show(&problem.spec.path()))?;
    }
    let cases = Cases::find(&problem.place.testdata)?;
    let mut misfits = Vec::new();
    for case in cases.iter() {
        case.check()?;
        if let Err(refusal) = spec.validate(&read_input(&case.input)?) {
            misfits.push(Misfit { case, refusal });
        }
    }
    Ok(Done::Checked { spec, inputs: cases.iter().len(), misfits })
}
