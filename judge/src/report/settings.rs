//! Says which settings are in force, where that could be a surprise.

use crate::problem::config::Config;
use crate::problem::doubts::Doubt;
use crate::problem::{Problem, defaults};
use crate::util::text::{escape, show};

/// Settings on one line: `check = "tokens", ignore-case = true`.
pub fn settings_line(config: &Config) -> String {
    escape(config.to_toml().trim_end().replace('\n', ", "))
}

/// Names the defaults that loosen a problem's comparison, since its own file does not show them.
pub fn lax_defaults(problem: &Problem) -> Option<String> {
    let file = show(&defaults::path(&problem.workspace));
    let lax = &problem.lax_defaults;
    (!lax.is_empty()).then(|| format!("compared with {}, from {file}", settings_line(lax)))
}

/// A warning for each setting that is probably not what the user meant.
pub fn doubts(problem: &Problem) -> Vec<String> {
    let name = escape(&problem.place.name);
    problem.doubts.iter().map(|doubt| format!("{name}: {}", explain(doubt))).collect()
}

/// All that there is to say about a problem's settings, for a command that has no summary.
pub fn warnings(problem: &Problem) -> Vec<String> {
    doubts(problem).into_iter().chain(lax_defaults(problem)).collect()
}

fn explain(doubt: &Doubt) -> String {
    match doubt {
        Doubt::HugeTolerance(error) => {
            format!(
                "a tolerance of {error} passes numbers that are far off; is a minus missing, as in 1e-6?"
            )
        }
        Doubt::IdleComparison(idle) => {
            format!(
                "{} does nothing, since a checker or an interactor decides",
                settings_line(idle)
            )
        }
        Doubt::IdleFiles(idle) => format!(
            "{} does nothing, since an interactive solution uses stdin and stdout",
            settings_line(idle)
        ),
        Doubt::IdleRuns => "`runs` does nothing without `check = \"distribution\"`".to_owned(),
    }
}
