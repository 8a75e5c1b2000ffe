//! Reads a picture of the input, such as AtCoder's:
//!
//! ```text
//! N M
//! A_1 A_2 … A_N
//! u_1 v_1
//! ⋮
//! u_M v_M
//! ```

use super::{Field, Layout, Line, Repeat};
use crate::formula::Cursor;
use crate::page::{self, Page};
use crate::term::Term;
use crate::token::Token;

/// The most lines in one round of a repeat.
const LONGEST_ROUND: usize = 4;

/// One value, or a list from `A_1` to `A_N`.
#[derive(Clone)]
struct Cell {
    name: String,
    subscripts: Vec<Term>,
    /// Those of a list's last value.
    last: Option<Vec<Term>>,
}

#[derive(Clone, Default)]
struct Row {
    /// The constant that a query begins with.
    tag: Option<String>,
    /// None in a row of dots.
    cells: Vec<Cell>,
}

pub fn layout(page: &Page) -> Option<Layout> {
    let mut pictures =
        page.input_formats.iter().map(|text| rows(text)).collect::<Option<Vec<_>>>()?;
    if pictures.len() == 1 {
        pictures.extend(quoted_queries(page));
    }
    let (whole, details) = pictures.split_first()?;
    let mut reader = PictureReader { layout: Layout::default(), details };
    reader.layout.lines = reader.lines(whole)?;
    Some(reader.layout)
}

/// The forms of queries that only the text gives, as in "`1 x`: add x".
fn quoted_queries(page: &Page) -> Vec<Vec<Row>> {
    let mut queries: Vec<Vec<Row>> = Vec::new();
    for sentence in page.input.iter().chain(&page.story) {
        // A bare `2` is the form of a query only at the head of a sentence.
        let quote = sentence.iter().enumerate().find_map(|(at, token)| match token {
            Token::Quote(text) if at < 5 || text.trim().contains(' ') => rows(text),
            _ => None,
        });
        if let Some(query) = quote.filter(|rows| rows.len() == 1 && rows[0].tag.is_some())
            && queries.iter().all(|known| known[0].tag != query[0].tag)
        {
            queries.push(query);
        }
    }
    queries
}

fn rows(picture: &str) -> Option<Vec<Row>> {
    let lines = picture.lines().map(page::formula).filter(|tokens| !tokens.is_empty());
    lines.map(|tokens| row(&tokens)).collect()
}

fn row(tokens: &[Token]) -> Option<Row> {
    let mut cursor = Cursor::new(tokens);
    let mut row = Row::default();
    if tokens.iter().all(|token| token.is("…|:|.")) {
        return Some(row);
    }
    if let Token::Number(_) | Token::Sign('+' | '-' | '?' | '!') = tokens[0] {
        row.tag = cursor.take().map(Token::to_string);
    }
    let mut is_after_dots = false;
    while !cursor.rest.is_empty() {
        match cursor.atom()? {
            Term::Dots => is_after_dots = true,
            Term::Name(name, subscripts) => {
                let start =
                    row.cells.iter().rposition(|cell| cell.name != name).map_or(0, |at| at + 1);
                match row.cells.get_mut(start) {
                    Some(first) if is_after_dots || first.last.is_some() => {
                        first.last = Some(subscripts);
                        row.cells.truncate(start + 1);
                    }
                    None if is_after_dots => return None,
                    _ => row.cells.push(Cell { name, subscripts, last: None }),
                }
                is_after_dots = false;
            }
            _ => return None,
        }
    }
    Some(row)
}

impl Row {
    fn is_dots(&self) -> bool {
        self.cells.is_empty() && self.tag.is_none()
    }

    fn is_like(&self, other: &Self) -> bool {
        let names = |row: &Self| row.cells.iter().map(|cell| cell.name.clone()).collect::<Vec<_>>();
        !self.cells.is_empty() && names(self) == names(other)
    }
}

impl Cell {
    /// The subscript of a list's first value, and its length.
    fn extent(&self) -> Option<(i128, Term)> {
        let first = self.subscripts.last()?.number()?;
        let last = self.last.as_ref().unwrap_or(&self.subscripts).last()?;
        Some((first, last.plus(1 - first)))
    }
}

struct PictureReader<'a> {
    layout: Layout,
    /// The pictures of a test or a query, which the first one only names.
    details: &'a [Vec<Row>],
}

