//! Guesses a spec from samples: `search` finds the layout of the lines, and `render` writes it
//! down, with bounds from `bounds`.

mod bounds;
mod fit;
mod graphs;
mod layout;
mod render;
mod search;
#[cfg(test)]
mod tests;

use std::str;

use super::syntax::Spec;
use layout::SampleInput;

/// The text of the simplest spec that fits every sample. It begins with the line `guessed`, and it
/// is known to parse, to accept the samples and to generate. `None` if no such spec was found.
pub fn draft(inputs: &[&[u8]]) -> Option<String> {
    let mut samples = Vec::new();
    for input in inputs {
        samples.push(SampleInput::new(str::from_utf8(input).ok()?));
    }
    let layout = search::simplest_layout(&samples)?;
    let text = render::render(&layout, &fit::sightings(&layout, &samples)?);
    let spec = Spec::parse(&text).ok()?;
    let accepts = inputs.iter().all(|input| spec.validate(input).is_ok());
    (accepts && spec.generate(0, 1).is_ok()).then_some(text)
}
