//! Says which settings are in force, where that could be a surprise.

use crate::problem::config::Config;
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
