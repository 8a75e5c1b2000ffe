//! The kinds of problem. Each is judged by a file of its own in `evaluate`.

use anyhow::{Result, bail, ensure};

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
        if config.protocol == Some(Protocol::Ahc) {
            return Self::of_tools(config, helpers);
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
        let task = if interactor.is_some() || config.interactive == Some(true) {
            Self::Interactive
        } else if is_random {
            Self::Distribution(rules)
        } else if has_checker {
            Self::Batch(Checker::Program)
        } else {
            Self::Batch(Checker::Compare(rules))
        };
        // Such a problem may well lack its helpers, and its own reason says more.
        if config.unsupported.is_none() {
            task.refuse_unused(config, has_checker)?;
        }
        Ok(task)
    }

    /// The task of a problem whose helpers are AtCoder's tools.
    fn of_tools(config: &Config, helpers: &Helpers) -> Result<Self> {
        for role in [Role::Checker, Role::Interactor] {
            if let Some(source) = helpers.source(role)? {
                bail!("`protocol = \"ahc\"` judges by tools/ alone; remove {}", show(source));
            }
        }
        ensure!(
            config.objective.is_some(),
            "`protocol = \"ahc\"` needs `objective = \"max\"` or `\"min\"`"
        );
        let is_interactive = config.interactive == Some(true);
        let task = if is_interactive { Self::Interactive } else { Self::Batch(Checker::Program) };
        task.refuse_unused(config, true)?;
        Ok(task)
    }

    /// Fails for a setting that this task would pass over.
    fn refuse_unused(self, config: &Config, has_checker: bool) -> Result<()> {
        let has_helper = has_checker || self == Self::Interactive;
        let helper_decides = has_helper && config.check != Some(Check::Distribution);
        ensure!(
            helper_decides || config.objective.is_none(),
            "`objective` needs a checker or an interactor to give scores, and no `check = \"distribution\"`"
        );
        if config.passes.is_some() {
            ensure!(
                config.protocol == Some(Protocol::Kattis),
                "`passes` needs `protocol = \"kattis\"`"
            );
            ensure!(
                helper_decides,
                "`passes` needs a checker or an interactor, and no `check = \"distribution\"`"
            );
        }
        let of_groups = config.groups.iter().flatten().flat_map(|group| &group.checker_args);
        ensure!(
            has_helper || config.checker_args.iter().chain(of_groups).all(Vec::is_empty),
            "`checker-args` is set, but there is no checker or interactor; add one, or remove the key"
        );
        Ok(())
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
