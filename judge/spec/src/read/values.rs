//! Reads the values on a line.

use super::refusal::excerpt;
use super::{Reader, Refusal, Result};
use crate::data::{Data, read_number, spell};
use crate::eval::Interval;
use crate::joined::split;
use crate::primes::is_prime;
use crate::syntax::{Field, Range, Value};

// A refusal starts here with no name, and gains indices and then the field's name on its way out.
impl<'a> Reader<'a> {
    pub(super) fn field(&mut self, field: &Field) -> Result<Data> {
        let before = self.rest;
        let mut result = self.value(&field.value);
        if let Some(tokens) = &mut self.tokens {
            let read = before[..before.len() - self.rest.len()].split(u8::is_ascii_whitespace);
            let name = &self.spec.variables[field.slot].name;
            tokens.entry(name).or_default().extend(read.filter(|token| !token.is_empty()));
        }
        if let (Ok(data), Some(peak)) = (&result, self.peaks.get_mut(field.slot)) {
            *peak = data.peak().max(*peak);
        }
        if let Err(refusal) = &mut result
            && !self.is_trying
            && (refusal.name.is_empty() || refusal.name.starts_with('['))
        {
            let name = &self.spec.variables[field.slot].name;
            refusal.name.insert_str(0, if name.is_empty() { "value" } else { name });
        }
        result
    }

    pub(super) fn value(&mut self, value: &Value) -> Result<Data> {
        let data = match value {
            Value::Array(array) => return self.array(array),
            _ if !self.checks_values => self.unchecked(value)?,
            Value::Number { range, places } => {
                Data::Number(self.number(self.range(range)?, *places)?)
            }
            Value::Prime(range) => self.prime(range)?,
            Value::Choice(choices) => self.choice(choices)?,
            Value::String { alphabet, length } => self.string(alphabet, self.range(length)?)?,
            Value::Joined(sides) => self.joined(sides)?,
        };
        self.tally(1)?;
        Ok(data)
    }

    /// Takes any token for a value. It is kept, since a count may depend on it.
    fn unchecked(&mut self, value: &Value) -> Result<Data> {
        if let Value::String { length, .. } = value
            && self.rest.is_empty()
            && self.range(length)?.contains(0)
        {
            return Ok(Data::Word(Vec::new()));
        }
        let token = self.any_token()?;
        let number = str::from_utf8(token).ok().and_then(|token| token.parse().ok());
        Ok(match (value, number) {
            (Value::String { .. } | Value::Joined(_), _) | (_, None) => Data::Word(token.into()),
            (_, Some(number)) => Data::Number(number),
        })
    }

    /// The next token, after any amount of space.
    pub(super) fn any_token(&mut self) -> Result<&'a [u8]> {
        let token = self.peek();
        self.rest = &self.rest.trim_ascii_start()[token.len()..];
        if token.is_empty() { Err(self.refuse_layout("", "missing", "a value")) } else { Ok(token) }
    }

    /// The same, without taking it.
    pub(super) fn peek(&self) -> &'a [u8] {
        self.rest.trim_ascii_start().split(u8::is_ascii_whitespace).next().unwrap_or_default()
    }

    pub(super) fn number(&mut self, range: Interval, places: u32) -> Result<i128> {
        let token = self.token();
        match read_number(token, places) {
            Some(number) if range.contains(number) => Ok(number),
            _ => Err(self.misfit(token, &|| describe_numbers(range, places))),
        }
    }

    fn prime(&mut self, range: &Range) -> Result<Data> {
        let legal = self.env.prime_range(range).map_err(|fault| self.undefined("", fault))?;
        let token = self.token();
        match read_number(token, 0) {
            Some(number) if legal.contains(number) && is_prime(number) => Ok(Data::Number(number)),
            _ => {
                Err(self.misfit(token, &|| format!("a prime from {} to {}", legal.low, legal.high)))
            }
        }
    }

    fn joined(&mut self, sides: &[Vec<Field>]) -> Result<Data> {
        let token = self.token();
        match split(&self.env, sides, token).map_err(|fault| self.undefined("", fault))? {
            Some(_) => Ok(Data::Word(token.into())),
            None => Err(self.misfit(token, &|| "the parts that `~` joins".into())),
        }
    }

    fn choice(&mut self, choices: &[Data]) -> Result<Data> {
        let token = self.token();
        let found = choices.iter().find(|choice| match choice {
            Data::Number(number) => read_number(token, 0) == Some(*number),
            word => word.word() == token,
        });
        match found {
            Some(choice) => Ok(choice.clone()),

            None => Err(self.misfit(token, &|| describe_choices(choices))),
        }
    }

    fn string(&mut self, alphabet: &[u8], length: Interval) -> Result<Data> {
        let token = self.token();
        if !length.contains(token.len() as i128) {
            let Interval { low, high } = length;
            let wanted = if low == high { low.to_string() } else { format!("{low} to {high}") };
            return Err(self.misfit(token, &|| format!("{wanted} characters, not {}", token.len())));
        }
        let mut allowed = [false; 256];
        for &letter in alphabet {
            allowed[usize::from(letter)] = true;
        }
        if let Some(index) = token.iter().position(|&letter| !allowed[usize::from(letter)]) {
            let letters =
                || format!("one of the characters `{}`", String::from_utf8_lossy(alphabet));
            return Err(at_index(index, self.misfit(&token[index..=index], &letters)));
        }
        Ok(Data::Word(token.into()))
    }

    /// The text up to the next space. It is empty at the end of the line.
    fn token(&mut self) -> &'a [u8] {
        let line = self.rest;
        let length = line.iter().position(|&byte| byte == b' ').unwrap_or(line.len());
        self.rest = &line[(length + 1).min(line.len())..];
        &line[..length]
    }

    pub(super) fn range(&self, range: &Range) -> Result<Interval> {
        self.env.range(range).map_err(|fault| self.undefined("", fault))
    }

    pub(super) fn misfit(&self, token: &[u8], allowed: &dyn Fn() -> String) -> Box<Refusal> {
        if self.is_trying {
            return Box::default();
        }
        let found = match (token, self.rest) {
            ([], []) => "missing".into(),
            ([], _) => "an extra space".into(),
            _ => excerpt(token),
        };
        self.refuse("", &found, &allowed())
    }
}

pub(super) fn at_index(index: usize, mut refusal: Box<Refusal>) -> Box<Refusal> {
    if refusal.name.is_empty() || refusal.name.starts_with('[') {
        refusal.name.insert_str(0, &format!("[{index}]"));
    }
    refusal
}

fn describe_numbers(range: Interval, places: u32) -> String {
    let (low, high) = (spell(range.low, places), spell(range.high, places));
    match places {
        _ if low == high => low,
        0 => format!("an integer from {low} to {high}"),
        _ => format!("a number from {low} to {high} with at most {places} places"),
    }
}

fn describe_choices(choices: &[Data]) -> String {
    let spell = |choice: &Data| match choice {
        Data::Number(number) => number.to_string(),
        word => excerpt(word.word()),
    };
    choices.iter().map(spell).collect::<Vec<_>>().join(" or ")
}
