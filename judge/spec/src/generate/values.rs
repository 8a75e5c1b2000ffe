//! Draws the values on a line.

use std::collections::HashSet;
use std::mem;

use super::shape::Pattern;
use super::{Along, Draw, Generator, MAX_DRAWS, Stuck};
use crate::data::Data;
use crate::eval::Interval;
use crate::syntax::{Array, Expr, Field, MAX_BYTES, Range, Slot, Value};
use crate::writer::spelling;

/// Draws for one element of an array, if those before it rule some out.
const ELEMENT_ATTEMPTS: usize = 200;

impl<'a> Generator<'a> {
    pub(super) fn value(&mut self, slot: Slot, value: &Value) -> Draw<'a, Data> {
        let data = match value {
            Value::Number { range, places } => Data::Number(self.number(slot, range, *places)?),
            Value::Choice(choices) => {
                choices[self.index(slot, self.styles.of(slot), choices.len())].clone()
            }
            Value::String { alphabet, length } => self.string(slot, alphabet, length, i128::MAX)?,
            Value::Prime(range) => Data::Number(self.prime(slot, range)?),
            Value::Joined(sides) => self.joined(slot, sides)?,
            Value::Array(array) => return self.array(slot, array),
        };
        self.tally(1)?;
        Ok(data)
    }

    /// A word that takes no more than `room`, if its range allows that.
    fn string(
        &mut self,
        slot: Slot,
        alphabet: &[u8],
        length: &Range,
        room: i128,
    ) -> Draw<'a, Data> {
        let mut legal = self.legal(slot, length)?;
        legal.low = legal.low.max(0);
        if legal.width() < 0 {
            return Err(Stuck::NoValue(slot));
        }
        legal.high = legal.nearest(room);
        let style = self.styles.of(slot);
        let fits = |data: &Data| match data {
            Data::Word(word) => {
                legal.contains(word.len() as i128)
                    && word.iter().all(|letter| alphabet.contains(letter))
            }
            _ => false,
        };
        let earlier = self.reuse.pick(style, &mut self.random, fits);
        let count = match &earlier {
            Some(word) => word.word().len() as i128,
            None => self.length(slot, legal),
        };
        self.spend(slot, count);
        if count + (self.output.bytes.len() + self.unwritten) as i128 > MAX_BYTES as i128 {
            return Err(Stuck::TooLarge);
        }
        let count = count as usize;
        self.unwritten += count;
        self.draws += count / 8;
        if let Some(word) = earlier {
            return Ok(word);
        }
        let mut word = Vec::with_capacity(count);
        for index in 0..count {
            self.positions.push(Along { index, count });
            word.push(alphabet[self.index(slot, style, alphabet.len())]);
            self.positions.pop();
        }
        self.reuse.remember(|| Data::Word(word.clone()));
        Ok(Data::Word(word))
    }

    fn joined(&mut self, slot: Slot, sides: &[Vec<Field>]) -> Draw<'a, Data> {
        let values = self.values;
        let room = self.affordable(slot, Interval::indices(MAX_BYTES)).high;
        let token = match self.join(slot, sides, room) {
            // A part has no name to give in an error.
            Err(Stuck::NoValue(_)) => return Err(Stuck::NoValue(slot)),
            token => token?,
        };
        self.spend(slot, token.len() as i128);
        self.values = values;
        Ok(Data::Word(token))
    }

    /// The parts of one side, whose strings keep the token within `room`.
    fn join(&mut self, slot: Slot, sides: &[Vec<Field>], room: i128) -> Draw<'a, Vec<u8>> {
        let mut token = Vec::new();
        for Field { slot, value } in &sides[self.index(slot, self.styles.of(slot), sides.len())] {
            let room = room - token.len() as i128;
            let piece = match value {
                Value::String { alphabet, length } => self.string(*slot, alphabet, length, room)?,
                Value::Joined(sides) => Data::Word(self.join(*slot, sides, room)?),
                _ => self.value(*slot, value)?,
            };
            token.extend(spelling(value, &piece));
        }
        Ok(token)
    }

    fn array(&mut self, slot: Slot, array: &Array) -> Draw<'a, Data> {
        let count = self.array_length(slot, array)?;
        self.tally(usize::from(count == 0))?;
        let is_plain = array.index.is_none() && array.end.is_none();
        let mut elements = match &array.element {
            _ if count == 0 => Vec::new(),
            Value::Number { range, places } if array.distinct && is_plain => {
                self.distinct_numbers(slot, range, *places, count)?
            }
            _ => self.elements(slot, array, count)?,
        };
        if array.sorted {
            elements.sort_unstable();
            self.check_sorted(slot, array, &elements)?;
        }
        Ok(Data::List(elements))
    }

    fn array_length(&mut self, slot: Slot, array: &Array) -> Draw<'a, usize> {
        if !array.is_open() {
            return self.count(&array.length.high);
        }
        let legal = self.env.range(&array.length)?;
        let legal = Interval { low: legal.low.max(0), ..legal };
        if legal.width() < 0 {
            return Err(Stuck::NoValue(slot));
        }
        let count = self.length(slot, legal);
        self.count(&Expr::Number(count))
    }

    /// Sorting may have moved a number to an index where its range is another.
    fn check_sorted(&mut self, slot: Slot, array: &Array, elements: &[Data]) -> Draw<'a, ()> {
        if let (Some(_), Value::Number { range, .. } | Value::Prime(range)) =
            (array.index, &array.element)
        {
            for (index, element) in elements.iter().enumerate() {
                self.env.set_index(array.index, index);
                if !self.env.range(range)?.contains(element.number()) {
                    return Err(Stuck::NoValue(slot));
                }
            }
        }
        Ok(())
    }

    fn elements(&mut self, slot: Slot, array: &Array, count: usize) -> Draw<'a, Vec<Data>> {
        let mut elements = Vec::with_capacity(count);
        let mut seen = HashSet::new();
        let mut is_wanted = |element: &Data| {
            !would_end(array, element) && (!array.distinct || seen.insert(element.clone()))
        };
        for index in 0..count {
            self.env.set_index(array.index, index);
            self.positions.push(Along { index, count });
            elements.push(self.element(slot, &array.element, &mut is_wanted)?);
            self.positions.pop();
        }
        Ok(elements)
    }

    /// An element that is wanted: by the style if that gives one, or else at random.
    fn element(
        &mut self,
        slot: Slot,
        value: &Value,
        is_wanted: &mut dyn FnMut(&Data) -> bool,
    ) -> Draw<'a, Data> {
        let (values, failures, refusals) = (self.values, self.failures, self.styles.refusals);
        let mut result = self.value(slot, value);
        while result.as_ref().is_ok_and(|data| !is_wanted(data)) {
            self.values = values;
            self.styles.refusals += 1;
            self.failures += 1;
            let gives_up = self.failures - failures > ELEMENT_ATTEMPTS || self.draws > MAX_DRAWS;
            result = if gives_up { Err(Stuck::NoValue(slot)) } else { self.value(slot, value) };
        }
        (self.failures, self.styles.refusals) = (failures, refusals);
        result
    }

    fn distinct_numbers(
        &mut self,
        slot: Slot,
        range: &Range,
        places: u32,
        count: usize,
    ) -> Draw<'a, Vec<Data>> {
        let (whole, width) = (self.env.range(range)?, count as i128 - 1);
        if whole.width() < width {
            return Err(Stuck::NoValue(slot));
        }
        self.tally(count)?;
        self.positions.push(Along { index: 0, count });
        let legal = self.affordable(slot, whole);
        self.positions.pop();
        // Widened if need be, to hold that many.
        let style = self.style_in(slot, range, legal);
        let likely = style.zone.within(legal, 10_i128.pow(places), style.seed);
        let high = whole.nearest(likely.high.max(likely.low + width));
        let low = likely.low.min(high - width);
        let mut numbers = self.sample(
            count,
            match style.pattern {
                Pattern::Lowest => Interval { low, high: low + width },
                Pattern::Highest => Interval { low: high - width, high },
                _ => Interval { low, high },
            },
        );
        arrange(&mut numbers, style.pattern);
        for &number in &numbers {
            self.spend(slot, number);
            self.reuse.remember(|| Data::Number(number));
        }
        Ok(numbers.into_iter().map(Data::Number).collect())
    }

    /// Different numbers of a range, in random order.
    pub(super) fn sample(&mut self, count: usize, range: Interval) -> Vec<i128> {
        let mut numbers = Vec::with_capacity(count);
        if range.width() < 2 * count as i128 {
            numbers.extend(range.low..=range.high);
            self.random.shuffle(&mut numbers);
            numbers.truncate(count);
        }
        let mut seen = HashSet::new();
        while numbers.len() < count {
            let number = self.random.within(range);
            if seen.insert(number) {
                numbers.push(number);
            }
        }
        numbers
    }
}

/// Whether a reader would take an element for the end of its open list.
fn would_end(array: &Array, element: &Data) -> bool {
    if !array.is_open() {
        return false;
    }
    let text = spelling(&array.element, element);
    let first = text.split(|&byte| byte == b' ').next().unwrap_or_default();
    first.is_empty() || array.end.as_deref() == Some(first)
}

/// Puts distinct numbers in the order of the pattern, if it has one.
pub(super) fn arrange(numbers: &mut Vec<i128>, pattern: Pattern) {
    match pattern {
        Pattern::Ascending => numbers.sort_unstable(),
        Pattern::Descending => {
            numbers.sort_unstable();
            numbers.reverse();
        }
        Pattern::Alternating => {
            let mut sorted = mem::take(numbers);
            sorted.sort_unstable();
            for index in 0..sorted.len() {
                let from_end = sorted.len() - 1 - index / 2;
                numbers.push(sorted[if index % 2 == 0 { index / 2 } else { from_end }]);
            }
        }
        _ => {}
    }
}
