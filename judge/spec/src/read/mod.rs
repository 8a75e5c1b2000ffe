//! Reads an input against a spec: to validate it, and to learn its structure.

mod arrays;
mod graphs;
mod refusal;
mod values;

pub use refusal::Refusal;

use std::collections::{BTreeMap, HashSet};
use std::mem;

use crate::data::{Data, Parsed};
use crate::distinct::SeenRows;
use crate::eval::{Env, Fault};
use crate::syntax::{
    Assignment, Block, Condition, Expr, Field, Line, LineChoice, MAX_BYTES, MAX_VALUES, Repeat,
    Spec,
};
use crate::writer::spelling;
use refusal::excerpt;

/// Boxed, to keep small the result that every value returns.
type Result<T> = std::result::Result<T, Box<Refusal>>;

/// Tokens of inputs, by the name of the field that has them.
pub type Tokens<'a> = BTreeMap<&'a str, Vec<&'a [u8]>>;

impl Spec {
    /// Checks an input. Blanks at the end of a line or of the input are forgiven, and so are
    /// `\r\n` and a missing final newline.
    pub fn validate(&self, input: &[u8]) -> std::result::Result<(), Refusal> {
        Reader::new(self, input).read().map(drop).map_err(|refusal| *refusal)
    }

    /// Where an input has a token or a line too many or too few. Its values may be anything.
    pub fn layout_misfit(&self, input: &[u8]) -> Option<Refusal> {
        let refusal = Reader { checks_values: false, ..Reader::new(self, input) }.read().err()?;
        refusal.is_about_layout.then_some(*refusal)
    }

    /// For each field of the spec, the largest number or the longest word that an input has there.
    pub fn peaks(&self, input: &[u8]) -> Vec<u128> {
        let mut reader =
            Reader { peaks: vec![0; self.variables.len()], ..Reader::new(self, input) };
        // An input that does not fit has the peaks of the part that does.
        let _ = reader.read();
        reader.peaks
    }

