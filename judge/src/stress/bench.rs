//! Where a source tries its inputs, for one turn. It decides whether the reference is asked.

use std::time::Duration;

use anyhow::{Context, Error, Result};
use judge_core::evaluate::InputPlan;
use judge_core::problem::spec_file::read_input;
use judge_core::util::{files, seed};
use tempfile::TempPath;

use super::generate::{describe, valid_input};
use super::reach::{Question, Reach, Wait, measure};
use super::sources::Origin;
use super::stock::Stock;
use super::summary::{ReferenceFailure, Tried, Turn};
use super::trial::{Basis, Gap, ReferenceUse, Stress, Trial};

/// On one input in this many that seems too much for it, the reference gets a moment after all,
/// since what was learnt may be wrong.
const SECOND_CHANCE: u64 = 32;

/// What becomes of an input that the reference cannot answer.
#[derive(Clone, Copy, PartialEq)]
pub enum Demand {
    /// It is passed over.
    Optional,
    /// It is tried for a crash or a broken limit.
    Required,
    /// The same, and a reference that has once been too slow is not asked.
    AtTheLimits,
}

pub struct Bench<'a> {
    stress: Stress<'a>,
    stock: Option<&'a Stock<'a>>,
    is_over: &'a (dyn Fn() -> bool + Sync),
    pub turn: Turn,
}

/// An input that is about to be tried.
struct Candidate {
    file: TempPath,
    text: Vec<u8>,
    origin: Origin,
    demand: Demand,
}

impl<'a> Bench<'a> {
    pub fn new(
        stress: Stress<'a>,
        stock: Option<&'a Stock>,
        is_over: &'a (dyn Fn() -> bool + Sync),
    ) -> Self {
        Self { stress, stock, is_over, turn: Turn::default() }
    }

    pub fn stress(&self) -> Stress<'a> {
        self.stress
    }

    pub fn seed(&self, turn: usize) -> u64 {
        seed::derive(self.stress.seed, turn as u64)
    }

    /// Whether a turn of many inputs should end now.
    pub fn is_over(&self) -> bool {
        self.turn.suspect.is_some() || (self.is_over)()
    }

    /// Tries a generated input, and returns false if it was passed over. A shape that cannot meet
    /// the spec's conditions is dropped from the plan.
    pub fn try_plan(&mut self, plan: InputPlan, demand: Demand) -> Result<bool> {
        let input = match self.stock {
            Some(stock) => stock.input(plan)?,
            None => valid_input(self.stress.evaluator, plan)?,
        };
        let Some(file) = input else {
            return self.try_plan(InputPlan { shape: None, ..plan }, demand);
        };
        let (text, origin) = (read_input(&file)?, Origin::Generated(plan));
        let Some(trial) = self.attempt(Candidate { file, text, origin, demand })? else {
            return Ok(false);
        };
        self.turn.keep_suspect(origin, trial);
        Ok(true)
    }

    /// Tries an input, unless a validator refuses it. Returns a digest of its answer, if it has one.
    pub fn try_text(&mut self, text: &[u8], origin: Origin, demand: Demand) -> Result<Option<u64>> {
        let evaluator = self.stress.evaluator;
        let file = evaluator.problem().workspace.scratch.file_of(text)?;
        if evaluator.validate(&file)?.is_some() {
            return Ok(None);
        }
        let Some(trial) = self.attempt(Candidate { file, text: text.into(), origin, demand })?
        else {
            return Ok(None);
        };
        let answer = trial.answer.as_deref().map(files::digest).transpose()?;
        self.turn.keep_suspect(origin, trial);
        Ok(answer)
    }

    /// `None` if it was passed over.
    fn attempt(&mut self, candidate: Candidate) -> Result<Option<Trial>> {
        let evaluator = self.stress.evaluator;
        let Candidate { ref text, origin, .. } = candidate;
        let digest = judge_compare::digest(&mut &text[..])?;
        let context = || format!("on {}", describe(evaluator, origin));
        let Some((basis, took)) = self.ask_reference(&candidate, digest).with_context(context)?
        else {
            self.turn.passed_over += 1;
            return Ok(None);
        };
        let Candidate { file, text, .. } = candidate;
        let mut trial = self.stress.try_against(file, basis, took).with_context(context)?;
        if let Some(error) = trial.reference_error.take() {
            self.note_reference_failure(error, &text, origin);
        }
        self.turn.tried.push(Tried::new(origin, digest, text.len() as u64, &trial));
        Ok(Some(trial))
    }

    /// What the output is to be checked against. `None` if the input is to be passed over.
    fn ask_reference(
        &mut self,
        candidate: &Candidate,
        digest: u64,
    ) -> Result<Option<(Basis, Duration)>> {
        let Candidate { ref file, ref text, origin, demand } = *candidate;
        let Some(reach) = self.stress.reach else {
            return self.stress.basis(file, ReferenceUse::Spare).map(Some);
        };
        let question = match demand {
            Demand::AtTheLimits => Question::AtTheLimits,
            _ => Question::Measured(measure(self.stress.evaluator.problem(), text)?),
        };
        let allowed = match patience(reach, &question, digest) {
            Some(allowed) => allowed,
            None if demand == Demand::Optional => return Ok(None),
            None => return self.stress.basis(file, ReferenceUse::Spare).map(Some),
        };
        let (basis, took) = self.stress.basis(file, ReferenceUse::Ask(allowed))?;
        let was_in_vain = matches!(basis, Basis::Missing(Gap::TooSlow));
        reach.record(&question, Wait { allowed, took, was_in_vain });
        // An input on which it ran out of time is tried, since it may be hard for the solution too.
        Ok(match basis {
            Basis::Missing(Gap::Declined) if demand == Demand::Optional => None,
            Basis::Failed(error) if demand == Demand::Optional => {
                self.note_reference_failure(error, text, origin);
                None
            }
            basis => Some((basis, took)),
        })
    }

    fn note_reference_failure(&mut self, error: Error, input: &[u8], origin: Origin) {
        let error = error.context(format!("on {}", describe(self.stress.evaluator, origin)));
        self.turn.reference_failures.push(ReferenceFailure { error, input: input.into() });
    }
}

/// How long to wait for the reference, if at all. The second chance goes by the input's digest, so
/// that no clock or thread has a say in it.
fn patience(reach: &Reach, question: &Question, digest: u64) -> Option<Duration> {
    let has_second_chance =
        matches!(question, Question::Measured(_)) && digest.is_multiple_of(SECOND_CHANCE);
    reach.wait_for(question).or(has_second_chance.then(|| reach.briefly()))
}
