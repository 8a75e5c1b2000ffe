//! Where the inputs of a search come from. Each source is one way to think of an input.

pub mod cases;
pub mod schedule;
pub mod steps;

use anyhow::Result;
use judge_core::evaluate::InputPlan;

use super::bench::Bench;

/// The size at which an input is as large as the problem allows.
pub const LARGEST: u8 = 100;

pub trait Source: Sync {
    /// Tries an input on the bench, or a few that belong together, or none. What it tries follows
    /// from the turn's number and the search's seed.
    fn take_turn(&self, turn: usize, bench: &mut Bench) -> Result<()>;
}

/// How an input came to be.
#[derive(Clone, Copy)]
pub enum Origin {
    Generated(InputPlan),
    /// It is close to one of the problem's cases.
    Changed,
    /// It is on the way to a step in the answer.
    Step,
}

impl Origin {
    pub fn plan(self) -> Option<InputPlan> {
        if let Self::Generated(plan) = self { Some(plan) } else { None }
    }
}
