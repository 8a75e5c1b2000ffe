//! Reads an input against a spec: to validate it, and to learn its structure.

mod graphs;
mod refusal;
mod values;

pub use refusal::Refusal;

use super::data::{Data, Parsed};
use super::eval::{Env, Fault};
use super::syntax::{Block, Condition, Expr, Field, Line, MAX_BYTES, MAX_VALUES, Repeat, Spec};
use refusal::excerpt;

/// Boxed, to keep small the result that every value returns.
type Result<T> = std::result::Result<T, Box<Refusal>>;

impl Spec {
    /// Checks an input. Blanks at the end of a line or of the input are forgiven, and so are
    /// `\r\n` and a missing final newline.
    pub fn validate(&self, input: &[u8]) -> std::result::Result<(), Refusal> {
        Reader::new(self, input).read().map(drop).map_err(|refusal| *refusal)
    }

    /// The values of a legal input, for each line of the spec.
    pub(super) fn structure(&self, input: &[u8]) -> Option<Vec<Parsed>> {
        Reader { keeps_values: true, ..Reader::new(self, input) }.read().ok()
    }

    /// The offsets at which the rounds of the outermost repeats begin and end. A guessed spec
    /// holds the input to its layout only.
    pub(super) fn round_offsets(&self, input: &[u8]) -> Option<Vec<usize>> {
        let mut reader = Reader { checks_bounds: !self.guessed, ..Reader::new(self, input) };
        reader.read().ok()?;
        Some(reader.round_offsets)
    }
}

struct Reader<'a> {
    spec: &'a Spec,
    env: Env<'a>,
    input: &'a [u8],
    /// Where the next line starts.
    offset: usize,
    line_number: usize,
    /// What is left of the current line.
    rest: &'a [u8],
    values: usize,
    depth: usize,
    round_offsets: Vec<usize>,
    keeps_values: bool,
    checks_bounds: bool,
    /// While trying the lines of a `one of`, a misfit is routine and not worth describing.
    is_trying: bool,
}

impl<'a> Reader<'a> {
    fn new(spec: &'a Spec, input: &'a [u8]) -> Self {
        Self {
            spec,
            env: Env::new(spec),
            input,
            offset: 0,
            line_number: 0,
            rest: &[],
            values: 0,
            depth: 0,
            round_offsets: Vec::new(),
            keeps_values: false,
            checks_bounds: true,
            is_trying: false,
        }
    }

    fn read(&mut self) -> Result<Vec<Parsed>> {
        if self.input.len() > MAX_BYTES {
            let found = format!("{} bytes", self.input.len());
            return Err(self.refuse("the input", &found, "at most 128 MiB"));
        }
        let parsed = self.block(&self.spec.lines)?;
        while self.offset < self.input.len() {
            self.next_line();
            if !self.rest.is_empty() {
                return Err(self.refuse("the line", &excerpt(self.rest), "the end of the input"));
            }
        }
        Ok(parsed)
    }

    fn block(&mut self, block: &Block) -> Result<Vec<Parsed>> {
        let mut lines = Vec::with_capacity(if self.keeps_values { block.len() } else { 0 });
        for line in block {
            let parsed = match line {
                Line::Values(fields) => {
                    self.next_line();
                    Parsed::Values { choice: 0, fields: self.fields(fields)? }
                }
                Line::OneOf(choices) => self.one_of(choices)?,
                Line::Repeat(repeat) => self.repeat(repeat)?,
                Line::Graph(graph) => self.graph(graph)?,
                Line::Require(condition) => self.require(condition)?,
            };
            if self.keeps_values {
                lines.push(parsed);
            }
        }
        Ok(lines)
    }

    fn fields(&mut self, fields: &[Field]) -> Result<Vec<Data>> {
        let mut values = Vec::with_capacity(if self.keeps_values { fields.len() } else { 0 });
        for field in fields {
            let data = self.field(field)?;
            self.env.set(field.slot, &data);
            if self.keeps_values {
                values.push(data);
            }
        }
        self.end_line()?;
        Ok(values)
    }

