//! Says which settings are in force, where that could be a surprise.

use crate::problem::config::Config;
use crate::problem::doubts::Doubt;
use crate::problem::{Problem, defaults};
use crate::util::text::{escape, show};

/// Settings on one line: `check = "tokens", ignore-case = true`.
pub fn settings_line(config: &Config) -> String {
    escape(config.to_toml().trim_end().replace('\n', ", "))
}

/// What is to be said with a problem's verdicts: its `caveat`, and the defaults that loosen its
/// comparison, since its own file does not show them.
pub fn caveats(problem: &Problem) -> Vec<String> {
    let mut caveats = Vec::new();
    if let Some(caveat) = &problem.config.caveat {
        caveats.push(escape(format!("{}: {caveat}", problem.place.name)));
    }
    if !problem.lax_defaults.is_empty() {
        let file = show(&defaults::path(&problem.workspace));
        caveats
            .push(format!("compared with {}, from {file}", settings_line(&problem.lax_defaults)));
    }
    caveats
}

/// A warning for each setting that is probably not what the user meant.
pub fn doubts(problem: &Problem) -> Vec<String> {
    let name = escape(&problem.place.name);
    problem.doubts.iter().map(|doubt| format!("{name}: {}", explain(doubt))).collect()
}

/// All that there is to say about a problem's settings, for a command that has no summary.
pub fn warnings(problem: &Problem) -> Vec<String> {
    [doubts(problem), caveats(problem)].concat()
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
