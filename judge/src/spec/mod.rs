//! The `input.spec` language: one description of an input, which serves as its generator, its
//! validator and its shrinker. `docs/input-spec.md` describes the notation.
//!
//! | To | Call | In |
//! |---|---|---|
//! | Compile the text | [`Spec::parse`] | `parse`, which builds the types of `syntax` |
//! | Check an input | [`Spec::validate`] | `read` |
//! | Make an input | [`Spec::generate`], [`Spec::shapes`], [`Spec::generate_shape`] | `generate` |
//! | Make a failing input smaller | [`Spec::shrink`] | `shrink` |
//! | Take `t` tests apart | [`Spec::subtests`] | `subtests` |
//! | Guess a spec from samples | [`draft()`] | `draft` |
//!
//! Nothing here touches a file, runs a program or prints.

mod data;
mod draft;
mod eval;
mod generate;
mod graph;
mod parse;
mod read;
mod shrink;
mod subtests;
mod syntax;
#[cfg(test)]
mod tests;

pub use draft::draft;
pub use generate::Shape;
pub use read::Refusal;
pub use subtests::Subtests;

use syntax::{Block, Budget, Variable};

/// The most bytes in an input.
pub const MAX_BYTES: usize = 128 << 20;
/// The most values in an input, and the largest count.
const MAX_VALUES: usize = 10_000_000;
/// The largest magnitude of a bound. The width of any range then fits in an `i128`.
const MAX_BOUND: i128 = 10_i128.pow(36);

/// A parsed `input.spec`.
#[derive(Debug)]
pub struct Spec {
    guessed: bool,
    lines: Block,
    /// Indexed by slot.
    variables: Vec<Variable>,
    budgets: Vec<Budget>,
}

impl Spec {
    /// Whether the text begins with the line `guessed`. [`Spec::validate`] applies the bounds
    /// either way; it is for the caller not to hold a guess against an input.
    pub fn is_guessed(&self) -> bool {
        self.guessed
    }

    /// What to check against the statement, each as written, such as `n: 1..=10`. Empty unless
    /// the spec is guessed.
    pub fn guessed_bounds(&self) -> Vec<&str> {
        let guesses = self.variables.iter().filter(|_| self.guessed);
        guesses.filter_map(|variable| variable.bounds.as_deref()).collect()
    }
}
