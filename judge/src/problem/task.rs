//! The kinds of problem. Each is judged by a file of its own in `evaluate`.

use anyhow::{Result, ensure};

use super::config::{Check, Config, Protocol};
use super::helpers::{Helpers, Role};
use super::rules::Rules;
use crate::util::text::show;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Task {
    /// One run on the input, and then its output is checked.
    Batch(Checker),
    /// The solution talks to the interactor. A checker may then judge the interactor's log.
    Interactive,
    /// The output is random, so many runs are compared with many of the reference's. A checker may
    /// judge each run. A case that has an answer is compared by these rules instead.
    Distribution(Rules),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Checker {
    /// Against the answer.
    Compare(Rules),
    /// By the problem's `checker.*`.
    Program,
}

impl Task {
    pub fn of(config: &Config, helpers: &Helpers) -> Result<Self> {
        for key in ["passes", "checker-args", "validator-args", "unsupported", "groups"] {
            ensure!(!config.entries().contains_key(key), "`{key}` is not supported yet");
        }
        let has_checker = helpers.source(Role::Checker)?.is_some();
        let interactor = helpers.source(Role::Interactor)?;
        let rules = Rules::of(config);
        let is_random = config.check == Some(Check::Distribution);
        if let Some(interactor) = interactor {
            ensure!(!is_random, "`check = \"distribution\"` cannot use {}", show(interactor));
            ensure!(
                !has_checker || config.protocol != Some(Protocol::Kattis),
                "a Kattis interactor gives the verdict alone; remove the checker beside {}",
                show(interactor)
            );
        }
        Ok(if interactor.is_some() || config.interactive == Some(true) {
            Self::Interactive
        } else if is_random {
            Self::Distribution(rules)
        } else if has_checker {
            Self::Batch(Checker::Program)
        } else {
            Self::Batch(Checker::Compare(rules))
        })
    }

    /// Whether a case cannot be judged without an answer file.
    pub fn needs_answer(self) -> bool {
        matches!(self, Self::Batch(Checker::Compare(_)))
    }

    /// Whether the output of one right run can serve as a case's answer.
    pub fn output_is_answer(self) -> bool {
        matches!(self, Self::Batch(_))
    }
}
