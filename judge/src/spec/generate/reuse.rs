//! Repeats earlier values of the same input, as a query for a key that is present does.

use super::Generator;
use super::shape::Pattern;
use super::style::{Habit, Style};
use crate::spec::data::Data;
use crate::spec::syntax::{Field, Slot, Value};

/// Draws from the earlier values, before none is taken to fit.
const ATTEMPTS: usize = 8;
/// Further values are not remembered.
const CAPACITY: usize = 1_000_000;

impl Generator<'_> {
    /// An earlier value that fits, if the style calls for one now. It is any of them, or one of
    /// the last few.
    pub(super) fn reuse(&mut self, style: Style, fits: impl Fn(&Data) -> bool) -> Option<Data> {
        if style.habit != Habit::Reuse || (!self.is_referring && self.random.one_in(style.breaks)) {
            return None;
        }
        for _ in 0..ATTEMPTS {
            let count = self.earlier.len();
            let reach = if self.random.one_in(4) { count.min(3) } else { count };
            let data = self.earlier.iter().nth_back(self.random.below(reach))?;
            if fits(data) {
                return Some(data.clone());
            }
        }
        None
    }

    pub(super) fn remember(&mut self, data: impl FnOnce() -> Data) {
        if self.is_reusing && self.earlier.len() < CAPACITY {
            self.earlier.push(data());
        }
    }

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