impl PictureReader<'_> {
    fn lines(&mut self, mut rows: &[Row]) -> Option<Vec<Line>> {
        let mut lines = Vec::new();
        while let Some(row) = rows.first() {
            if let Some((round, length)) =
                (1..=LONGEST_ROUND).find_map(|round| Some((round, repeat_length(rows, round)?)))
            {
                lines.push(self.repeat(&rows[..round], &rows[length - round..length])?);
                rows = &rows[length..];
            } else {
                lines.push(Line::Values(self.values(row, None).filter(|_| !row.is_dots())?));
                rows = &rows[1..];
            }
        }
        Some(lines)
    }

    fn repeat(&mut self, first_round: &[Row], last_round: &[Row]) -> Option<Line> {
        let (cell, last_cell) = (&first_round[0].cells[0], &last_round[0].cells[0]);
        let first = cell.subscripts.first()?.number()?;
        let count = self.layout.resolve_count(&last_cell.subscripts.first()?.plus(1 - first))?;
        let name = cell.name.to_lowercase();
        let stands_for_more = first_round[0].cells.len() == 1 && (name.len() > 1 || name == "q");
        let is_test = name.contains("case") || name.contains("test");
        let start = self.layout.fields.len();
        let body = match self.details {
            [] if stands_for_more && (is_test || name.starts_with("query")) => return None,
            [detail, others @ ..] if stands_for_more && (is_test || detail[0].tag.is_none()) => {
                self.details = others;
                self.lines(detail)?
            }
            queries @ [_, ..] if stands_for_more => {
                let choices = queries.iter().flatten().map(|query| self.values(query, None));
                vec![Line::OneOf(choices.collect::<Option<_>>()?)]
            }
            _ => {
                let rows = first_round.iter().zip(last_round);
                let lines =
                    rows.map(|(row, last)| self.values(row, Some((last, first))).map(Line::Values));
                lines.collect::<Option<_>>()?
            }
        };
        for field in &mut self.layout.fields[start..] {
            field.is_in_rows |= !is_test;
        }
        Some(Line::Repeat(Repeat { count, first: (!is_test).then_some(first), body }))
    }

    /// A row that is repeated comes with its last form, and the subscript of its first.
    fn values(&mut self, row: &Row, repeated: Option<(&Row, i128)>) -> Option<Vec<usize>> {
        let blank = Field {
            tag: row.tag.clone(),
            first: repeated.map_or(1, |(_, first)| first),
            ..Field::default()
        };
        let mut fields = Vec::from_iter(row.tag.is_some().then(|| self.layout.add(blank.clone())));
        for (at, cell) in row.cells.iter().enumerate() {
            let mut field = Field {
                name: cell.name.clone(),
                subscripts: cell.subscripts.clone(),
                ..blank.clone()
            };
            if cell.last.is_some() {
                let (first, count) = cell.extent()?;
                let count = match repeated {
                    Some((last, first_row)) => varying(count, &last.cells[at], first_row),
                    None => count,
                };
                field = Field { count: Some(self.layout.resolve_count(&count)?), first, ..field };
                field.subscripts.fill(Term::name("i"));
            } else if repeated.is_some() {
                *field.subscripts.first_mut()? = Term::name("i");
            }
            fields.push(self.layout.add(field));
        }
        Some(fields)
    }
}

/// How many rows repeat the first `round` of them, with the dots among them.
fn repeat_length(rows: &[Row], round: usize) -> Option<usize> {
    let first = rows.get(..round)?;
    let (mut length, mut rounds, mut has_dots) = (round, 1, false);
    loop {
        let start = length + rows[length..].iter().take_while(|row| row.is_dots()).count();
        let next = rows.get(start..start + round).unwrap_or_default();
        if next.is_empty() || !first.iter().zip(next).all(|(row, other)| row.is_like(other)) {
            return (has_dots || rounds > 3).then_some(length);
        }
        has_dots |= start > length;
        (length, rounds) = (start + round, rounds + 1);
    }
}

/// The length of a list in each round, from that in the first round and the list of the last.
fn varying(count: Term, last: &Cell, first_row: i128) -> Term {
    let rounds_before = Term::name("i").plus(-first_row);
    match last.extent() {
        Some((_, last_count)) if last_count == count => count,
        _ if count.general() != count => count.general(),
        // A triangle
        _ if count.number().is_some() => Term::binary('+', rounds_before, count),
        _ => Term::binary('-', count, rounds_before),
    }
}
