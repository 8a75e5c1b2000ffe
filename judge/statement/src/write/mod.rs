//! Writes a layout and the facts about it as a spec, and notes which facts that holds.

mod graph;
mod range;
mod value;

use std::ops::Range;

use judge_spec::Tokens;

use crate::fact::{Fact, Kind};
use crate::layout::{Layout, Line, Repeat};
use crate::term::{Function, Term, items};

/// A `require` with a larger modulus is too seldom true by chance.
const LARGEST_MODULUS: i128 = 10;

#[derive(Default)]
pub struct Written {
    /// With no line `guessed` or `unread`.
    pub text: String,
    /// For each fact.
    pub is_held: Vec<bool>,
    /// The fields whose range, or whose characters, are only those of the samples.
    pub unbounded: Vec<usize>,
    pub unspelt: Vec<usize>,
    /// The fields that are words.
    pub words: Vec<usize>,
}

/// Which sums a condition may have here.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Sums {
    None,
    WithinTest,
    All,
}

struct Writer<'a> {
    layout: &'a Layout,
    names: Vec<String>,
    facts: Vec<Fact>,
    /// The tokens of the samples.
    seen: &'a Tokens<'a>,
    /// For each field that may be named here, how many arrays enclose its values.
    ranks: Vec<Option<usize>>,
    /// The subscript that `i = 0` stands for, if there is an `i` here.
    first: Option<i128>,
    sums: Sums,
    written: Written,
}

pub fn write(layout: &Layout, facts: &[Fact], seen: &Tokens) -> Written {
    let written = Written { is_held: vec![false; facts.len()], ..Written::default() };
    let ranks = vec![None; layout.fields.len()];
    let mut writer = Writer {
        layout,
        names: names(layout),
        facts: facts.to_vec(),
        seen,
        ranks,
        first: None,
        sums: Sums::None,
        written,
    };
    writer.facts = facts
        .iter()
        .map(|fact| {
            Fact::new(fact.kind.clone(), fact.terms.iter().map(|term| writer.with_lengths(term)))
        })
        .collect();
    let lines = writer.block(&layout.lines, Sums::All);
    Written { text: lines.join("\n") + "\n", ..writer.written }
}

/// The statement's names, as Rust would have them: `N_1` is `n1`.
pub fn names(layout: &Layout) -> Vec<String> {
    let mut names: Vec<String> = Vec::new();
    for field in &layout.fields {
        let subscripts = field
            .subscripts
            .iter()
            .filter(|it| !matches!(&*it.to_string(), "i" | "j") && !layout.is_index(it))
            .map(Term::to_string);
        let whole: String = [field.name.clone()].into_iter().chain(subscripts).collect();
        let mut wish = whole.to_lowercase().replace(|c: char| !c.is_ascii_alphanumeric(), "");
        if !wish.starts_with(|c: char| c.is_ascii_alphabetic()) {
            wish.insert(0, 'v');
        }
        let numbered = (2..).map(|number| format!("{wish}{number}"));
        let free = [wish.clone()]
            .into_iter()
            .chain(numbered)
            .find(|name| name != "i" && !names.contains(name));
        names.extend(free);
    }
    names
}

