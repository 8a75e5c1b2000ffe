//! Holds the rounds of one `repeat` against its `distinct` lines, for the reader and the generator.

use std::collections::HashSet;

use crate::data::Data;
use crate::eval::{Env, Fault};
use crate::syntax::{Columns, Repeat};

/// The rows that the rounds so far have had.
pub struct SeenRows<'a> {
    lines: &'a [Columns],
    seen: Vec<HashSet<Vec<Data>>>,
}

impl<'a> SeenRows<'a> {
    pub fn new(repeat: &'a Repeat) -> Self {
        let lines = &repeat.distinct_columns[..];
        Self { lines, seen: vec![HashSet::new(); lines.len()] }
    }

    /// Adds the round that has just ended, or else returns a line that it breaks.
    pub fn add(&mut self, env: &Env) -> Result<Option<&'a Columns>, Fault> {
        let rows = self.lines.iter().map(|line| env.row(line)).collect::<Result<Vec<_>, _>>()?;
        if let Some(at) = rows.iter().zip(&self.seen).position(|(row, seen)| seen.contains(row)) {
            return Ok(Some(&self.lines[at]));
        }
        for (row, seen) in rows.into_iter().zip(&mut self.seen) {
            seen.insert(row);
        }
        Ok(None)
    }
}
