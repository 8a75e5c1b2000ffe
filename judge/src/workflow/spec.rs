//! Drafts a problem's `input.spec`, or checks the problem's inputs against the one it has.

use anyhow::{Context, Result, bail};

use crate::problem::Problem;
use crate::problem::case::{Case, Cases};
use crate::problem::spec_file::read_input;
use crate::problem::verdict::ExitStatus;
use crate::spec::{Refusal, Spec};
use crate::util::text::show;

pub enum Done<'a> {
    /// This text was written.
    Drafted(String),
    Checked {
        spec: &'a Spec,
        inputs: usize,
        misfits: Vec<Misfit>,
    },
}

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

/// With `force`, a new draft replaces the spec.
pub fn run(problem: &Problem, force: bool) -> Result<Done<'_>> {
    match if force { None } else { problem.spec.get()? } {
        Some(spec) => check(problem, spec),
        None => Ok(Done::Drafted(problem.spec.write_draft(force)?)),
    }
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
        if let Some(defect) = &case.defect {
            bail!("{defect}");
        }
        if let Err(refusal) = spec.validate(&read_input(&case.input)?) {
            misfits.push(Misfit { case, refusal });
        }
    }
    Ok(Done::Checked { spec, inputs: cases.iter().len(), misfits })
}
