//! Settings that are allowed, but are probably not what the user meant.

use super::config::Config;
use super::task::{Checker, Task};

/// With a relative error this large, 0 passes for any answer.
const HUGE_TOLERANCE: f64 = 1.0;

/// One reason to distrust a pass.
#[derive(Clone, Debug, PartialEq)]
pub enum Doubt {
    HugeTolerance(f64),
    /// These settings do nothing, because a helper decides what is right.
    IdleComparison(Config),
    /// These settings do nothing, because the solution talks to an interactor.
    IdleFiles(Config),
    /// `runs` does nothing, because the check is not statistical.
    IdleRuns,
}

/// `config` holds the settings in force, `own` those that are not defaults, and `flags` those of
/// this run.
pub fn find(task: Task, config: &Config, own: &Config, flags: &Config) -> Vec<Doubt> {
    let mut doubts = Vec::new();
    if matches!(task, Task::Interactive(_) | Task::Batch(Checker::Program(_))) {
        // A judge's usual `check` and `ignore-case` are written into each of its problems.
        let Config { absolute_error, relative_error, .. } = *own;
        let idle = Config { absolute_error, relative_error, ..flags.comparison() };
        doubts.extend((!idle.is_empty()).then_some(Doubt::IdleComparison(idle)));
    } else {
        doubts.extend(huge_tolerance(config).map(Doubt::HugeTolerance));
    }
    if matches!(task, Task::Interactive(_)) {
        let Config { input_file, output_file, .. } = own.clone();
        let idle = Config { input_file, output_file, ..Config::default() };
        doubts.extend((!idle.is_empty()).then_some(Doubt::IdleFiles(idle)));
    }
    if own.runs.is_some() && !matches!(task, Task::Distribution(_)) {
        doubts.push(Doubt::IdleRuns);
    }
    doubts
}

fn huge_tolerance(config: &Config) -> Option<f64> {
    let mut tolerances = vec![config.absolute_error, config.relative_error];
    for group in config.groups.iter().flatten() {
        tolerances.extend([group.absolute_error, group.relative_error]);
    }
    tolerances
        .into_iter()
        .filter_map(|tolerance| tolerance?.0)
        .find(|&error| error >= HUGE_TOLERANCE)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::problem::rules::Rules;
    use crate::problem::task::Grading;

    #[test]
    fn a_setting_is_doubted_if_it_passes_any_number_or_does_nothing() {
        let parse = |text: &str| Config::parse(text).unwrap();
        let compared = Task::Batch(Checker::Compare(Rules::of(&Config::default())));
        let checked = Task::Batch(Checker::Program(Grading::default()));
        let interactive = Task::Interactive(Grading::default());
        let group = "[[groups]]\nname = 'a'\ncases = ['*']\nabsolute-error = 1e9";
        let (tolerance, file, tokens) =
            ("absolute-error = 5", "input-file = 'a'", "check = 'tokens'");
        for (task, settings, flags, expected) in [
            (compared, "relative-error = 0.5\ninput-file = 'a'", tokens, None),
            (compared, "relative-error = 1", "", Some(Doubt::HugeTolerance(1.0))),
            (compared, group, "", Some(Doubt::HugeTolerance(1e9))),
            (compared, "runs = 100", "", Some(Doubt::IdleRuns)),
            (checked, tolerance, "", Some(Doubt::IdleComparison(parse(tolerance)))),
            (checked, "check = 'tokens'\ninput-file = 'a'", "", None),
            (interactive, "", tokens, Some(Doubt::IdleComparison(parse(tokens)))),
            (interactive, file, "", Some(Doubt::IdleFiles(parse(file)))),
        ] {
            let own = parse(flags).or(&parse(settings));
            assert_eq!(
                find(task, &own, &own, &parse(flags)),
                Vec::from_iter(expected),
                "{settings}"
            );
        }
    }
}
