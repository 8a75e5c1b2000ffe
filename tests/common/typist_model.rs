//! The typist as mathematics: exact probabilities, with no random numbers.

use std::collections::BTreeMap;
use std::f64::consts::{PI, TAU};

pub type Point = [f64; 2];

// The keys that type nothing go by symbols.
pub const BACKSPACE: char = '⌫';
pub const CAPS_LOCK: char = '⇪';
pub const LEFT_SHIFT: char = '⇧';
pub const RIGHT_SHIFT: char = '⬆';
pub const CTRL: char = '⌃';

const PLAIN: &str = "`1234567890-=⌫\tqwertyuiop[]\\⇪asdfghjkl;'\n⇧zxcvbnm,./⬆⌃ ⌃";
const SHIFTED: &str = "~!@#$%^&*()_+⌫\tQWERTYUIOP{}|⇪ASDFGHJKL:\"\n⇧ZXCVBNM<>?⬆⌃ ⌃";

#[derive(Clone, Copy)]
pub struct Key {
    pub plain: char,
    pub shifted: char,
    pub low: Point,
    pub high: Point,
}

pub fn keys() -> impl Iterator<Item = Key> {
    let mut low = [0.0, 0.0];
    PLAIN.chars().zip(SHIFTED.chars()).map(move |(plain, shifted)| {
        let width = match plain {
            BACKSPACE => 2.0,
            '\t' | '\\' => 1.5,
            CAPS_LOCK => 5.0 / 3.0,
            '\n' => 7.0 / 3.0,
            LEFT_SHIFT => 13.0 / 6.0,
            RIGHT_SHIFT => 17.0 / 6.0,
            CTRL => 4.0,
            ' ' => 7.0,
            _ => 1.0,
        };
        let key = Key { plain, shifted, low, high: [low[0] + width, low[1] + 1.0] };
        low = if key.high[0] > 14.9 { [0.0, key.high[1]] } else { [key.high[0], low[1]] };
        key
    })
}

fn key(label: char) -> Key {
    keys().find(|key| label == key.plain || label == key.shifted).unwrap()
}

pub fn centre(label: char) -> Point {
    let Key { low, high, .. } = key(label);
    [(low[0] + high[0]) / 2.0, (low[1] + high[1]) / 2.0]
}

/// The keys that he aims at to type a character.
pub fn presses(wanted: char) -> Vec<char> {
    if key(wanted).plain == wanted { vec![wanted] } else { vec![LEFT_SHIFT, wanted] }
}

/// The standard normal distribution function, by its power series.
fn normal_below(z: f64) -> f64 {
    let z = z.clamp(-7.0, 7.0);
    let (mut sum, mut term, mut odd) = (0.0, z, 1.0);
    while term.abs() > 1e-12 {
        sum += term;
        odd += 2.0;
        term *= z * z / odd;
    }
    0.5 + sum * (-z * z / 2.0).exp() / TAU.sqrt()
}

/// A line through the aim crosses a key in one interval of signed distances, whose normal mass is
/// known. The chance of hitting the key is the mean of that mass over the line's angle.
fn chance(aim: Point, sigma: f64, key: Key) -> f64 {
    const ANGLES: u32 = 2000;
    let mass = |step| {
        let (sin, cos) = (PI * (f64::from(step) + 0.5) / f64::from(ANGLES)).sin_cos();
        let (x0, x1) = ((key.low[0] - aim[0]) / cos, (key.high[0] - aim[0]) / cos);
        let (y0, y1) = ((key.low[1] - aim[1]) / sin, (key.high[1] - aim[1]) / sin);
        let (enter, leave) = (x0.min(x1).max(y0), x0.max(x1).min(y1));
        if enter < leave { normal_below(leave / sigma) - normal_below(enter / sigma) } else { 0.0 }
    };
    (0..ANGLES).map(mass).sum::<f64>() / f64::from(ANGLES)
}

/// Each key with its chance of being hit. A press off the keyboard is as good as one on Ctrl.
fn landings(label: char, sigma: f64) -> Vec<(Key, f64)> {
    let mut all: Vec<_> = keys().map(|key| (key, chance(centre(label), sigma, key))).collect();
    all.push((key(CTRL), 1.0 - all.iter().map(|(_, chance)| chance).sum::<f64>()));
    all.retain(|&(_, chance)| chance > 1e-9);
    all
}

#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
struct State {
    typed: String,
    caps_lock: bool,
    shift: bool,
}

impl State {
    fn after(mut self, aim: char, hit: Key) -> State {
        let upper = self.shift != (self.caps_lock && hit.plain.is_ascii_lowercase());
        self.shift = false;
        match hit.plain {
            BACKSPACE => _ = self.typed.pop(),
            CAPS_LOCK => self.caps_lock ^= true,
            LEFT_SHIFT | RIGHT_SHIFT => self.shift = aim == LEFT_SHIFT,
            CTRL => {}
            _ => self.typed.push(if upper { hit.shifted } else { hit.plain }),
        }
        self
    }
}

fn add_up<T: Ord>(chances: impl Iterator<Item = (T, f64)>) -> BTreeMap<T, f64> {
    let mut totals = BTreeMap::new();
    chances.for_each(|(outcome, chance)| *totals.entry(outcome).or_default() += chance);
    totals
}

/// The chance of every output. The work is exponential, so keep to two or three presses.
pub fn outputs(text: &str, sigma: f64) -> BTreeMap<String, f64> {
    let mut states = BTreeMap::from([(State::default(), 1.0)]);
    for aim in text.chars().flat_map(presses) {
        let landings = landings(aim, sigma);
        states = add_up(states.iter().flat_map(|(state, so_far)| {
            landings.iter().map(move |&(hit, p)| (state.clone().after(aim, hit), so_far * p))
        }));
    }
    add_up(states.into_iter().map(|(state, chance)| (state.typed, chance)))
}
