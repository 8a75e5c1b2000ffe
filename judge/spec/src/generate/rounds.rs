//! Draws the rounds of a `repeat`, and the line that a `one of` takes in each.

use std::collections::HashSet;

use super::shape::Pattern;
use super::values::arrange;
use super::{Along, Draw, Generator, Stuck};
use crate::distinct::SeenRows;
use crate::eval::Env;
use crate::subtests::input_lines;
use crate::syntax::{Expr, Field, LineChoice, OneOf, Repeat, Slot, Value};

/// Draws of a `repeat`'s body, before the lines around it are drawn again.
const ROUND_ATTEMPTS: usize = 200;

impl<'a> Generator<'a> {
    pub(super) fn repeat(&mut self, repeat: &'a Repeat) -> Draw<'a, ()> {
        let count = self.count(&repeat.count)?;
        self.env.begin(repeat);
        let refers_back = self.shape.values == Pattern::Reused
            && count > 1
            && input_lines(&repeat.body).len() == 1;
        let edges = self.edges_for(repeat)?;
        let dealt = self.deal(repeat, count).unwrap_or_default();
        let mut rounds = HashSet::new();
        let mut rows = SeenRows::new(repeat);
        let must_differ = repeat.distinct || !repeat.distinct_columns.is_empty();
        for index in 0..count {
            let before = self.values;
            // The more rounds are taken, the longer it may take to find a free one.
            let attempts = ROUND_ATTEMPTS + if must_differ { 20 * index } else { 0 };
            let mut admit = |env: &Env, round: &[u8]| {
                if repeat.distinct && !rounds.insert(round.to_vec()) {
                    return Err(Stuck::Repeated("distinct repeat"));
                }
                rows.add(env)?.map_or(Ok(()), |broken| Err(Stuck::Repeated(&broken.text)))
            };
            self.planned.extend(edges.get(index).into_iter().flatten());
            self.planned.extend(dealt.get(index));
            self.env.set_index(repeat.index, index);
            self.positions.push(Along { index, count });
            self.reuse.is_opening = refers_back && index == 0;
            let round = self.block(&repeat.body, attempts, &mut admit);
            self.planned.clear();
            self.reuse.is_opening = false;
            round?;
            self.positions.pop();
            self.tally(usize::from(self.values == before))?;
            self.env.gather(repeat);
        }
        Ok(())
    }

    /// Values for a distinct column that takes most of its range. Drawn round by round, the last
    /// free ones would take very long to hit.
    fn deal(&mut self, repeat: &Repeat, count: usize) -> Option<Vec<(Slot, i128)>> {
        let is_distinct = |slot| {
            repeat.distinct_columns.iter().any(|columns| columns.values == [Expr::Variable(slot)])
        };
        let Field { slot, value } = repeat.fields().find(|field| is_distinct(field.slot))?;
        let Value::Number { range, .. } = value else { return None };
        let range = self.env.range(range).ok()?;
        let is_crowded = (count as i128..2 * count as i128).contains(&(range.width() + 1));
        if !is_crowded {
            return None;
        }
        let mut numbers = self.sample(count, range);
        arrange(&mut numbers, self.styles.of(*slot).pattern);
        Some(numbers.into_iter().map(|number| (*slot, number)).collect())
    }

    /// Draws one of the lines. One that has an empty range gives way to another.
    pub(super) fn one_of(&mut self, one_of: &OneOf) -> Draw<'a, ()> {
        let mut untried: Vec<&LineChoice> = one_of.choices.iter().collect();
        let mut next = self.favoured_line(one_of);
        let mark = self.mark();
        loop {
            let choice = untried.swap_remove(next);
            match self.fields(&choice.fields) {
                Ok(()) => {
                    for assignment in &choice.assignments {
                        self.env.assign(assignment)?;
                    }
                    return Ok(());
                }
                Err(Stuck::NoValue(_)) if !untried.is_empty() => self.rewind(&mark),
                Err(stuck) => return Err(stuck),
            }
            next = self.random.below(untried.len());
        }
    }

    fn favoured_line(&mut self, OneOf { slot, choices }: &OneOf) -> usize {
        if self.styles.refusals == 0 {
            if self.reuse.is_opening {
                return (0..choices.len())
                    .min_by_key(|&line| choices[line].fields.len())
                    .unwrap_or(0);
            }
            if let Some(only) = self.shape.choice
                && only < choices.len()
            {
                return only;
            }
        }
        // Updates and then queries are worth trying. Other patterns would leave lines out.
        let mut style = self.styles.of(*slot);
        if style.pattern != Pattern::Ascending {
            style.pattern = Pattern::Random;
        }
        self.index(*slot, style, choices.len())
    }
}
