//! The kinds of problem. Each is judged by a file of its own in `evaluate`.

use std::num::NonZeroU8;

use anyhow::{Result, bail, ensure};
use judge_compare::Rules;

use super::config::{Check, Config, Objective, Protocol};
use super::helpers::{Helpers, Role};
use crate::util::text::show;

/// How a problem is judged.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Task {
    /// One run on the input, and then its output is checked.
    Batch(Checker),
    /// The solution talks to the interactor. A checker may then judge the interactor's log.
    Interactive(Grading),
    /// The output is random, so many runs are compared with many of the reference's. A checker may
    /// judge each run. A case that has an answer is compared by these rules instead.
    Distribution(Rules),
}

/// What decides whether the output of a batch run is right.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Checker {
    /// A comparison with the answer.
    Compare(Rules),
    /// The problem's `checker.*`.
    Program(Grading),
}

/// What a checker or an interactor does besides accepting or rejecting.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Grading {
    /// It gives each case a score.
    pub is_scored: bool,
    /// Which scores are the better ones. AtCoder's tools do not say.
    pub objective: Option<Objective>,
    /// It may ask for further runs of the solution, up to this many in all.
    pub passes: Option<NonZeroU8>,
}

impl Task {
    /// Works out the task, and fails if the settings and the helpers contradict each other.
    pub(crate) fn of(config: &Config, rules: Rules, helpers: &Helpers) -> Result<Self> {
        let has_tools = config.protocol == Some(Protocol::Ahc);
        let Config { objective, passes, .. } = *config;
        let grading = Grading { is_scored: has_tools || objective.is_some(), objective, passes };
        if has_tools {
            return Self::of_tools(config, helpers, grading);
        }
        let has_checker = helpers.source(Role::Checker)?.is_some();
        let interactor = helpers.source(Role::Interactor)?;
        let is_random = config.check == Some(Check::Distribution);
        if let Some(interactor) = interactor {
            ensure!(!is_random, "`check = \"distribution\"` cannot use {}", show(interactor));
            ensure!(
                !has_checker || config.protocol != Some(Protocol::Kattis),
                "a Kattis interactor gives the verdict alone; remove the checker beside {}",
                show(interactor)
            );
        }
        let is_interactive = interactor.is_some() || config.interactive == Some(true);
        // An unsupported problem may well lack its helpers, and its own reason says more.
        if config.unsupported.is_none() {
            let has_helper = has_checker || is_interactive;
            if !has_helper || is_random {
                refuse_grading(config)?;
            }
            refuse_passes_outside_kattis(config)?;
            if !has_helper {
                refuse_checker_args(config)?;
            }
        }
        Ok(if is_interactive {
            Self::Interactive(grading)
        } else if is_random {
            Self::Distribution(rules)
        } else if has_checker || grading != Grading::default() {
            Self::Batch(Checker::Program(grading))
        } else {
            Self::Batch(Checker::Compare(rules))
        })
    }

    /// The task of a problem whose helpers are AtCoder's tools.
    fn of_tools(config: &Config, helpers: &Helpers, grading: Grading) -> Result<Self> {
        for role in [Role::Checker, Role::Interactor] {
            if let Some(source) = helpers.source(role)? {
                bail!("`protocol = \"ahc\"` judges by tools/ alone; remove {}", show(source));
            }
        }
        ensure!(
            config.check != Some(Check::Distribution),
            "`protocol = \"ahc\"` judges by tools/ alone; remove `check = \"distribution\"`"
        );
        refuse_passes_outside_kattis(config)?;
        Ok(match config.interactive {
            Some(true) => Self::Interactive(grading),
            _ => Self::Batch(Checker::Program(grading)),
        })
    }

    /// Its scores and its passes. Only a helper that has the last word can give either.
    pub fn grading(self) -> Grading {
        match self {
            Self::Batch(Checker::Program(grading)) | Self::Interactive(grading) => grading,
            Self::Batch(Checker::Compare(_)) | Self::Distribution(_) => Grading::default(),
        }
    }

    /// Whether each case that passes gets a score.
    pub fn is_scored(self) -> bool {
        self.grading().is_scored
    }

    /// Whether the solution's only input is the case's own, with no interactor and no second pass.
    pub fn reads_only_the_case(self) -> bool {
        !matches!(self, Self::Interactive(_)) && self.grading().passes.is_none()
    }

    /// Whether a case cannot be judged without an answer file.
    pub fn needs_answer(self) -> bool {
        matches!(self, Self::Batch(Checker::Compare(_)))
    }

