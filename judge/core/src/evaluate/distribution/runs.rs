//! What the statistical check asks of the two programs. Its tests simulate them.

use std::ops::ControlFlow;

use anyhow::Result;
use judge_compare::statistics::features::Features;
use judge_compare::statistics::tally::Cohort;

use crate::evaluate::finding::Finding;
use crate::evaluate::outcome::Outcome;
use crate::process::Usage;

/// One run that ended well.
pub struct Measured {
    pub cohort: Cohort,
    /// Its number within its cohort, which decides its seed.
    pub index: usize,
    pub features: Features,
    pub usage: Usage,
}

/// A source of runs of the solution and of the reference, on one case.
pub trait Runs {
    /// Makes the runs of a plan, and hands each to `receive` in order until it breaks. If one of
    /// the solution's fails, that ends it, and is returned.
    fn sample(
        &mut self,
        plan: impl Iterator<Item = (Cohort, usize)> + Send,
        receive: &mut (dyn FnMut(Measured) -> ControlFlow<()> + Send),
    ) -> Result<Option<Outcome>>;

    /// An outcome with one of the solution's runs made again, for the user to look at.
    fn with_example(&self, finding: Finding, cohort: Cohort, index: usize) -> Result<Outcome>;

    /// The most that any run of the solution has used.
    fn worst(&self) -> Usage;
}
