//! What counts as the same output.

/// How much a difference in whitespace matters.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Spacing {
    Exact,
    #[default]
    Lines,
    Tokens,
}

/// How an output is compared with an answer.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rules {
    pub spacing: Spacing,
    pub ignore_case: bool,
    pub absolute: Option<f64>,
    pub relative: Option<f64>,
}

/// Whether a byte separates tokens, as C's `isspace` has it.
pub fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}
