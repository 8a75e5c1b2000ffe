//! Changes the problem's own cases a little.

use std::collections::HashSet;
use std::sync::Mutex;

use anyhow::Result;
use judge_core::problem::Problem;
use judge_spec::Spec;

use super::{Origin, Source};
use crate::stress::bench::{Bench, Demand};

/// One change to a larger case would seldom matter.
const LARGEST_CASE: usize = 4 << 10;

pub struct ChangedCases<'a> {
    spec: &'a Spec,
    cases: Vec<Vec<u8>>,
    /// A small case has few neighbours, so they soon come again.
    tried: Mutex<HashSet<Vec<u8>>>,
}

/// The inputs of the small cases that the spec accepts.
pub fn small_cases(problem: &Problem, spec: &Spec) -> Result<Vec<Vec<u8>>> {
    let inputs = problem.spec.samples()?.into_iter().map(|sample| sample.input);
    Ok(inputs.filter(|input| input.len() <= LARGEST_CASE && spec.validate(input).is_ok()).collect())
}

impl<'a> ChangedCases<'a> {
    pub fn new(spec: &'a Spec, cases: Vec<Vec<u8>>) -> Self {
        Self { spec, cases, tried: Mutex::default() }
    }
}

impl Source for ChangedCases<'_> {
    fn take_turn(&self, turn: usize, bench: &mut Bench) -> Result<()> {
        if let Some(input) = self.spec.mutate(&self.cases, bench.seed(turn))
            && self.tried.lock().unwrap().insert(input.clone())
        {
            bench.try_text(&input, Origin::Changed, Demand::Optional)?;
        }
        Ok(())
    }
}
