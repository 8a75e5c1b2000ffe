//! Reads an array, or a list whose length the input does not state.

use std::collections::HashSet;

use super::values::at_index;
use super::{Reader, Result};
use crate::data::Data;
use crate::eval::Interval;
use crate::syntax::Array;

impl Reader<'_> {
    pub(super) fn array(&mut self, array: &Array) -> Result<Data> {
        let stated = if array.is_open() { None } else { Some(self.count(&array.length.high, "")?) };
        let mut elements: Vec<Data> = Vec::with_capacity(stated.unwrap_or(0).min(self.rest.len()));
        let mut seen = HashSet::new();
        while stated.map_or_else(|| !self.is_at_end_of(array), |count| elements.len() < count) {
            let index = elements.len();
            let before = self.rest;
            self.env.set_index(array.index, index);
            let element = self.value(&array.element).map_err(|refusal| at_index(index, refusal))?;
            let broken = if array.sorted && elements.last().is_some_and(|last| *last > element) {
                Some("no less than the value before it")
            } else if array.distinct && !seen.insert(element.clone()) {
                Some("a value that has not come before")
            } else {
                None
            };
            if self.checks_values
                && let Some(rule) = broken
            {
                let text = before[..before.len() - self.rest.len()].trim_ascii_end();
                return Err(at_index(index, self.misfit(text, &|| rule.into())));
            }
            elements.push(element);
        }
        self.tally(usize::from(elements.is_empty()))?;
        if stated.is_none() && self.checks_values {
            self.check_length(array, elements.len())?;
        }
        Ok(Data::List(elements))
    }

    fn is_at_end_of(&self, list: &Array) -> bool {
        self.rest.is_empty() || list.end.as_deref() == Some(self.peek())
    }

    fn check_length(&self, list: &Array, length: usize) -> Result<()> {
        let legal @ Interval { low, high } = self.range(&list.length)?;
        if legal.contains(length as i128) {
            return Ok(());
        }
        Err(self.refuse("", &format!("a list of {length}"), &format!("{low} to {high} values")))
    }
}
