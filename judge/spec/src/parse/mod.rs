//! Parses a spec by recursive descent. This file has the lines, and the others have what is on them.

mod arrays;
mod conditions;
mod error;
mod expressions;
mod graphs;
mod scope;
mod state;
mod tokens;
mod values;

pub use error::SyntaxError;

use std::mem;

use crate::generate::Traits;
use crate::syntax::{
    Block, Budget, Columns, Expr, Line, LineChoice, MAX_VALUES, OneOf, Repeat, Source, Span, Spec,
    Type,
};
use scope::Scope;
use tokens::{Lexeme, SpecToken, TokenCursor};

type Result<T, E = SyntaxError> = std::result::Result<T, E>;

const MAX_TEXT: usize = 16 << 10;
/// Blocks, brackets and signs, counted together.
const MAX_NESTING: usize = 32;

impl Spec {
    /// Reads the text of an `input.spec`, resolves its names and checks its types.
    pub fn parse(text: &str) -> Result<Self> {
        if text.len() > MAX_TEXT {
            return Err(SyntaxError::new("", 0, "expected a spec of at most 16 KiB".into()));
        }
        let mut parser = Parser {
            tokens: TokenCursor::new(text)?,
            scope: Scope::default(),
            budgets: Vec::new(),
            nesting: 0,
            repeats: 0,
            in_sum: false,
            first_range: None,
            unread: Vec::new(),
            distinct_columns: Vec::new(),
        };
        let guessed = parser.guessed();
        if guessed.is_some() {
            parser.end_line()?;
        }
        let lines = parser.block()?;
        if parser.tokens.peek().kind != Lexeme::End {
            return Err(parser.tokens.expected("a line of the input"));
        }
        if let Some(names) = &guessed {
            parser.mark_guessed(names)?;
        }
        let Parser { scope, budgets, unread, .. } = parser;
        let (guessed, variables) = (guessed.is_some(), scope.variables);
        let traits = Traits::of(&lines, &variables, &budgets);
        Ok(Self { guessed, unread, lines, variables, budgets, traits })
    }
}

struct Parser<'a> {
    tokens: TokenCursor<'a>,
    scope: Scope,
    budgets: Vec<Budget>,
    nesting: usize,
    /// How many repeats enclose the next token.
    repeats: usize,
    /// Inside `sum(…)`, arithmetic and `len` apply to each element of an array.
    in_sum: bool,
    /// Of the field that is being parsed.
    first_range: Option<Span>,
    unread: Vec<String>,
    /// Those of the innermost `repeat`, so far.
    distinct_columns: Vec<Columns>,
}

