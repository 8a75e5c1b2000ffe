//! Puts the bounds that a user types into a problem's spec.

use anyhow::{Context, Result, bail};
use judge_core::problem::Problem;
use judge_core::problem::verdict::ExitStatus;
use judge_core::util::decode::read_text;
use judge_core::util::text::{escape, show};
use judge_core::view::log::Log;
use judge_spec::{Bound, GuessedRange, Spec, set_bounds};

/// A spec that is being given its bounds. This is plain data.
#[derive(Default)]
pub struct Draft {
    pub text: String,
    /// The name and the input of each case that the spec has accepted so far.
    pub samples: Vec<(String, Vec<u8>)>,
}

impl Draft {
    /// The problem's spec, or else a draft that is not written yet.
    pub fn of(problem: &Problem) -> Result<Self> {
        let text = match problem.spec.get()? {
            Some(_) => read_text(&problem.spec.path())?,
            None => problem.spec.draft()?,
        };
        let spec = Spec::parse(&text)?;
        let mut samples = problem.spec.samples()?;
        samples.retain(|sample| spec.validate(&sample.input).is_ok());
        Ok(Self {
            text,
            samples: samples.into_iter().map(|it| (show(&it.case.input), it.input)).collect(),
        })
    }

    pub fn guessed(&self) -> Vec<GuessedRange> {
        Spec::parse(&self.text).map(|spec| spec.guessed_ranges(&self.text)).unwrap_or_default()
    }

    /// Fails, and changes nothing, if a bound is mistyped or refuses a sample.
    pub fn set(&mut self, bounds: &[Bound]) -> Result<()> {
        let text = set_bounds(&self.text, bounds)?;
        let spec = Spec::parse(&text)?;
        for (name, input) in &self.samples {
            if let Err(refusal) = spec.validate(input) {
                bail!("those bounds refuse {name}: {}", escape(refusal.to_string()));
            }
        }
        self.text = text;
        Ok(())
    }
}

pub fn set(problem: &Problem, bounds: &[Bound], log: &mut Log) -> Result<ExitStatus> {
    let mut draft = Draft::of(problem)?;
    draft.set(bounds).with_context(|| show(&problem.spec.path()))?;
    super::store(problem, &draft.text, log)?;
    Ok(ExitStatus::Passed)
}
