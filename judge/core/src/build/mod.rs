//! Turns sources into programs.
//!
//! [`Builder`] picks a recipe from the table in [`language`]. Every recipe goes through the one
//! build cache, and gives a [`Program`] that no later build can change.

mod builder;
mod cache;
pub mod cargo;
pub mod dep_info;
mod event;
mod folder;
mod imports;
mod java;
pub mod language;
mod lints;
mod native;
mod program;
mod python;
mod scripts;
pub mod sources;
pub mod tool;

pub use builder::Builder;
pub(crate) use builder::usual_source;
pub use event::{BuildEvent, WAITING};
pub(crate) use event::{BuildListener, wait_for_lock};
pub(crate) use lints::Lint;
pub use program::{BuildError, Built, Debugging, Profile, Program, SourceMap};
pub(crate) use program::{Conventions, Runtime};
