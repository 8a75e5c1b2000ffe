//! Makes the one file that a judge wants, and proves that it compiles there and means the same.
//!
//! `source` joins the solution and its libraries, `prune` removes what the compiler agrees is not
//! needed, and `draft` shrinks what is left if need be. `compile` builds that as the judge would,
//! and `portability` covers the ways in which the judge's compiler is not ours.

// The command: it tests, makes the file, proves it, and says so
mod bundling;
mod command;
mod make;
mod report;

// The steps
mod compile;
mod draft;
mod licence;
mod minify;
mod portability;
mod prune;
mod source;

// Results
mod debug_output;
mod diagnostic;
mod refusal;
mod result;
mod warning;

// Rust's tools
mod cargo;
mod crates;
mod ir;
mod toolchain;

// Source text
mod imports;
mod syntax;
mod text;

#[cfg(test)]
mod tests;

pub use bundling::Bundling;
pub use cargo::build_ahead;
pub use command::{Args, Source, run};
pub use report::{last_line, way_past};
pub use result::Bundle;
