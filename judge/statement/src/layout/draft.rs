//! Takes the layout from the samples, and gives its values the names that the statement bounds.

use judge_spec::{Column, Count, CountForm, Hints, Part, Row, RowTail, draft_layout};

use super::{Field, Layout, Line, Repeat};
use crate::formula::Cursor;
use crate::page::Page;
use crate::term::Term;
use crate::token::Token;

pub fn layout(page: &Page, inputs: &[&[u8]]) -> Option<Layout> {
    let mut namer =
        Namer { layout: Layout::default(), names: bounded_names(page), columns: Vec::new() };
    let usually_has_tests =
        matches!(namer.names.first(), Some(Term::Name(name, _)) if name.eq_ignore_ascii_case("t"));
    let drafted = draft_layout(inputs, &Hints { usually_has_tests, ..Hints::default() })?;
    namer.layout.lines = namer.lines(&drafted.parts, drafted.has_tests, false)?;
    Some(namer.layout)
}

/// The names that a formula bounds, in the order in which the statement comes to them.
fn bounded_names(page: &Page) -> Vec<Term> {
    let mut bounded: Vec<Term> = Vec::new();
    let sentences = page.input.iter().chain(&page.constraints);
    for sentence in sentences.clone() {
        let mut cursor = Cursor::new(sentence);
        while !cursor.rest.is_empty() {
            if cursor.eat("string") {
                bounded.extend(cursor.attempt(Cursor::atom));
                continue;
            }
            let Some(chain) = cursor.attempt(Cursor::chain) else {
                cursor.take();
                continue;
            };
            let names = chain
                .lists
                .iter()
                .flatten()
                .filter_map(|term| term.find(&|it| matches!(it, Term::Name(..))));
            bounded.extend(
                names.filter(|name| ![Term::name("i"), Term::name("j")].contains(name)).cloned(),
            );
        }
    }
    let pictured = page.input_formats.iter().flat_map(|text| crate::page::formula(text));
    let mut names = Vec::new();
    for token in pictured.chain(sentences.flatten().cloned()) {
        let is_named =
            |term: &Term| matches!(term, Term::Name(name, _) if token == Token::Name(name.clone()));
        names.extend(bounded.iter().find(|term| is_named(term)).cloned());
        bounded.retain(|term| !is_named(term));
    }
    names
}

struct Namer {
    layout: Layout,
    /// Those that are still free.
    names: Vec<Term>,
    /// The draft's column for each field.
    columns: Vec<Column>,
}

impl Namer {
    fn lines(&mut self, parts: &[Part], has_tests: bool, is_in_rows: bool) -> Option<Vec<Line>> {
        let mut lines = Vec::new();
        for part in parts {
            lines.push(match part {
                Part::Row(row) => Line::Values(self.row(row, is_in_rows)?),
                Part::Repeat(count, body) => Line::Repeat(Repeat {
                    count: self.count(*count)?,
                    first: (!has_tests).then_some(1),
                    body: self.lines(body, false, !has_tests)?,
                }),
            });
        }
        Some(lines)
    }

    fn row(&mut self, row: &Row, is_in_rows: bool) -> Option<Vec<usize>> {
        let tail = row.first + row.singles;
        let mut fields: Vec<usize> =
            (row.first..tail).map(|column| self.field(column, None, is_in_rows)).collect();
        match row.tail {
            RowTail::Nothing => {}
            RowTail::List(count) => {
                fields.push(self.field(tail, Some(self.count(count)?), is_in_rows))
            }
            _ => return None,
        }
        Some(fields)
    }

    /// Takes the next name, unless that is of many values and the field is one.
    fn field(&mut self, column: Column, count: Option<Term>, is_in_rows: bool) -> usize {
        let mut field = Field {
            name: format!("v{}", self.columns.len() + 1),
            count,
            is_in_rows,
            first: 1,
            ..Field::default()
        };
        if let Some(Term::Name(name, subscripts)) = self.names.first()
            && (is_in_rows || field.count.is_some() || !subscripts.contains(&Term::name("i")))
        {
            (field.name, field.subscripts) = (name.clone(), subscripts.clone());
            self.names.remove(0);
        }
        self.columns.push(column);
        self.layout.add(field)
    }

    fn count(&self, count: Count) -> Option<Term> {
        let (column, form) = match count {
            Count::Constant(count) => return Some(Term::Number(count as i128)),
            Count::Of(column, form) => (column, form),
        };
        let field = Term::Field(self.columns.iter().position(|&known| known == column)?);
        Some(match form {
            CountForm::Same => field,
            CountForm::OneLess => field.plus(-1),
            CountForm::OneMore => field.plus(1),
            CountForm::Twice => Term::binary('*', Term::Number(2), field),
            CountForm::Thrice => Term::binary('*', Term::Number(3), field),
            CountForm::PowerOfTwo => Term::binary('^', Term::Number(2), field),
        })
    }
}
