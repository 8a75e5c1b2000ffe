//! Reads the values on a line.

use std::collections::HashSet;

use super::refusal::excerpt;
use super::{Reader, Refusal, Result};
use crate::spec::data::{Data, read_number, spell};
use crate::spec::eval::Interval;
use crate::spec::syntax::{Array, Field, Range, Value};

// A refusal starts here with no name, and gains indices and then the field's name on its way out.
impl<'a> Reader<'a> {
    pub(super) fn field(&mut self, field: &Field) -> Result<Data> {
        let mut result = self.value(&field.value);
        if let Err(refusal) = &mut result
            && !self.is_trying
            && (refusal.name.is_empty() || refusal.name.starts_with('['))
        {
            let name = &self.spec.variables[field.slot].name;
            refusal.name.insert_str(0, if name.is_empty() { "value" } else { name });
        }
        result
    }

    fn value(&mut self, value: &Value) -> Result<Data> {
        let data = match value {
            Value::Number { range, places } => {
                let legal = self.range(range)?;
                // Literals tell the lines of a `one of` apart, so they always count.
                Data::Number(if range.is_exact() {
                    self.number_within(legal, *places)?
                } else {
                    self.number(legal, *places)?
                })
            }
            Value::Choice(choices) => self.choice(choices)?,
            Value::String { alphabet, length } => self.string(alphabet, self.range(length)?)?,
            Value::Array(array) => return self.array(array),
        };
        self.tally(1)?;
        Ok(data)
    }

    /// The next number. It may lie outside the range if bounds are not being checked.
    pub(super) fn number(&mut self, range: Interval, places: u32) -> Result<i128> {
        if self.checks_bounds {
            return self.number_within(range, places);
        }
        let token = self.token();
        read_number(token, places)
            .ok_or_else(|| self.misfit(token, &|| describe_numbers(range, places)))
    }

    fn number_within(&mut self, range: Interval, places: u32) -> Result<i128> {
        let token = self.token();
        match read_number(token, places) {
            Some(number) if range.contains(number) => Ok(number),
            _ => Err(self.misfit(token, &|| describe_numbers(range, places))),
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
            None if !self.checks_bounds && choices.len() > 1 => Ok(Data::Word(token.into())),
            None => Err(self.misfit(token, &|| describe_choices(choices))),
        }
    }

    fn string(&mut self, alphabet: &[u8], length: Interval) -> Result<Data> {
        let token = self.token();
        if !length.contains(token.len() as i128) && (self.checks_bounds || token.is_empty()) {
            let Interval { low, high } = length;
            let wanted = if low == high { low.to_string() } else { format!("{low} to {high}") };
            return Err(self.misfit(token, &|| format!("{wanted} characters, not {}", token.len())));
        }
        let mut allowed = [!self.checks_bounds; 256];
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

    fn array(&mut self, array: &Array) -> Result<Data> {
        let count = self.count(&array.count, "")?;
        self.tally(usize::from(count == 0))?;
        let mut elements: Vec<Data> = Vec::with_capacity(count.min(self.rest.len()));
        let mut seen = HashSet::new();
        for index in 0..count {
            let before = self.rest;
            let element = self.value(&array.element).map_err(|refusal| at_index(index, refusal))?;
            let broken = if array.sorted && elements.last().is_some_and(|last| *last > element) {
                Some("no less than the value before it")
            } else if array.distinct && !seen.insert(element.clone()) {
                Some("a value that has not come before")
            } else {
                None
            };
            if self.checks_bounds
                && let Some(rule) = broken
            {
                let text = before[..before.len() - self.rest.len()].trim_ascii_end();
                return Err(at_index(index, self.misfit(text, &|| rule.into())));
            }
            elements.push(element);
        }
        Ok(Data::List(elements))
    }

    /// The text up to the next space. It is empty at the end of the line.
    fn token(&mut self) -> &'a [u8] {
        let line = self.rest;
        let length = line.iter().position(|&byte| byte == b' ').unwrap_or(line.len());
        self.rest = &line[(length + 1).min(line.len())..];
        &line[..length]
    }

    fn range(&self, range: &Range) -> Result<Interval> {
        self.env.range(range).map_err(|fault| self.undefined("", fault))
    }

    fn misfit(&self, token: &[u8], allowed: &dyn Fn() -> String) -> Box<Refusal> {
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

fn at_index(index: usize, mut refusal: Box<Refusal>) -> Box<Refusal> {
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
