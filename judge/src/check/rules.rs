//! What counts as equal.

use crate::settings::{Check, Settings};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Spacing {
    Exact,
    Lines,
    Tokens,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rules {
    pub spacing: Spacing,
    pub ignore_case: bool,
    pub absolute: Option<f64>,
    pub relative: Option<f64>,
}

/// How far a number is from the answer.
#[derive(Clone, Copy)]
pub struct Error {
    pub absolute: f64,
    pub answer: f64,
}

impl Rules {
    pub fn of(settings: &Settings) -> Self {
        let spacing = match settings.check {
            Check::Lines => Spacing::Lines,
            Check::Tokens => Spacing::Tokens,
            Check::Exact | Check::Distribution => Spacing::Exact,
        };
        let (absolute, relative) = (settings.absolute_error, settings.relative_error);
        Self { spacing, ignore_case: settings.ignore_case, absolute, relative }
    }

    /// Whether two different tokens are numbers within a tolerance.
    pub fn tolerates(&self, expected: &[u8], got: &[u8]) -> bool {
        if self.absolute.is_none() && self.relative.is_none() {
            return false;
        }
        Error::between(expected, got).is_some_and(|Error { absolute, answer }| {
            // testlib adds 1e-15 so that an error exactly on the bound passes. Ours shrinks with
            // the numbers, or it would be a tolerance of its own for very small ones.
            let slack = 1e-15 * (answer.abs() + absolute).min(1.0);
            let bounds = [self.absolute, self.relative.map(|relative| relative * answer.abs())];
            bounds.into_iter().flatten().any(|bound| absolute <= bound + slack)
        })
    }

    /// The relaxations worth suggesting, mildest first, given the first token that differed.
    pub fn laxer(self, expected: &[u8]) -> Vec<Self> {
        let spacings = [Spacing::Exact, Spacing::Lines, Spacing::Tokens];
        let spacings = spacings.into_iter().skip_while(|&spacing| spacing != self.spacing);
        let mut laxer: Vec<_> = spacings.map(|spacing| Self { spacing, ..self }).collect();
        let respaced = laxer.clone();
        if !self.ignore_case {
            laxer.extend(respaced.iter().map(|&rules| Self { ignore_case: true, ..rules }));
        }
        // A large integer that is off by one is wrong, however small its relative error.
        let is_fraction =
            expected.contains(&b'.') || number(expected).is_some_and(|n| n.abs() < 1e3);
        for error in [1e-9, 1e-6, 1e-4].map(Some).into_iter().filter(|_| is_fraction) {
            laxer.extend(respaced.iter().map(|&r| Self { absolute: error, relative: error, ..r }));
        }
        laxer.retain(|&rules| rules != self);
        laxer
    }
}

impl Error {
    /// `None` unless both tokens are finite decimal numbers.
    pub fn between(expected: &[u8], got: &[u8]) -> Option<Self> {
        let (answer, other) = (number(expected)?, number(got)?);
        // As doubles, integers above 2^53 would equal their neighbours.
        let integer = |token| str::from_utf8(token).ok()?.parse::<i128>().ok();
        let absolute = match (answer.abs() > 1e15).then(|| integer(expected).zip(integer(got))) {
            Some(Some((expected, got))) => expected.abs_diff(got) as f64,
            _ => (answer - other).abs(),
        };
        Some(Self { absolute, answer })
    }
}

/// `nan` and `inf` are plain words.
pub fn number(token: &[u8]) -> Option<f64> {
    str::from_utf8(token).ok()?.parse().ok().filter(|number: &f64| number.is_finite())
}
