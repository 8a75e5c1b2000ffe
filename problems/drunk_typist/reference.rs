//! The typist done the plain way, with nothing shared with the solution: keys are rectangles that
//! are searched in turn, and a miss comes from Box-Muller, a sine and a cosine.

use std::collections::hash_map::RandomState;
use std::f64::consts::TAU;
use std::hash::BuildHasher;
use std::io::{self, Write};

#[derive(Clone, Copy, PartialEq)]
enum Action {
    Type(char, char),
    Backspace,
    CapsLock,
    Shift,
}

/// A rectangle one unit high. Ctrl and Alt do nothing, so they are left out.
pub struct Key {
    action: Action,
    left: f64,
    right: f64,
    top: f64,
}

pub fn keyboard() -> Vec<Key> {
    let key = |action, top, left, right| Key { action, left, right, top };
    let mut keys = vec![
        key(Action::Backspace, 0.0, 13.0, 15.0),
        key(Action::Type('\t', '\t'), 1.0, 0.0, 1.5),
        key(Action::Type('\\', '|'), 1.0, 13.5, 15.0),
        key(Action::CapsLock, 2.0, 0.0, 5.0 / 3.0),
        key(Action::Type('\n', '\n'), 2.0, 15.0 - 7.0 / 3.0, 15.0),
        key(Action::Shift, 3.0, 0.0, 13.0 / 6.0),
        key(Action::Shift, 3.0, 15.0 - 17.0 / 6.0, 15.0),
        key(Action::Type(' ', ' '), 4.0, 4.0, 11.0),
    ];
    for (top, mut left, lower, upper) in [
        (0.0, 0.0, "`1234567890-=", "~!@#$%^&*()_+"),
        (1.0, 1.5, "qwertyuiop[]", "QWERTYUIOP{}"),
        (2.0, 5.0 / 3.0, "asdfghjkl;'", "ASDFGHJKL:\""),
        (3.0, 13.0 / 6.0, "zxcvbnm,./", "ZXCVBNM<>?"),
    ] {
        for (lower, upper) in lower.chars().zip(upper.chars()) {
            keys.push(key(Action::Type(lower, upper), top, left, left + 1.0));
            left += 1.0;
        }
    }
    keys
}

/// The key that bears a character, and whether it takes Shift.
fn key_for(keys: &[Key], wanted: char) -> (&Key, bool) {
    let bears = |key| match key {
        &Key { action: Action::Type(lower, upper), .. } if wanted == lower || wanted == upper => {
            Some((key, wanted != lower))
        }
        _ => None,
    };
    keys.iter().find_map(bears).expect("a character of the keyboard")
}

fn press(keys: &[Key], target: &Key, [dx, dy]: [f64; 2]) -> Option<Action> {
    let x = (target.left + target.right) / 2.0 + dx;
    let y = target.top + 0.5 + dy;
    let under = |key: &&Key| key.top <= y && y < key.top + 1.0 && key.left <= x && x < key.right;
    keys.iter().find(under).map(|key| key.action)
}

pub fn type_text(keys: &[Key], text: &str, mut miss: impl FnMut() -> [f64; 2]) -> String {
    let left_shift = keys.iter().find(|key| key.action == Action::Shift).unwrap();
    let mut typed = String::new();
    let mut caps_lock = false;
    let mut act = |action, shift| match action {
        Some(Action::Type(lower, upper)) if lower.is_ascii_alphabetic() => {
            typed.push(if shift != caps_lock { upper } else { lower });
        }
        Some(Action::Type(lower, upper)) => typed.push(if shift { upper } else { lower }),
        Some(Action::Backspace) => _ = typed.pop(),
        Some(Action::CapsLock) => caps_lock = !caps_lock,
        Some(Action::Shift) | None => {}
    };
    for wanted in text.chars() {
        let (key, takes_shift) = key_for(keys, wanted);
        let mut shift = false;
        if takes_shift {
            match press(keys, left_shift, miss()) {
                Some(Action::Shift) => shift = true,
                other => act(other, false),
            }
        }
        act(press(keys, key, miss()), shift);
    }
    typed
}

/// SplitMix64.
pub struct Random(u64);

impl Random {
    /// Scrambles the seed, or seeds one step apart would give the same stream, shifted.
    pub fn new(seed: u64) -> Self {
        Random(Random(seed).bits())
    }

    fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let z = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        z ^ (z >> 31)
    }

    /// In (0, 1], so that it has a logarithm.
    fn uniform(&mut self) -> f64 {
        ((self.bits() >> 11) + 1) as f64 / (1_u64 << 53) as f64
    }

    pub fn miss(&mut self, sigma: f64) -> [f64; 2] {
        let distance = sigma * (-2.0 * self.uniform().ln()).sqrt() * (TAU * self.uniform()).cos();
        let angle = TAU * self.uniform();
        [distance * angle.cos(), distance * angle.sin()]
    }
}

fn main() -> io::Result<()> {
    let mut random = Random::new(match std::env::var("JUDGE_SEED") {
        Ok(seed) => seed.parse().expect("a number in JUDGE_SEED"),
        // The operating system supplies this hasher's keys.
        Err(_) => RandomState::new().hash_one(0),
    });
    let input = io::read_to_string(io::stdin())?.replace("\r\n", "\n");
    let (sigma, text) = input.split_once('\n').unwrap_or((&input, ""));
    let sigma = sigma.trim().parse().expect("the drunkenness on the first line");
    let typed = type_text(&keyboard(), text, || random.miss(sigma));
    io::stdout().write_all(typed.as_bytes())
}