    fn one_of(&mut self, choices: &[Vec<Field>]) -> Result<Parsed> {
        self.next_line();
        let (line, values) = (self.rest, self.values);
        let (mut closest, mut most_read) = (0, 0);
        for (choice, fields) in choices.iter().enumerate() {
            self.is_trying = true;
            let result = self.fields(fields);
            self.is_trying = false;
            if let Ok(fields) = result {
                return Ok(Parsed::Values { choice, fields });
            }
            if self.values - values > most_read {
                (closest, most_read) = (choice, self.values - values);
            }
            (self.rest, self.values) = (line, values);
        }
        if most_read == 0 && choices.len() > 1 {
            return Err(self.refuse("the line", &excerpt(line), "one of the lines of `one of`"));
        }
        // The line that fitted furthest was probably meant, so its refusal is the one to give.
        Ok(Parsed::Values { choice: closest, fields: self.fields(&choices[closest])? })
    }

    fn repeat(&mut self, repeat: &Repeat) -> Result<Parsed> {
        let mut rounds = Vec::new();
        self.env.begin(repeat);
        self.mark_round();
        for _ in 0..self.count(&repeat.count, "`repeat`")? {
            let before = self.values;
            self.depth += 1;
            let round = self.block(&repeat.body)?;
            self.depth -= 1;
            // A round without values still takes time.
            self.tally(usize::from(self.values == before))?;
            self.env.gather(repeat);
            self.mark_round();
            if self.keeps_values {
                rounds.push(round);
            }
        }
        Ok(Parsed::Rounds(rounds))
    }

    fn mark_round(&mut self) {
        if self.depth == 0 {
            self.round_offsets.push(self.offset);
        }
    }

    fn require(&self, condition: &Condition) -> Result<Parsed> {
        let result = self.env.number(&condition.test);
        if result == Ok(1) || !self.checks_bounds {
            return Ok(Parsed::Nothing);
        }
        let name = format!("`{}`", condition.text);
        if let Err(fault) = result {
            return Err(self.undefined(&name, fault));
        }
        let mut found = String::from("false");
        if let Expr::Binary(operator, left, right) = &condition.test
            && operator.is_comparison()
            && !matches!(**left, Expr::Order(..))
            && let (Ok(left), Ok(right)) = (self.env.number(left), self.env.number(right))
        {
            found += &format!(" ({left} against {right})");
        }
        Err(self.refuse(&name, &found, "true"))
    }

    /// Past the end of the input, every line is empty.
    fn next_line(&mut self) {
        let rest = &self.input[self.offset..];
        let length = rest.iter().position(|&byte| byte == b'\n').map_or(rest.len(), |end| end + 1);
        self.rest = rest[..length].trim_ascii_end();
        self.offset += length;
        self.line_number += 1;
    }

    fn end_line(&self) -> Result<()> {
        match self.rest {
            [] => Ok(()),
            _ if self.is_trying => Err(Box::default()),
            rest => Err(self.refuse("the rest of the line", &excerpt(rest), "nothing more")),
        }
    }

    fn count(&self, count: &Expr, owner: &str) -> Result<usize> {
        self.env.count(count).map_err(|fault| self.undefined(owner, fault))
    }

    fn tally(&mut self, values: usize) -> Result<()> {
        self.values += values;
        if self.values > MAX_VALUES {
            return Err(self.refuse("the input", "too long", "at most 10^7 values"));
        }
        Ok(())
    }

    fn undefined(&self, name: &str, fault: Fault) -> Box<Refusal> {
        self.refuse(name, &format!("undefined ({fault})"), "values for which it is defined")
    }

    fn refuse(&self, name: &str, found: &str, allowed: &str) -> Box<Refusal> {
        let line = self.line_number.max(1);
        Box::new(Refusal { line, name: name.into(), found: found.into(), allowed: allowed.into() })
    }
}
