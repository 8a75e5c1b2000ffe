//! Makes the one file that a judge wants, and proves that it compiles alone and fits.
//!
//! `source` joins the solution and its libraries, `prune` removes what is not reached, `draft`
//! shrinks what is left if need be, and `compile` has the last word on whether they were right.
//! `bundler` repeats the last three until the file compiles.

// The way in
mod make;

// The steps
mod bundler;
mod compile;
mod draft;
mod licence;
mod minify;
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
mod toolchain;

// Source text
mod imports;
mod syntax;
mod text;

#[cfg(test)]
mod tests;

pub use diagnostic::{CompileError, Label};
pub use draft::Form;
pub use make::{BundleRequest, make};
pub use refusal::{CrateRefusal, Obstacle};
pub use result::{Bundle, BundleFailure, CompiledWith};
pub use warning::BundleWarning;