    /// The tokens that these inputs have for each name. `None` unless they all have the spec's
    /// layout. Their values may be anything.
    pub fn tokens<'a>(&'a self, inputs: &[&'a [u8]]) -> Option<Tokens<'a>> {
        let mut tokens = Some(Tokens::new());
        for input in inputs {
            let mut reader = Reader { checks_values: false, tokens, ..Reader::new(self, input) };
            reader.read().ok()?;
            tokens = reader.tokens;
        }
        tokens
    }

    /// The values of a legal input, for each line of the spec.
    pub(super) fn structure(&self, input: &[u8]) -> Option<Vec<Parsed>> {
        Reader { keeps_values: true, ..Reader::new(self, input) }.read().ok()
    }

    /// The offsets at which the rounds of the outermost repeats begin and end. A guessed spec
    /// holds the input to its layout only.
    pub(super) fn round_offsets(&self, input: &[u8]) -> Option<Vec<usize>> {
        let mut reader = Reader { checks_values: !self.guessed, ..Reader::new(self, input) };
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
    /// By slot. Empty unless they are wanted.
    peaks: Vec<u128>,
    tokens: Option<Tokens<'a>>,
    keeps_values: bool,
    /// Without this, only the layout is checked: how many tokens each line has.
    checks_values: bool,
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
            peaks: Vec::new(),
            tokens: None,
            keeps_values: false,
            checks_values: true,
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
                return Err(self.refuse_layout(
                    "the line",
                    &excerpt(self.rest),
                    "the end of the input",
                ));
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
                Line::OneOf(one_of) => self.one_of(&one_of.choices)?,
                Line::Repeat(repeat) => self.repeat(repeat)?,
                Line::Graph(graph) => self.graph(graph)?,
                Line::Require(condition) => self.require(condition)?,
                Line::Assign(assignment) => self.assign(assignment).map(|()| Parsed::Nothing)?,
            };
            if self.keeps_values {
                lines.push(parsed);
            }
        }
        Ok(lines)
    }

    fn fields(&mut self, fields: &[Field]) -> Result<Vec<Data>> {
        if fields.is_empty() && !self.rest.is_empty() {
            return Err(self.refuse_layout("the line", &excerpt(self.rest), "an empty line"));
        }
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

    fn one_of(&mut self, choices: &[LineChoice]) -> Result<Parsed> {
        self.next_line();
        let (line, values) = (self.rest, self.values);
        let (mut closest, mut most_read) = (None, 0);
        for (index, choice) in choices.iter().enumerate() {
            if !self.has_tag(&choice.fields) {
                continue;
            }
            self.is_trying = true;
            let result = self.fields(&choice.fields);
            self.is_trying = false;
            if let Ok(fields) = result {
                choice.assignments.iter().try_for_each(|assignment| self.assign(assignment))?;
                return Ok(Parsed::Values { choice: index, fields });
            }
            if self.values - values > most_read {
                (closest, most_read) = (Some(index), self.values - values);
            }
            (self.rest, self.values) = (line, values);
        }
        let allowed = "one of the lines of `one of`";
        match closest {
            // The line that fitted furthest was probably meant, so its refusal is the one to give.
            Some(choice) => {
                Ok(Parsed::Values { choice, fields: self.fields(&choices[choice].fields)? })
            }
            None if line.is_empty() => Err(self.refuse_layout("the line", "empty", allowed)),
            // A kind of line that the spec leaves out may have any layout.
            None if !self.checks_values => Ok(Parsed::Nothing),
            None if choices.len() == 1 => {
                Ok(Parsed::Values { choice: 0, fields: self.fields(&choices[0].fields)? })
            }
            None => Err(self.refuse("the line", &excerpt(line), allowed)),
        }
    }

    /// Whether the line begins as these fields do, if they begin with a literal. Literals tell the
    /// lines of a `one of` apart, so this counts even where other values do not.
    fn has_tag(&self, fields: &[Field]) -> bool {
        let Some(Field { value, .. }) = fields.first() else { return true };
        self.checks_values || value.literal().is_none_or(|tag| spelling(value, &tag) == self.peek())
    }

    fn assign(&mut self, assignment: &Assignment) -> Result<()> {
        let name = &self.spec.variables[assignment.slot].name;
        self.env.assign(assignment).map_err(|fault| self.undefined(name, fault))
    }

    fn repeat(&mut self, repeat: &Repeat) -> Result<Parsed> {
        let mut rounds = Vec::new();
        let mut seen = HashSet::new();
        let mut rows = SeenRows::new(repeat);
        self.env.begin(repeat);
        self.mark_round();
        for index in 0..self.count(&repeat.count, "`repeat`")? {
            self.env.set_index(repeat.index, index);
            let round = if repeat.distinct && self.checks_values {
                self.unseen_round(&repeat.body, &mut seen)?
            } else {
                self.round(&repeat.body)?
            };
            if self.checks_values {
                self.add_row(&mut rows)?;
            }
            self.env.gather(repeat);
            self.mark_round();
            if self.keeps_values {
                rounds.push(round);
            }
        }
        Ok(Parsed::Rounds(rounds))
    }

    fn round(&mut self, body: &Block) -> Result<Vec<Parsed>> {
        let before = self.values;
        self.depth += 1;
        let round = self.block(body)?;
        self.depth -= 1;
        // A round without values still takes time.
        self.tally(usize::from(self.values == before))?;
        Ok(round)
    }

    /// Rounds are compared by their values, since `1.5` and `1.50` are alike.
    fn unseen_round(
        &mut self,
        body: &Block,
        seen: &mut HashSet<Vec<Parsed>>,
    ) -> Result<Vec<Parsed>> {
        let keeps_values = mem::replace(&mut self.keeps_values, true);
        let round = self.round(body)?;
        self.keeps_values = keeps_values;
        if !seen.insert(round.clone()) {
            return Err(self.refuse(
                "the round",
                "like an earlier one",
                "no two alike in a `distinct repeat`",
            ));
        }
        Ok(round)
    }

    fn add_row(&self, rows: &mut SeenRows) -> Result<()> {
        match rows.add(&self.env).map_err(|fault| self.undefined("`distinct`", fault))? {
            Some(broken) => {
                let allowed = format!("no two alike under `{}`", broken.text);
                Err(self.refuse("the round", "like an earlier one", &allowed))
            }
            None => Ok(()),
        }
    }

    fn mark_round(&mut self) {
        if self.depth == 0 {
            self.round_offsets.push(self.offset);
        }
    }

    fn require(&self, condition: &Condition) -> Result<Parsed> {
        let result = self.env.number(&condition.test);
        if result == Ok(1) || !self.checks_values {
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
            rest => Err(self.refuse_layout("the rest of the line", &excerpt(rest), "nothing more")),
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
        Box::new(Refusal {
            line: self.line_number.max(1),
            name: name.into(),
            found: found.into(),
            allowed: allowed.into(),
            is_about_layout: false,
        })
    }

    fn refuse_layout(&self, name: &str, found: &str, allowed: &str) -> Box<Refusal> {
        Box::new(Refusal { is_about_layout: true, ..*self.refuse(name, found, allowed) })
    }
}