impl<'a> Parser<'a> {
    /// The names on the line `guessed`, if there is one.
    fn guessed(&mut self) -> Option<Vec<SpecToken<'a>>> {
        self.tokens.skip_newlines();
        if !self.keyword("guessed") {
            return None;
        }
        let mut names = Vec::new();
        while self.tokens.peek().kind == Lexeme::Name {
            names.push(self.tokens.take());
            self.tokens.eat(",");
        }
        Some(names)
    }

    /// With no names, every value is guessed.
    fn mark_guessed(&mut self, names: &[SpecToken]) -> Result<()> {
        let variables = &mut self.scope.variables;
        for variable in variables.iter_mut() {
            variable.is_guessed =
                names.is_empty() || names.iter().any(|name| name.text == variable.name);
        }
        match names.iter().find(|name| variables.iter().all(|known| known.name != name.text)) {
            Some(&name) => Err(self.tokens.error(name, "expected the name of a value")),
            None => Ok(()),
        }
    }

    /// One or more lines, up to a `}` or the end.
    fn block(&mut self) -> Result<Block> {
        let mut block = Vec::new();
        while block.is_empty() || !self.at_end_of_block() {
            self.tokens.skip_newlines();
            if self.keyword("require") {
                self.require(&mut block)?;
            } else if self.tokens.peek_second().kind == Lexeme::Sentence {
                self.tokens.take();
                let sentence = self.tokens.take().unquoted();
                self.unread.push(String::from_utf8_lossy(&sentence).into_owned());
            } else if self.is_at_distinct_columns() {
                self.distinct_columns()?;
            } else if self.tokens.peek_second().kind == Lexeme::Name && self.tokens.eat("let") {
                block.push(Line::Assign(self.declaration()?));
            } else {
                block.push(self.line()?);
                block.extend(self.assignments()?.into_iter().map(Line::Assign));
            }
            self.end_line()?;
        }
        Ok(block)
    }

    fn at_end_of_block(&self) -> bool {
        self.tokens.peek().kind == Lexeme::End || self.tokens.peek().text == "}"
    }

    fn end_line(&mut self) -> Result<()> {
        if self.tokens.peek().kind != Lexeme::Newline && !self.at_end_of_block() {
            return Err(self.tokens.expected("the end of the line"));
        }
        self.tokens.skip_newlines();
        Ok(())
    }

    /// Takes a keyword, unless it is being used as a name.
    fn keyword(&mut self, word: &str) -> bool {
        self.tokens.peek_second().text != ":" && self.tokens.eat(word)
    }

    fn line(&mut self) -> Result<Line> {
        let start = self.tokens.peek();
        if self.keyword("repeat") {
            self.repeat().map(Line::Repeat)
        } else if self.tokens.peek_second().text == "repeat" && self.tokens.eat("distinct") {
            self.tokens.take();
            Ok(Line::Repeat(Repeat { distinct: true, ..self.repeat()? }))
        } else if self.tokens.peek_second().text == "of" && self.tokens.eat("one") {
            self.one_of().map(Line::OneOf)
        } else if self.tokens.eat_call("tree") || self.tokens.eat_call("graph") {
            Ok(Line::Graph(Box::new(self.graph(start)?)))
        } else {
            self.fields().map(Line::Values)
        }
    }

    fn repeat(&mut self) -> Result<Repeat> {
        let index_name = self.index_name();
        let count = self.count()?;
        let outside = self.scope.visible.len();
        let index =
            index_name.map(|name| self.define_unwritten(name, Source::Index)).transpose()?;
        self.enter()?;
        self.tokens.expect("{")?;
        self.repeats += 1;
        let outer_columns = mem::take(&mut self.distinct_columns);
        let body = self.block()?;
        let distinct_columns = mem::replace(&mut self.distinct_columns, outer_columns);
        self.repeats -= 1;
        self.tokens.expect("}")?;
        self.leave();
        let gathers = self.scope.gather(outside);
        Ok(Repeat { count, index, distinct: false, distinct_columns, body, gathers })
    }

    fn is_at_distinct_columns(&self) -> bool {
        let second = self.tokens.peek_second();
        self.tokens.peek().text == "distinct"
            && second.kind == Lexeme::Name
            && second.text != "repeat"
    }

    fn distinct_columns(&mut self) -> Result<()> {
        let start = self.tokens.take();
        if self.repeats == 0 {
            return Err(self.tokens.error(start, "expected `distinct` only inside a `repeat`"));
        }
        let mut values = vec![self.any_value()?];
        while self.tokens.eat(",") {
            values.push(self.any_value()?);
        }
        self.distinct_columns.push(Columns { values, text: self.tokens.text_from(start) });
        Ok(())
    }

    fn one_of(&mut self) -> Result<OneOf> {
        self.tokens.expect("of")?;
        self.tokens.expect("{")?;
        self.tokens.skip_newlines();
        let slot = self.scope.define("", Type::INTEGER);
        let outside = self.scope.visible.len();
        let mut choices = Vec::new();
        while choices.is_empty() || !self.at_end_of_block() {
            choices.push(LineChoice { fields: self.fields()?, assignments: self.assignments()? });
            self.scope.visible.truncate(outside);
            self.end_line()?;
        }
        self.tokens.expect("}")?;
        Ok(OneOf { slot, choices })
    }

    fn base(&mut self) -> Result<i128> {
        self.tokens.expect("base")?;
        self.tokens.expect("=")?;
        self.small_number(1, "0 or 1")
    }

    fn small_number(&mut self, most: i128, what: &str) -> Result<i128> {
        match self.tokens.peek().kind {
            Lexeme::Number(number) if number <= most => {
                self.tokens.take();
                Ok(number)
            }
            _ => Err(self.tokens.expected(what)),
        }
    }

    fn count(&mut self) -> Result<Expr> {
        let start = self.tokens.peek();
        let count = self.integer()?;
        self.use_as_count(start, &count)?;
        Ok(count)
    }

    fn use_as_count(&mut self, start: SpecToken, count: &Expr) -> Result<()> {
        if matches!(count, Expr::Number(count) if !(0..=MAX_VALUES as i128).contains(count)) {
            return Err(self.tokens.error(start, "expected a count from 0 to 10^7"));
        }
        self.scope.mark_lengths(count);
        Ok(())
    }

    fn enter(&mut self) -> Result<()> {
        self.nesting += 1;
        if self.nesting > MAX_NESTING {
            let message = format!("expected at most {MAX_NESTING} levels of nesting");
            return Err(self.tokens.error(self.tokens.peek(), message));
        }
        Ok(())
    }

    fn leave(&mut self) {
        self.nesting -= 1;
    }
}
