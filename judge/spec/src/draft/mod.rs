//! Guesses a spec from samples: `search` finds the layout of the lines that is likeliest by `cost`,
//! and `render` writes it down, with bounds from `bounds`.

mod bounds;
mod cost;
mod fit;
mod graphs;
pub mod layout;
mod render;
mod search;
#[cfg(test)]
mod tests;

use std::str;

use crate::syntax::Spec;
use fit::MAX_SIGHTINGS;
use layout::{Layout, SampleInput};
use search::Likeliest;

pub use bounds::{quote, short};

/// What is known of a problem besides its inputs.
#[derive(Default)]
pub struct Hints {
    /// For each input, if all of them have answers.
    pub answer_lines: Vec<usize>,
    /// On its judge, most inputs begin with a number of tests.
    pub usually_has_tests: bool,
}

pub struct Draft {
    /// It begins with the line `guessed`, and is known to parse, to accept the samples and to
    /// generate.
    pub text: String,
    /// The layout is a usual one, and no other is about as likely.
    pub is_sure: bool,
}

/// The likeliest spec that fits every sample, if one was found.
pub fn draft(inputs: &[&[u8]], hints: &Hints) -> Option<Draft> {
    let samples = samples(inputs)?;
    let Likeliest { layout, is_sure } = search::likeliest(&samples, hints)?;
    let text = render::render(&layout, &fit::sightings(&layout.parts, &samples)?);
    let spec = Spec::parse(&text).ok()?;
    // Bounds come from the start of a large input, so the rest need have only the layout.
    let accepts = |input: &&[u8]| {
        if input.len() > MAX_SIGHTINGS {
            spec.layout_misfit(input).is_none()
        } else {
            spec.validate(input).is_ok()
        }
    };
    let is_usable = inputs.iter().all(accepts) && spec.generate(0, 1, &|| false).is_ok();
    is_usable.then_some(Draft { text, is_sure })
}

/// The layout that a draft would have.
pub fn draft_layout(inputs: &[&[u8]], hints: &Hints) -> Option<Layout> {
    Some(search::likeliest(&samples(inputs)?, hints)?.layout)
}

fn samples<'a>(inputs: &[&'a [u8]]) -> Option<Vec<SampleInput<'a>>> {
    inputs.iter().map(|input| Some(SampleInput::new(str::from_utf8(input).ok()?))).collect()
}
