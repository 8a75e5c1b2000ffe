//! Guesses a spec from samples: `search` finds the layout of the lines, and `render` writes it
//! down, with bounds from `bounds`.

mod bounds;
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
use layout::{Part, SampleInput};

pub use bounds::{quote, short};

/// The text of the simplest spec that fits every sample. It begins with the line `guessed`, and it
/// is known to parse, to accept the samples and to generate. `None` if no such spec was found.
pub fn draft(inputs: &[&[u8]]) -> Option<String> {
    let text = simplest_spec(inputs)?;
    let spec = Spec::parse(&text).ok()?;
    // Bounds come from the start of a large input, so the rest need have only the layout.
    let accepts = |input: &&[u8]| {
        if input.len() > MAX_SIGHTINGS {
            spec.layout_misfit(input).is_none()
        } else {
            spec.validate(input).is_ok()
        }
    };
    (inputs.iter().all(accepts) && spec.generate(0, 1, &|| false).is_ok()).then_some(text)
}

/// The layout that a draft would have.
pub fn draft_layout(inputs: &[&[u8]]) -> Option<Vec<Part>> {
    search::simplest_layout(&samples(inputs)?)
}

fn samples<'a>(inputs: &[&'a [u8]]) -> Option<Vec<SampleInput<'a>>> {
    inputs.iter().map(|input| Some(SampleInput::new(str::from_utf8(input).ok()?))).collect()
}

fn simplest_spec(inputs: &[&[u8]]) -> Option<String> {
    let samples = samples(inputs)?;
    let layout = search::simplest_layout(&samples)?;
    Some(render::render(&layout, &fit::sightings(&layout, &samples)?))
}
