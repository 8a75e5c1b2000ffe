//! Turns one integer of an input up or down, and leaves the rest alone.

use std::ops::Range;

use crate::data::read_number;
use crate::generate::Random;
use crate::mutate::tokens;
use crate::syntax::{MAX_BOUND, Spec};

/// So many integers are looked at, and the one that can go furthest is taken.
const CANDIDATES: usize = 4;
/// Random inputs cover a range that is narrower than this.
const LEAST_REACH: i128 = 16;

/// One integer of an input, and a direction for it.
pub struct Dial<'a> {
    spec: &'a Spec,
    input: &'a [u8],
    token: Range<usize>,
    value: i128,
    /// 1 or −1.
    direction: i128,
    /// How far it can be turned, and still be legal.
    pub reach: i128,
}

impl Spec {
    /// `None` if no integer of a legal input that the seed picks has room to move.
    pub fn dial<'a>(&'a self, input: &'a [u8], seed: u64) -> Option<Dial<'a>> {
        let mut random = Random::new(seed);
        let tokens = tokens(input);
        let candidates = (0..CANDIDATES).filter_map(|_| {
            let token = tokens.get(random.below(tokens.len()))?.clone();
            let value = read_number(&input[token.clone()], 0).filter(|it| it.abs() <= MAX_BOUND)?;
            let direction = random.pick(&[1, -1]);
            let dial = Dial { spec: self, input, token, value, direction, reach: 0 };
            Some(Dial { reach: dial.furthest(), ..dial })
        });
        candidates.max_by_key(|dial| dial.reach).filter(|dial| dial.reach >= LEAST_REACH)
    }
}

impl Dial<'_> {
    /// The input with the integer turned this far, if that is legal.
    pub fn turned(&self, distance: i128) -> Option<Vec<u8>> {
        let (before, after) = (&self.input[..self.token.start], &self.input[self.token.end..]);
        let number = (self.value + self.direction * distance).to_string();
        let input = [before, number.as_bytes(), after].concat();
        self.spec.validate(&input).is_ok().then_some(input)
    }

    fn furthest(&self) -> i128 {
        let (mut legal, mut illegal) = (0, 1);
        while illegal <= MAX_BOUND && self.turned(illegal).is_some() {
            (legal, illegal) = (illegal, 2 * illegal);
        }
        while illegal - legal > 1 {
            let middle = legal + (illegal - legal) / 2;
            if self.turned(middle).is_some() { legal = middle } else { illegal = middle }
        }
        legal
    }
}
