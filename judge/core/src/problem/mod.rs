//! What is stored about a problem: its settings, cases and helpers, and where they are.
//!
//! [`Problem::load`] reads all of that once. Everything above works from the result.

pub mod case;
pub mod config;
pub mod defaults;
pub mod examples;
pub mod finds;
pub(crate) mod groups;
pub mod helpers;
pub mod history;
pub(crate) mod idle;
pub mod latest;
mod misplaced;
mod model;
pub mod name;
pub(crate) mod rules;
pub mod short_names;
pub mod site;
pub mod solution;
pub mod spec_file;
pub mod starter;
pub mod store;
pub mod submissions;
pub mod task;
pub(crate) mod tools;
pub mod verdict;
pub mod workspace;

pub(crate) use model::LEAST_MEMORY;
pub use model::Problem;
