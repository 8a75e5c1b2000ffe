//! Turns sources into programs.
//!
//! [`Builder`] picks a recipe from the table in [`language`]. Every recipe goes through the one
//! build cache, and gives a [`Program`] that no later build can change.

mod builder;
mod cache;
pub mod cargo;
pub mod dep_info;
pub mod language;
mod native;
mod program;
pub mod tool;

pub use builder::Builder;
pub use program::{BuildError, Built, Debugging, Profile, Program};
