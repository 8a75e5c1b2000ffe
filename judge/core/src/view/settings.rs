//! Says which settings are in force, where that could be a surprise.

use crate::problem::config::Config;
use crate::problem::idle::IdleSettings;
use crate::problem::{Problem, defaults};
use crate::util::text::{escape, show};

/// Settings on one line: `check = "tokens", ignore-case = true`.
pub fn settings_line(config: &Config) -> String {
    escape(config.to_toml().trim_end().replace('\n', ", "))
}

/// What is to be said with a problem's verdicts: its `caveat`, and the defaults that loosen its
/// comparison, since its own file does not show them.
pub(crate) fn caveats(problem: &Problem) -> Vec<String> {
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

/// A warning for each setting that does nothing.
pub(crate) fn idle(problem: &Problem) -> Vec<String> {
    let name = escape(&problem.place.name);
    problem.idle_settings.iter().map(|idle| format!("{name}: {}", explain(idle))).collect()
}

/// All that there is to say about a problem's settings, for a command that has no summary.
pub fn warnings(problem: &Problem) -> Vec<String> {
    [idle(problem), caveats(problem)].concat()
}

fn explain(idle: &IdleSettings) -> String {
    match idle {
        IdleSettings::Comparison(idle) => {
            format!(
                "{} does nothing, since a checker or an interactor decides",
                settings_line(idle)
            )
        }
        IdleSettings::Files(idle) => format!(
            "{} does nothing, since an interactive solution uses stdin and stdout",
            settings_line(idle)
        ),
        IdleSettings::Runs => "`runs` does nothing without `check = \"distribution\"`".to_owned(),
    }
}
