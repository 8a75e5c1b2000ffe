//! Repeats earlier values of the same input, as a query for a key that is present does.

use super::Generator;
use super::random::Random;
use super::shape::Pattern;
use super::style::{Habit, Style};
use crate::data::Data;
use crate::syntax::{Field, Slot, Value};

/// Draws from the earlier values, before none is taken to fit.
const ATTEMPTS: usize = 8;
/// Further values are not remembered.
const CAPACITY: usize = 1_000_000;

/// The values of one input so far, and which field is to repeat them.
pub struct Reuse {
    /// Apart from repeats.
    earlier: Vec<Data>,
    /// Unless some style reuses values, none are kept.
    pub is_wanted: bool,
    /// The present field is to repeat an earlier value if it can.
    pub is_referring: bool,
    /// The present line has no earlier ones to refer to, so it is to be as short as it can.
    pub is_opening: bool,
}

impl Reuse {
    pub fn new(is_wanted: bool) -> Self {
        Self { earlier: Vec::new(), is_wanted, is_referring: false, is_opening: false }
    }

    /// An earlier value that fits, if the style calls for one now. It is any of them, or one of
    /// the last few.
    pub fn pick(
        &self,
        style: Style,
        random: &mut Random,
        fits: impl Fn(&Data) -> bool,
    ) -> Option<Data> {
        if style.habit != Habit::Reuse || (!self.is_referring && random.one_in(style.breaks)) {
            return None;
        }
        for _ in 0..ATTEMPTS {
            let count = self.earlier.len();
            let reach = if random.one_in(4) { count.min(3) } else { count };
            let data = self.earlier.iter().nth_back(random.below(reach))?;
            if fits(data) {
                return Some(data.clone());
            }
        }
        None
    }

    pub fn remember(&mut self, data: impl FnOnce() -> Data) {
        if self.is_wanted && self.earlier.len() < CAPACITY {
            self.earlier.push(data());
        }
    }

    pub fn remembered(&self) -> usize {
        self.earlier.len()
    }

    pub fn forget_after(&mut self, count: usize) {
        self.earlier.truncate(count);
    }
}

impl Generator<'_> {
    /// In the shape `reused values`, the one field of a repeated line that may be new: its last
    /// single value. The others refer to earlier lines, so that names are defined before their use.
    pub(super) fn defining_field(&self, fields: &[Field]) -> Option<Slot> {
        if self.shape.values != Pattern::Reused || self.positions.is_empty() {
            return None;
        }
        let is_single = |field: &&Field| {
            let variable = &self.spec.variables[field.slot];
            variable.bounds.is_some()
                && !variable.is_length
                && !matches!(field.value, Value::Array(_))
        };
        fields.iter().rfind(is_single).map(|field| field.slot)
    }
}
