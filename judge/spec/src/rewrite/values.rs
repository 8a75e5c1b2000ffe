//! Rewrites the values on a line.

use super::{Edit, Length, Rewriter, Splice};
use crate::data::Data;
use crate::eval::Interval;
use crate::joined::{Split, split};
use crate::primes::prime_near;
use crate::syntax::{Array, Expr, Field, Range, Slot, Value};
use crate::writer::spelling;

impl Rewriter<'_> {
    pub fn value(&mut self, slot: Slot, value: &Value, old: &Data) -> Option<Data> {
        match value {
            Value::Number { range, .. } => self.number(slot, range, old.number()).map(Data::Number),
            Value::Choice(choices) => {
                let index = choices.iter().position(|choice| choice == old)?;
                Some(choices[self.lower(index as i128) as usize].clone())
            }
            Value::String { alphabet, length } => self.string(slot, alphabet, length, old.word()),
            Value::Array(array) => self.array(slot, array, old.list()),
            Value::Prime(range) => {
                let number = self.number(slot, range, old.number())?;
                prime_near(number, self.env.prime_range(range).ok()?).map(Data::Number)
            }
            Value::Joined(sides) => self.joined(sides, old.word()),
        }
    }

    fn number(&mut self, slot: Slot, range: &Range, old: i128) -> Option<i128> {
        let legal = self.env.range(range).ok()?;
        if self.spec.variables[slot].is_length {
            return Some(self.length(slot, legal, old));
        }
        let simplest = legal.nearest(0);
        let offset = legal.nearest(self.follow_cut(range, legal, old)) - simplest;
        Some(simplest + offset.signum() * self.lower(offset.abs()))
    }

    /// Keeps an index such as `0..n` or `1..=i+1` on its element, when earlier ones are dropped.
    fn follow_cut(&self, range: &Range, legal: Interval, old: i128) -> i128 {
        let Some((slot, cut)) = self.cut_in(&range.high) else { return old };
        let length = self.env.number(&Expr::Variable(slot)).unwrap_or(0);
        match legal.high - length + 1 {
            base @ 0..=2 => cut.renumber(old - base) + base,
            _ => old,
        }
    }

    /// Records the site of a length, and returns the length after the edit.
    fn length(&mut self, slot: Slot, legal: Interval, old: i128) -> i128 {
        let site = self.sites.lengths.len();
        self.sites.lengths.push(Length { value: old, spare: old - legal.low.max(0) });
        self.latest_sites[slot] = Some(site);
        legal.nearest(match (self.edit, self.recount) {
            (_, Some(recount)) if recount.site == site => recount.value,
            (Edit::Drop { site: edited, cut }, _) if *edited == site => old - cut.count,
            _ => old,
        })
    }

    /// Records the site of a value, and returns its distance from the simplest after the edit.
    fn lower(&mut self, distance: i128) -> i128 {
        let site = self.sites.distances.len();
        self.sites.distances.push(distance);
        match self.edit {
            Edit::Cap { sites, most } if sites.contains(&site) => distance.min(*most),
            Edit::Divide(divisor) => distance / divisor,
            _ => distance,
        }
    }

    /// How a string or an array must change. A length that the input does not state is a site itself.
    fn splice_within(&mut self, slot: Slot, length: &Range, old: usize) -> Option<Splice> {
        if length.is_exact() {
            return self.splice(&length.high, old);
        }
        let new = self.length(slot, self.env.range(length).ok()?, old as i128);
        self.splice_to(usize::try_from(new).ok()?, &Expr::Variable(slot), old)
    }

    fn joined(&mut self, sides: &[Vec<Field>], old: &[u8]) -> Option<Data> {
        let Split { parts, pieces } = split(&self.env, sides, old).ok()??;
        let mut token = Vec::new();
        for (part, piece) in parts.iter().zip(&pieces) {
            token.extend(spelling(&part.value, &self.value(part.slot, &part.value, piece)?));
        }
        Some(Data::Word(token))
    }

    fn string(&mut self, slot: Slot, alphabet: &[u8], length: &Range, old: &[u8]) -> Option<Data> {
        let splice = self.splice_within(slot, length, old.len())?;
        let mut word = Vec::with_capacity(old.len());
        for letter in splice.apply(old) {
            let index = alphabet.iter().position(|known| known == letter)?;
            word.push(alphabet[self.lower(index as i128) as usize]);
        }
        Some(Data::Word(word))
    }

    fn array(&mut self, slot: Slot, array: &Array, old: &[Data]) -> Option<Data> {
        let splice = self.splice_within(slot, &array.length, old.len())?;
        let mut elements = Vec::from_iter(splice.apply(old).cloned());
        // Distinct values cannot all be moved to the end of a narrower range.
        if array.distinct
            && array.index.is_none()
            && let Value::Number { range, .. } = &array.element
            && self.cut_in(&range.high).is_some()
        {
            replace_by_ranks(&mut elements, self.env.range(range).ok()?.low);
        } else {
            self.link_index(array.index, &array.length.high);
            for (index, element) in elements.iter_mut().enumerate() {
                self.env.set_index(array.index, index);
                *element = self.value(slot, &array.element, element)?;
            }
        }
        if array.sorted {
            elements.sort_unstable();
        }
        Some(Data::List(elements))
    }
}

/// Replaces numbers by `low`, `low + 1` and so on, in the same order.
fn replace_by_ranks(elements: &mut [Data], low: i128) {
    let mut order = Vec::from_iter(0..elements.len());
    order.sort_by_key(|&index| elements[index].number());
    for (rank, index) in (low..).zip(order) {
        elements[index] = Data::Number(rank);
    }
}