impl Writer<'_> {
    fn block(&mut self, lines: &[Line], sums: Sums) -> Vec<String> {
        let mut written = Vec::new();
        for line in lines {
            match line {
                Line::Values(fields) => written.push(self.values(fields)),
                Line::OneOf(queries) => {
                    let mut choices = Vec::new();
                    for fields in queries {
                        choices.push(self.values(fields));
                        fields.iter().for_each(|&id| self.ranks[id] = None);
                    }
                    written.extend(braces("one of", choices));
                }
                Line::Repeat(repeat) => written.extend(self.repeat(repeat)),
            }
        }
        self.sums = sums;
        written.extend(self.conditions(fields_in(lines)));
        self.sums = Sums::None;
        written
    }

    fn values(&mut self, fields: &[usize]) -> String {
        let mut written = Vec::new();
        for &id in fields {
            written.push(self.field(id));
            let field = &self.layout.fields[id];
            self.ranks[id] = Some(usize::from(field.count.is_some() && !field.is_joined));
        }
        if written.is_empty() { "blank".into() } else { written.join(", ") }
    }

    fn repeat(&mut self, repeat: &Repeat) -> Vec<String> {
        let count = self.spell(&repeat.count).unwrap_or(Term::Dots);
        if let Some(graph) = self.graph(repeat, &count) {
            return vec![graph];
        }
        let inside = fields_in(&repeat.body);
        let outer = std::mem::replace(&mut self.first, repeat.first);
        let mut body = self.block(
            &repeat.body,
            if repeat.first.is_none() { Sums::WithinTest } else { Sums::None },
        );
        self.first = outer;
        let is_flat = repeat.first.is_some()
            && self.ranks[inside.clone()].iter().all(|rank| *rank == Some(0));
        let names = self.names[inside.clone()].to_vec();
        self.ranks[inside.clone()].iter_mut().flatten().for_each(|rank| *rank += 1);
        let has_list =
            self.layout.fields[inside.clone()].iter().any(|it| it.count.is_some() && !it.is_joined);
        let columns: Vec<Term> = inside.map(Term::Field).collect();
        let distinct =
            if !has_list && self.hold(&Kind::Distinct, &columns) { "distinct " } else { "" };
        if is_flat && !has_list {
            body.extend(self.distinct_lines(&columns, &names));
        }
        let index = if repeat.first.is_some() && body.iter().any(|line| has_free_index(line)) {
            "i in "
        } else {
            ""
        };
        braces(&format!("{distinct}repeat {index}{count}"), body)
    }

    /// A line for each run of columns, short of all of them, that the statement says is distinct.
    fn distinct_lines(&mut self, columns: &[Term], names: &[String]) -> Vec<String> {
        let mut lines = Vec::new();
        for start in 0..columns.len() {
            for end in start + 1..=columns.len() {
                let some = &columns[start..end];
                if some.len() < columns.len() && self.hold(&Kind::Distinct, some) {
                    lines.push(format!("distinct {}", names[start..end].join(", ")));
                }
            }
        }
        lines
    }

    /// A `require` for each comparison of these fields that no range has taken, if it can be met
    /// by drawing again.
    fn conditions(&mut self, fields: Range<usize>) -> Vec<String> {
        let mut lines = Vec::new();
        for (number, Fact { kind, terms }) in self.facts.clone().iter().enumerate() {
            let sign = match (kind, &terms[..]) {
                (Kind::AtMost, _) => "<=",
                (Kind::Unequal, _) => "!=",
                (Kind::Equal, [Term::Binary('%', _, modulus), _])
                    if modulus.number().is_some_and(|it| it <= LARGEST_MODULUS) =>
                {
                    "=="
                }
                _ => continue,
            };
            let is_here = terms.iter().any(|term| {
                term.has(|part| matches!(part, Term::Field(id) if fields.contains(id)))
            });
            let orders_words = *kind == Kind::AtMost
                && terms.iter().any(|term| matches!(term, Term::Field(id) if self.is_word(*id)));
            // Two pairs differ if either of their parts do.
            let (left, right) = (items(terms[0].clone()), items(terms[1].clone()));
            let is_comparable =
                left.len() == right.len() && (left.len() == 1 || *kind == Kind::Unequal);
            let parts = left.iter().zip(&right).map(|(left, right)| {
                Some(format!("{} {sign} {}", self.spell(left)?, self.spell(right)?))
            });
            if is_here
                && is_comparable
                && !orders_words
                && !self.written.is_held[number]
                && let Some(parts) = parts.collect::<Option<Vec<_>>>()
            {
                self.written.is_held[number] = true;
                let line = format!("require {}", parts.join(" || "));
                lines.extend((!lines.contains(&line)).then_some(line));
            }
        }
        lines
    }

    /// Whether there is such a fact. If so, the caller is about to write it.
    fn hold(&mut self, kind: &Kind, terms: &[Term]) -> bool {
        let mut is_found = false;
        for (fact, is_held) in self.facts.iter().zip(&mut self.written.is_held) {
            if fact.kind == *kind && fact.terms == terms {
                (*is_held, is_found) = (true, true);
            }
        }
        is_found
    }

    /// `|s|` is the length of a word.
    fn with_lengths(&self, term: &Term) -> Term {
        match term {
            Term::Call(Function::Abs, inside) if matches!(inside[0], Term::Field(id) if self.is_word(id)) => {
                Term::Call(Function::Length, inside.clone())
            }
            _ => term.map(&mut |part| Some(self.with_lengths(part))).unwrap_or(Term::Dots),
        }
    }

    /// A term in the names of the spec. `None` if it has something that cannot be named here.
    fn spell(&self, term: &Term) -> Option<Term> {
        match term {
            Term::Field(id) => match self.ranks[*id]? {
                0 => Some(Term::name(&self.names[*id])),
                1 if self.sums == Sums::None => Some(Term::Name(
                    self.names[*id].clone(),
                    vec![Term::Index.plus(self.first? - self.layout.fields[*id].first)],
                )),
                _ => None,
            },
            Term::Index => Some(Term::Index.plus(self.first?)),
            Term::Call(Function::Element, parts) => {
                let Term::Field(id) = parts[0] else { return None };
                let index = self.spell(&parts[1])?.plus(-self.layout.fields[id].first);
                (self.ranks[id] == Some(1)).then(|| Term::Name(self.names[id].clone(), vec![index]))
            }
            Term::Call(Function::Sum, _) if self.sums >= Sums::WithinTest => {
                term.map(&mut |it| self.spell_each(it))
            }
            Term::Call(Function::Total, _) if self.sums == Sums::All => {
                term.map(&mut |it| self.spell_each(it))
            }
            Term::Call(Function::Sum | Function::Total | Function::Tuple, _)
            | Term::Name(..)
            | Term::Dots => None,
            _ => term.map(&mut |part| self.spell(part)),
        }
    }

    /// The same for what a sum adds up.
    fn spell_each(&self, term: &Term) -> Option<Term> {
        match term {
            Term::Field(id) => (self.ranks[*id]? > 0).then(|| Term::name(&self.names[*id])),
            Term::Number(_)
            | Term::Binary(..)
            | Term::Call(Function::Length | Function::Max | Function::Min, _) => {
                term.map(&mut |part| self.spell_each(part))
            }
            _ => None,
        }
    }
}

fn fields_in(lines: &[Line]) -> Range<usize> {
    let ends = |line: &Line| match line {
        Line::Values(fields) => fields.clone(),
        Line::OneOf(queries) => queries.concat(),
        Line::Repeat(repeat) => fields_in(&repeat.body).collect(),
    };
    let all: Vec<usize> = lines.iter().flat_map(ends).collect();
    all.first().map_or(0..0, |&first| first..first + all.len())
}

/// Whether some text of a spec uses an `i` that it does not define.
fn has_free_index(text: &str) -> bool {
    let unquoted: String = text.split('"').step_by(2).collect();
    !text.contains("i in ")
        && unquoted.split(|c: char| !c.is_alphanumeric()).any(|word| word == "i")
}

fn braces(head: &str, lines: Vec<String>) -> Vec<String> {
    if let [line] = &lines[..] {
        return vec![format!("{head} {{ {line} }}")];
    }
    let indented = lines.iter().map(|line| format!("    {line}"));
    [format!("{head} {{")].into_iter().chain(indented).chain(["}".into()]).collect()
}
