//! Makes the files that a workspace or a problem starts with.

mod package;
mod problem;

pub use package::init;
pub use problem::{helpers, problem};