    /// Whether an output may be right or wrong by the answer, which a checker is given too.
    pub fn uses_answer(self) -> bool {
        matches!(self, Self::Batch(_)) && self.grading() == Grading::default()
    }

    /// Whether the output of one right run can serve as a case's answer.
    pub fn output_is_answer(self) -> bool {
        matches!(self, Self::Batch(_))
    }
}

/// Fails if there are to be scores or passes. It is for a problem where nothing could give them.
fn refuse_grading(config: &Config) -> Result<()> {
    ensure!(
        config.objective.is_none(),
        "`objective` needs a checker or an interactor to give scores, and no `check = \"distribution\"`"
    );
    refuse_passes_outside_kattis(config)?;
    ensure!(
        config.passes.is_none(),
        "`passes` needs a checker or an interactor, and no `check = \"distribution\"`"
    );
    Ok(())
}

fn refuse_passes_outside_kattis(config: &Config) -> Result<()> {
    let is_kattis = config.protocol == Some(Protocol::Kattis);
    ensure!(is_kattis || config.passes.is_none(), "`passes` needs `protocol = \"kattis\"`");
    Ok(())
}

fn refuse_checker_args(config: &Config) -> Result<()> {
    let of_groups = config.groups.iter().flatten().flat_map(|group| &group.checker_args);
    ensure!(
        config.checker_args.iter().chain(of_groups).all(Vec::is_empty),
        "`checker-args` is set, but there is no checker or interactor; add one, or remove the key"
    );
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The task of a problem with these settings and these helpers, in a word or two.
    fn task(settings: &str, roles: &str) -> String {
        let home = tempfile::tempdir().unwrap();
        for role in roles.split_whitespace() {
            std::fs::write(home.path().join(format!("{role}.rs")), "fn main() {}").unwrap();
        }
        let helpers = Helpers::find(home.path(), &home.path().join("templates")).unwrap();
        let task = match Task::of(&Config::parse(settings).unwrap(), Rules::default(), &helpers) {
            Ok(task) => task,
            Err(error) => return error.to_string(),
        };
        let kind = match task {
            Task::Batch(Checker::Compare(_)) => "compared",
            Task::Batch(Checker::Program(_)) => "checked",
            Task::Interactive(_) => "interactive",
            Task::Distribution(_) => "random",
        };
        let scored = if task.is_scored() { ", scored" } else { "" };
        let passes = task.grading().passes.map(|most| format!(", {most} passes"));
        format!("{kind}{scored}{}", passes.unwrap_or_default())
    }

    #[test]
    fn the_settings_and_the_helpers_decide_the_task() {
        for (settings, roles, expected) in [
            ("", "reference", "compared"),
            ("", "checker", "checked"),
            ("check = 'any'", "", "compared"),
            ("check = 'any'", "checker", "checked"),
            ("protocol = 'ahc'", "", "checked, scored"),
            ("", "interactor checker", "interactive"),
            ("interactive = true", "", "interactive"),
            ("check = 'distribution'", "checker", "random"),
            ("objective = 'min'", "checker", "checked, scored"),
            ("protocol = 'kattis'\npasses = 3", "interactor", "interactive, 3 passes"),
            ("protocol = 'ahc'\nobjective = 'max'", "", "checked, scored"),
            ("protocol = 'ahc'\nobjective = 'max'\ninteractive = true", "", "interactive, scored"),
            ("objective = 'max'\nunsupported = 'a grader'", "", "checked, scored"),
        ] {
            assert_eq!(task(settings, roles), expected, "{settings}");
        }
    }

    #[test]
    fn a_setting_that_nothing_could_act_on_is_refused() {
        for (settings, roles, cause) in [
            ("objective = 'max'", "", "`objective` needs a checker"),
            ("objective = 'max'\ncheck = 'distribution'", "checker", "`objective` needs a checker"),
            ("passes = 2", "checker", "needs `protocol = \"kattis\"`"),
            ("passes = 2\nprotocol = 'kattis'", "", "`passes` needs a checker"),
            ("checker-args = ['x']", "", "there is no checker"),
            ("check = 'distribution'", "interactor", "cannot use"),
            ("protocol = 'kattis'", "interactor checker", "remove the checker"),
            ("protocol = 'ahc'\ncheck = 'distribution'", "", "judges by tools/ alone"),
            ("protocol = 'ahc'\nobjective = 'max'", "checker", "judges by tools/ alone"),
        ] {
            let found = task(settings, roles);
            assert!(found.contains(cause), "{settings}: {found}");
        }
    }
}
