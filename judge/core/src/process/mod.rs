//! Runs one program under limits and measures it. All `unsafe` lives here.
//!
//! This is not a sandbox: it guards against mistakes, not against malice.

pub mod clipboard;
mod command;
pub mod detached;
pub mod interrupt;
mod launch;
mod limits;
pub mod parallel;
mod run;
pub mod stand_in;
mod stderr;
mod watchdog;

#[cfg_attr(unix, path = "unix/mod.rs")]
#[cfg_attr(windows, path = "windows/mod.rs")]
pub mod os;

pub use command::CommandLine;
pub use interrupt::Cancel;
pub(crate) use launch::{Input, TICK};
pub(crate) use limits::Cap;
pub use limits::{Exit, Limit, Limits, Status, Usage};
pub(crate) use run::Control;
pub use run::{Output, Run};
pub(crate) use stderr::{HeadAndTail, STDERR_CAP, may_be_cut, whole_lines};
