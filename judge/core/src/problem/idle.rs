//! Settings that are allowed, but do nothing for their problem. They bear on no verdict.

use super::config::Config;
use super::task::{Checker, Task};

/// Some settings, by the reason that they do nothing.
#[derive(Clone, Debug, PartialEq)]
pub enum IdleSettings {
    /// A helper decides what is right.
    Comparison(Config),
    /// The solution talks to an interactor.
    Files(Config),
    /// `runs`, where the check is not statistical.
    Runs,
}

/// `own` holds the settings that are not defaults, and `flags` those of this run.
pub fn find(task: Task, own: &Config, flags: &Config) -> Vec<IdleSettings> {
    let mut found = Vec::new();
    if matches!(task, Task::Interactive(_) | Task::Batch(Checker::Program(_))) {
        // A judge's usual `check` and `ignore-case` are written into each of its problems.
        let Config { absolute_error, relative_error, .. } = *own;
        let idle = Config { absolute_error, relative_error, ..flags.comparison() };
        found.extend((!idle.is_empty()).then_some(IdleSettings::Comparison(idle)));
    }
    if matches!(task, Task::Interactive(_)) {
        let Config { input_file, output_file, .. } = own.clone();
        let idle = Config { input_file, output_file, ..Config::default() };
        found.extend((!idle.is_empty()).then_some(IdleSettings::Files(idle)));
    }
    if own.runs.is_some() && !matches!(task, Task::Distribution(_)) {
        found.push(IdleSettings::Runs);
    }
    found
}
