//! Makes the files that a workspace or a problem starts with.

mod package;
mod problem;
mod site;

pub use package::init;
pub use problem::{helpers, problem, unedited_checker};
pub use site::{build_crates, fit_to_site};
