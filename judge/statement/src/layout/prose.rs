//! Builds a layout as sentences name its lines: "The next m lines contain two integers u and v".

use std::mem;

use super::{Field, Layout, Line, Repeat};
use crate::term::Term;

#[derive(Default)]
pub struct Prose {
    /// The fields of the line that is being named.
    pub line: Vec<usize>,
    /// How many times that line comes.
    count: Option<Term>,
    /// The statement calls its first value the number of tests.
    pub has_tests: bool,
}

impl Prose {
    pub fn begin_line(&mut self, layout: &mut Layout, is_ordinal: bool) {
        if self.line.is_empty() {
            // "Each test has two lines. The first line …"
            self.count.take_if(|count| is_ordinal && count.number().is_some());
            return;
        }
        let line = Line::Values(mem::take(&mut self.line));
        layout.lines.push(match self.count.take() {
            Some(count) => Line::Repeat(Repeat { count, first: Some(1), body: vec![line] }),
            None => line,
        });
    }

    pub fn begin_lines(&mut self, layout: &mut Layout, count: &Term) {
        self.begin_line(layout, false);
        // The tests are repeated at the end, however many lines they turn out to have.
        self.count = layout
            .resolve_count(count)
            .filter(|count| !self.has_tests || !count.has(|part| *part == Term::Field(0)));
    }

    pub fn add(&mut self, layout: &mut Layout, mut field: Field) {
        field.is_in_rows = self.count.is_some();
        if (field.is_in_rows || field.count.is_some()) && field.subscripts.is_empty() {
            field.subscripts.push(Term::name("i"));
        }
        self.line.push(layout.add(field));
    }

    pub fn finish(mut self, layout: &mut Layout) {
        self.begin_line(layout, false);
        let begins_with_count =
            matches!(&layout.lines[..], [Line::Values(first), _, ..] if first.len() == 1);
        if begins_with_count && self.has_tests {
            let body = layout.lines.split_off(1);
            layout.lines.push(Line::Repeat(Repeat { count: Term::Field(0), first: None, body }));
        }
    }
}
