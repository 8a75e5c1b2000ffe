//! Compares an output with an answer, or a random program's runs with its reference's.
//!
//! This is the code that every byte of a case passes through, so it is optimised in every profile.
//! It opens no file and runs no program.

#![forbid(unsafe_code)]

mod decimal;
mod digest;
mod excerpt;
mod mismatch;
mod normalize;
mod rules;
pub mod statistics;
mod stream;
mod tolerance;

pub use digest::digest;
pub use excerpt::{Excerpt, ExcerptLine};
pub use mismatch::{Mismatch, Texts, agree, mismatch};
pub use normalize::NormalizedReader;
pub use rules::{Rules, Spacing, is_space};
pub use stream::equal;
pub use tolerance::{is_integer, number};
