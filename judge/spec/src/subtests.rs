//! Takes apart an input that is `t` tests.

use std::ops::Range;

use crate::syntax::{Block, Expr, Line, Repeat, Spec, Value};

/// The tests of one input.
pub struct Subtests<'a> {
    input: &'a [u8],
    /// Where each test starts, and where the last one ends.
    offsets: Vec<usize>,
    are_single_lines: bool,
}

impl Spec {
    /// `None` unless the spec is `t` and a `repeat t`, and the input fits it. The input need not
    /// keep to guessed bounds.
    pub fn subtests<'a>(&self, input: &'a [u8]) -> Option<Subtests<'a>> {
        let body = input_lines(&self.tests()?.body);
        let are_single_lines = matches!(body[..], [Line::Values(_) | Line::OneOf(_)]);
        Some(Subtests { input, offsets: self.round_offsets(input)?, are_single_lines })
    }

    /// The `repeat t` of a spec that is nothing but `t` and that.
    pub(super) fn tests(&self) -> Option<&Repeat> {
        let [Line::Values(header), Line::Repeat(repeat)] = input_lines(&self.lines)[..] else {
            return None;
        };
        let [count] = &header[..] else { return None };
        let is_number = matches!(count.value, Value::Number { .. });
        // With an index, or a `let` outside it, a round depends on where it stands.
        let has_state = self.lines.iter().any(|line| matches!(line, Line::Assign(_)));
        let stand_alone = repeat.index.is_none() && !has_state;
        (is_number && stand_alone && repeat.count == Expr::Variable(count.slot)).then_some(repeat)
    }
}

impl Subtests<'_> {
    pub fn count(&self) -> usize {
        self.offsets.len() - 1
    }

    /// Whether each test is one line, in which case they may as well be points or queries.
    pub fn are_single_lines(&self) -> bool {
        self.are_single_lines
    }

    /// An input of just these tests, counted from 0. Panics if the range passes `count()`.
    pub fn input(&self, tests: Range<usize>) -> Vec<u8> {
        let mut input = format!("{}\n", tests.len()).into_bytes();
        input.extend_from_slice(&self.input[self.offsets[tests.start]..self.offsets[tests.end]]);
        if !input.ends_with(b"\n") {
            input.push(b'\n');
        }
        input
    }
}

/// The lines of a block that stand for lines of the input, which a `require` or a `let` does not.
pub fn input_lines(block: &Block) -> Vec<&Line> {
    block.iter().filter(|line| !matches!(line, Line::Require(_) | Line::Assign(_))).collect()
}
