//! Works out the range of a value from the comparisons that it is in.
//!
//! `1 ≤ l < r ≤ N` gives `l` the range `1..=n - 1`, and `r` the range `l + 1..=n`.

use super::Writer;
use crate::fact::{Fact, Kind};
use crate::term::{Function, Term};

#[derive(Clone, Copy, PartialEq)]
pub enum Side {
    Low,
    High,
}

impl Writer<'_> {
    /// The tightest bound of a field, or of its length, in the names that come before it.
    pub(super) fn bound(&mut self, of: &Term, side: Side) -> Option<Term> {
        for number in 0..self.facts.len() {
            let is_written =
                limit(&self.facts[number], of, side).is_some_and(|it| self.spell(&it).is_some());
            self.written.is_held[number] |= is_written;
        }
        let mut limits = self.limits(of, side);
        limits.retain(|limit| self.spell(limit).is_some());
        for at in (0..limits.len()).rev() {
            let limit = limits.remove(at);
            if !limits.iter().any(|other| self.implies(other, &limit, side)) {
                limits.insert(at, limit);
            }
        }
        let mut limits: Vec<Term> = limits.iter().filter_map(|limit| self.spell(limit)).collect();
        match (limits.len(), side) {
            (0, Side::High) => self.limit_of_total(of),
            (0 | 1, _) => limits.pop(),
            (_, Side::Low) => Some(Term::Call(Function::Max, limits)),
            (_, Side::High) => Some(Term::Call(Function::Min, limits)),
        }
    }

    /// Its own limits, and those of the values that limit it.
    fn limits(&self, of: &Term, side: Side) -> Vec<Term> {
        let mut limits = Vec::new();
        let mut reached = vec![(of.clone(), 0)];
        let mut next = 0;
        while let Some((value, offset)) = reached.get(next).cloned() {
            for limit in self.facts.iter().filter_map(|fact| limit(fact, &value, side)) {
                let limit = limit.plus(offset);
                // A list may be empty, so `1 ≤ u < v ≤ N` does not show that N is at least 2.
                if let (Some(other), offset) = limit.split()
                    && (self.is_repeated(of) || !self.is_repeated(other))
                    && reached.iter().all(|(known, _)| known != other)
                {
                    reached.push((other.clone(), offset));
                }
                limits.push(limit);
            }
            next += 1;
        }
        limits
    }

    fn is_repeated(&self, term: &Term) -> bool {
        term.has(|part| {
            let Term::Field(id) = part else { return false };
            let field = &self.layout.fields[*id];
            field.is_in_rows || field.count.is_some()
        })
    }

    /// Whether a value within one limit is within the other too.
    fn implies(&self, one: &Term, other: &Term, side: Side) -> bool {
        let (base, offset) = one.split();
        let further = base.map(|base| self.limits(base, side)).unwrap_or_default();
        further.iter().map(|limit| limit.plus(offset)).chain([one.clone()]).any(|limit| {
            let ((base, offset), (other_base, other_offset)) = (limit.split(), other.split());
            base == other_base
                && if side == Side::High { offset <= other_offset } else { offset >= other_offset }
        })
    }

    /// No value is more than its sum, or than a product that it is in.
    fn limit_of_total(&self, of: &Term) -> Option<Term> {
        let limits = self.facts.iter().filter_map(|fact| match (&fact.kind, &fact.terms[..]) {
            (Kind::AtMost, [total, Term::Number(limit)]) if grows_with(total, of) => Some(*limit),
            _ => None,
        });
        limits.min().map(Term::Number)
    }
}

fn grows_with(total: &Term, part: &Term) -> bool {
    match total {
        Term::Call(Function::Sum | Function::Total, inside) => grows_with(&inside[0], part),
        Term::Binary('*' | '+', a, b) => grows_with(a, part) || grows_with(b, part),
        _ => total == part,
    }
}

/// The limit that one fact puts on one side of a value.
fn limit(fact: &Fact, of: &Term, side: Side) -> Option<Term> {
    let (Kind::AtMost | Kind::Equal, [left, right]) = (&fact.kind, &fact.terms[..]) else {
        return None;
    };
    if matches!(left, Term::Call(Function::Abs, inside) if inside[0] == *of)
        && fact.kind == Kind::AtMost
    {
        return Some(if side == Side::High {
            right.clone()
        } else {
            Term::binary('-', Term::Number(0), right.clone())
        });
    }
    let between = |own: &Term, other: &Term| {
        let (base, offset) = own.split();
        // A spec's division rounds down, which would let in too much from below.
        let is_rounded =
            side == Side::Low && other.has(|part| matches!(part, Term::Binary('/', ..)));
        (base == Some(of) && !is_rounded).then(|| other.plus(offset.saturating_neg()))
    };
    match side {
        _ if fact.kind == Kind::Equal => between(left, right).or_else(|| between(right, left)),
        Side::High => between(left, right),
        Side::Low => between(right, left),
    }
}
