//! Writes a layout as a spec, with names and guessed bounds.

mod values;

use std::collections::BTreeMap;

use super::bounds::{self, Known, Seen};
use super::fit::Sighting;
use super::graphs;
use super::layout::{self, Column, Count, CountForm, Layout, Part, Row, RowTail};

/// The text of the spec. `sightings` are the lines of the samples, for each row of the layout.
pub fn render(layout: &Layout, sightings: &[Vec<Sighting>]) -> String {
    let Layout { parts, has_tests } = layout;
    let mut renderer = Renderer {
        sightings,
        counts: layout::counts(parts),
        has_tests: *has_tests,
        names: Vec::new(),
        known: Vec::new(),
        rounds: Vec::new(),
        has_list: false,
    };
    let mut lines = renderer.block(parts);
    lines.extend(renderer.total(parts));
    format!("guessed\n{}\n", lines.join("\n"))
}

struct Renderer<'a> {
    sightings: &'a [Vec<Sighting<'a>>],
    counts: Vec<Count>,
    has_tests: bool,
    /// The names in use.
    names: Vec<String>,
    /// The single integers in scope.
    known: Vec<Known>,
    /// The counts of the enclosing repeats.
    rounds: Vec<Count>,
    has_list: bool,
}

impl Renderer<'_> {
    fn block(&mut self, parts: &[Part]) -> Vec<String> {
        let mut lines = Vec::new();
        for part in parts {
            match part {
                Part::Row(row) if row.tail == RowTail::Arguments => {
                    lines.extend(self.queries(*row))
                }
                Part::Row(row) => lines.push(self.row(*row)),
                Part::Repeat(count, body) => match self.graph(*count, body) {
                    Some(graph) => lines.push(graph),
                    None => lines.extend(self.repeat(*count, body)),
                },
            }
        }
        lines
    }

    fn repeat(&mut self, count: Count, body: &[Part]) -> Vec<String> {
        let is_triangle =
            matches!(body, [Part::Row(Row { tail: RowTail::Rising | RowTail::Falling, .. })]);
        let index = if is_triangle { "i in " } else { "" };
        let (head, outside) = (format!("repeat {index}{}", self.count(count)), self.known.len());
        self.rounds.push(count);
        let lines = self.block(body);
        self.rounds.pop();
        self.known.truncate(outside);
        self.has_list = true;
        braces(&head, lines)
    }

    /// A `tree` or a `graph` in place of a `repeat`, if its lines look like the edges of one.
    fn graph(&mut self, count: Count, body: &[Part]) -> Option<String> {
        let [Part::Row(row @ Row { singles: 2..=3, tail: RowTail::Nothing, .. })] = body else {
            return None;
        };
        let lines = &self.sightings[row.first];
        let (vertices, mut text) = match count {
            _ if lines.len() < 2 => return None,
            Count::Of(column, CountForm::OneLess) => {
                (column, format!("tree({}", self.name(column)))
            }
            // After a list, pairs are more often ranges of it.
            Count::Of(column, CountForm::Same) if !self.has_list && lines.len() > 3 => {
                let vertices = self.known.iter().find(|known| known.column + 1 == column)?;
                (vertices.column, format!("graph({}, {}", vertices.name, self.name(column)))
            }
            _ => return None,
        };
        let edges = graphs::recognise(lines, vertices)?;
        // A graph with no edges leaves no lines to look at.
        let sizes = self.sightings.iter().flatten().filter_map(|line| count.evaluate(&line.values));
        match count {
            Count::Of(_, CountForm::OneLess) if !edges.connected => return None,
            Count::Of(_, CountForm::Same) if edges.connected && sizes.min() > Some(0) => {
                text += ", connected"
            }
            _ => {}
        }
        if edges.base == 0 {
            text += ", base = 0";
        }
        if row.singles == 3 {
            text += &format!(", weight = {}", bounds::value(&tokens_at(lines, 2), &[]).text());
        }
        self.has_list = true;
        Some(text + ")")
    }

    /// A `one of`, with a line for each kind of query.
    fn queries(&mut self, row: Row) -> Vec<String> {
        let mut kinds: BTreeMap<&str, Vec<&Sighting>> = BTreeMap::new();
        for line in &self.sightings[row.first] {
            kinds.entry(line.tokens[0]).or_default().push(line);
        }
        let mut choices = Vec::new();
        for (kind, lines) in kinds {
            let is_digit = kind.parse::<u8>().is_ok();
            let mut fields = vec![if is_digit { kind.into() } else { bounds::quote(kind) }];
            fields.extend(self.singles(&lines, 1..lines[0].tokens.len(), None));
            choices.push(fields.join(", "));
        }
        braces("one of", choices)
    }

    /// A bound on the total of a test's first length, if the tests could otherwise be too large.
    fn total(&self, parts: &[Part]) -> Option<String> {
        let [_, Part::Repeat(_, body)] = parts else { return None };
        let first = body.iter().find(|part| !matches!(part, Part::Row(row) if row.is_blank()))?;
        let Part::Row(row @ Row { singles: 1.., .. }) = first else { return None };
        let lines = &self.sightings[row.first];
        let (mut tests, mut longest, mut total) = (0, 0, 0);
        for sample in lines.chunk_by(|a, b| a.sample == b.sample) {
            let lengths = bounds::numbers(&tokens_at(sample, 0), 0)?;
            tests = tests.max(lengths.len() as i128);
            longest = longest.max(*lengths.iter().max()?);
            total = total.max(lengths.iter().fold(0, |sum, length| length.saturating_add(sum)));
        }
        let is_length = self.has_tests && !self.forms(Some(row.first)).is_empty();
        (is_length && tests * longest > 100_000)
            .then(|| format!("require sum({}) <= {}", self.names[1], bounds::short(total)))
    }

    /// How a column is used as a count.
    fn forms(&self, column: Option<Column>) -> Vec<CountForm> {
        let form = |count: &Count| match *count {
            Count::Of(counted, form) if Some(counted) == column => Some(form),
            _ => None,
        };
        self.counts.iter().filter_map(form).collect()
    }

    fn count(&self, count: Count) -> String {
        let (name, form) = match count {
            Count::Constant(count) => return count.to_string(),
            Count::Of(column, form) => (self.name(column), form),
        };
        match form {
            CountForm::Same => name.into(),
            CountForm::OneLess => format!("{name} - 1"),
            CountForm::OneMore => format!("{name} + 1"),
            CountForm::Twice => format!("2 * {name}"),
            CountForm::Thrice => format!("3 * {name}"),
            CountForm::PowerOfTwo => format!("2^{name}"),
        }
    }

    fn name(&self, column: Column) -> &str {
        self.known.iter().find(|known| known.column == column).map_or("", |known| &known.name)
    }

    /// The first of these names that is free, or else a numbered one.
    fn fresh_name(&mut self, choices: &str) -> String {
        let free = choices.split(' ').find(|&choice| !self.names.iter().any(|name| name == choice));
        let name =
            free.map_or_else(|| format!("{}{}", &choices[..1], self.names.len()), String::from);
        self.names.push(name.clone());
        name
    }
}

/// The tokens at one place of these lines.
fn tokens_at<'a>(lines: impl IntoIterator<Item = &'a Sighting<'a>>, place: usize) -> Vec<Seen<'a>> {
    lines.into_iter().map(|line| Seen { token: line.tokens[place], values: &line.values }).collect()
}

fn braces(head: &str, lines: Vec<String>) -> Vec<String> {
    if let [line] = &lines[..] {
        return vec![format!("{head} {{ {line} }}")];
    }
    let mut block = vec![format!("{head} {{")];
    block.extend(lines.iter().map(|line| format!("    {line}")));
    block.push("}".into());
    block
}
