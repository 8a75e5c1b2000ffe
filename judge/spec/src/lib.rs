//! The `input.spec` language: one description of an input, which serves as its generator, its
//! validator and its shrinker. `docs/input-spec.md` describes the notation.
//!
//! | To | Call | In |
//! |---|---|---|
//! | Compile the text | [`Spec::parse`] | `parse`, which builds the types of `syntax` |
//! | Check an input | [`Spec::validate`] | `read` |
//! | Make an input | [`Spec::generate`], [`Spec::shapes`], [`Spec::generate_shape`] | `generate` |
//! | Change an input a little | [`Spec::mutate`], [`Spec::dial`] | `mutate`, `dial` |
//! | Make a failing input smaller | [`Spec::shrink`] | `shrink`, which like `mutate` uses `rewrite` |
//! | Take `t` tests apart | [`Spec::subtests`] | `subtests` |
//! | Write the Rust that reads an input | [`Spec::reading_code`] | `code` |
//! | Guess a spec from samples | [`draft()`] | `draft` |
//! | Put the true bounds into a guess | [`set_bounds`] | `bounds` |
//!
//! Nothing here touches a file, runs a program or prints.

#![forbid(unsafe_code)]

mod bounds;
mod code;
mod data;
mod dial;
mod distinct;
mod draft;
mod eval;
mod generate;
mod graph;
mod joined;
mod mutate;
mod parse;
mod primes;
mod read;
mod rewrite;
mod shrink;
mod subtests;
mod syntax;
#[cfg(test)]
mod tests;
mod writer;

pub use bounds::{Bound, GuessedRange, set_bounds};
pub use code::Dialect;
pub use dial::Dial;
pub use draft::layout::{Column, Count, CountForm, Layout, Part, Row, RowTail};
pub use draft::{Draft, Hints, draft, draft_layout, quote, short};
pub use generate::{Shape, SplitMix};
pub use read::{Refusal, Tokens};
pub use subtests::Subtests;
pub use syntax::{MAX_BYTES, Spec};
