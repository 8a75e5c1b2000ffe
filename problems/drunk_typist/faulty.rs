//! `faulty FAULT` is a typist with one thing wrong, to show what the statistical check can catch.
//! `faulty none` is a right one, and `faulty --list` names the faults.

use std::collections::hash_map::RandomState;
use std::f64::consts::TAU;
use std::hash::{BuildHasher, DefaultHasher, Hash, Hasher};
use std::sync::LazyLock;
use std::time::UNIX_EPOCH;
use std::{env, io, process};

const FAULTS: &str = "
    fixed-seed fixed-fallback-seed clock-seed
    gaussian-2d uniform-distance sigma-high sigma-low four-directions coarse-coordinates
    no-stagger tab-wide caps-wide shift-wide ctrl-wide clamped ctrl-is-space aim-off-centre
    shift-never-misses shift-sticks shift-shares-miss aims-right-shift missed-shift-silent
    missed-shift-repeats stray-shift-carries shift-mutes-blanks
    caps-ignored caps-shifts-digits caps-overrides-shift caps-never-off caps-starts-on caps-noticed
    backspace-ignored backspace-printed backspace-underflows corrects-mistakes
    final-newline-exact newline-added";

static FAULT: LazyLock<String> = LazyLock::new(|| env::args().nth(1).unwrap_or_default());

fn fault(name: &str) -> bool {
    *FAULT == name
}

// The keys that type nothing go by control codes.
const BACKSPACE: char = '\x08';
const CAPS: char = '\x01';
const SHIFT: char = '\x02';
const CTRL: char = '\x03';

/// Each row: without Shift, with Shift, and the width of its first key. The last fills the row.
const ROWS: [(&str, &str, f64); 5] = [
    ("`1234567890-=\x08", "~!@#$%^&*()_+\x08", 1.0),
    ("\tqwertyuiop[]\\", "\tQWERTYUIOP{}|", 1.5),
    ("\x01asdfghjkl;'\n", "\x01ASDFGHJKL:\"\n", 5.0 / 3.0),
    ("\x02zxcvbnm,./\x02", "\x02ZXCVBNM<>?\x02", 13.0 / 6.0),
    ("\x03 \x03", "\x03 \x03", 4.0),
];

#[derive(Clone, Copy)]
struct Key {
    plain: char,
    shifted: char,
    top: f64,
    left: f64,
    right: f64,
}

fn keyboard() -> Vec<Key> {
    let mut keys = Vec::new();
    for (row, (lower, upper, first)) in ROWS.into_iter().enumerate() {
        let mut left = 0.0;
        for (i, (plain, shifted)) in lower.chars().zip(upper.chars()).enumerate() {
            let width = match (row, i) {
                (1..=3, 0) if fault("no-stagger") => 1.0,
                (1..=4, 0)
                    if fault(["tab-wide", "caps-wide", "shift-wide", "ctrl-wide"][row - 1]) =>
                {
                    first + 1.0 / 12.0
                }
                (_, 0) => first,
                (4, 1) => 7.0,
                _ if i + 1 == lower.len() => 15.0 - left,
                _ => 1.0,
            };
            keys.push(Key { plain, shifted, top: row as f64, left, right: left + width });
            left += width;
        }
    }
    keys
}

fn seed() -> u64 {
    match env::var("JUDGE_SEED") {
        _ if fault("fixed-seed") => 1,
        _ if fault("clock-seed") => UNIX_EPOCH.elapsed().unwrap().as_secs(),
        Ok(seed) => seed.parse().unwrap(),
        Err(_) if fault("fixed-fallback-seed") => 1,
        Err(_) => RandomState::new().hash_one(0),
    }
}

#[derive(Default)]
struct Typist {
    keys: Vec<Key>,
    sigma: f64,
    /// Its random numbers are the hashes of the seed followed by ever more zeros.
    random: DefaultHasher,
    typed: String,
    caps: bool,
    /// Only a faulty typist holds Shift from one character to the next.
    carried_shift: bool,
}

impl Typist {
    fn uniform(&mut self) -> f64 {
        self.random.write_u8(0);
        ((self.random.finish() >> 11) + 1) as f64 / (1_u64 << 53) as f64
    }

    fn miss(&mut self) -> (f64, f64) {
        let (u, v, turn) = (self.uniform(), self.uniform(), self.uniform());
        let radius = self.sigma * (-2.0 * u.ln()).sqrt();
        let distance = match FAULT.as_str() {
            "gaussian-2d" => radius,
            "uniform-distance" => self.sigma * 3_f64.sqrt() * u,
            "sigma-high" => radius * (TAU * v).cos() * 1.05,
            "sigma-low" => radius * (TAU * v).cos() * 0.95,
            _ => radius * (TAU * v).cos(),
        };
        let angle = TAU * if fault("four-directions") { (turn * 4.0).floor() / 4.0 } else { turn };
        (distance * angle.cos(), distance * angle.sin())
    }

    fn land(&self, aim: Key, (dx, dy): (f64, f64)) -> Option<Key> {
        let (x, y) = ((aim.left + aim.right) / 2.0 + dx, aim.top + 0.5 + dy);
        let (x, y) = match FAULT.as_str() {
            "aim-off-centre" => (x + 0.1, y),
            "clamped" => (x.clamp(0.0, 14.999), y.clamp(0.0, 4.999)),
            "coarse-coordinates" => ((x * 10.0).round() / 10.0, (y * 10.0).round() / 10.0),
            _ => (x, y),
        };
        let under =
            |key: &Key| (key.top..key.top + 1.0).contains(&y) && (key.left..key.right).contains(&x);
        self.keys.iter().copied().find(under)
    }

    fn press(&mut self, key: Option<Key>, shift: bool) {
        let Some(Key { plain, shifted, .. }) = key else { return };
        match plain {
            BACKSPACE if fault("backspace-ignored") => {}
            BACKSPACE if fault("backspace-printed") => self.typed.push(BACKSPACE),
            BACKSPACE if fault("backspace-underflows") => _ = self.typed.pop().unwrap(),
            BACKSPACE => _ = self.typed.pop(),
            CAPS if fault("caps-ignored") => {}
            CAPS => self.caps = !self.caps || fault("caps-never-off"),
            SHIFT => self.carried_shift |= fault("stray-shift-carries"),
            CTRL if fault("ctrl-is-space") => self.typed.push(' '),
            CTRL => {}
            ' ' | '\t' | '\n' if shift && fault("shift-mutes-blanks") => {}
            _ => {
                let caps = self.caps && (plain.is_alphabetic() || fault("caps-shifts-digits"));
                let upper = shift != caps || caps && fault("caps-overrides-shift");
                self.typed.push(if upper { shifted } else { plain });
            }
        }
    }

    /// Presses Shift, and tells whether it is now held.
    fn reach_for_shift(&mut self, miss: (f64, f64)) -> bool {
        let mut shifts = self.keys.iter().filter(|key| key.plain == SHIFT);
        let aim = *shifts.nth(usize::from(fault("aims-right-shift"))).unwrap();
        let hit = self.land(aim, miss);
        if fault("shift-never-misses") || hit.is_some_and(|key| key.plain == SHIFT) {
            self.carried_shift = fault("shift-sticks");
            return true;
        }
        if !fault("missed-shift-silent") {
            self.press(hit, false);
        }
        if fault("missed-shift-repeats") {
            self.press(hit, false);
        }
        false
    }

    fn type_char(&mut self, wanted: char) {
        let aim = *self.keys.iter().find(|key| [key.plain, key.shifted].contains(&wanted)).unwrap();
        let undo_caps = self.caps && wanted.is_alphabetic() && fault("caps-noticed");
        let mut shift = std::mem::take(&mut self.carried_shift);
        let miss = self.miss();
        if (wanted != aim.plain) != undo_caps {
            let miss = if fault("shift-shares-miss") { miss } else { self.miss() };
            shift |= self.reach_for_shift(miss);
        }
        let hit = self.land(aim, miss);
        let corrected = fault("corrects-mistakes") && self.uniform() < 0.25;
        self.press(if corrected { Some(aim) } else { hit }, shift);
    }
}

fn main() {
    if fault("--list") {
        return FAULTS.split_whitespace().for_each(|name| println!("{name}"));
    }
    if !fault("none") && !FAULTS.split_whitespace().any(fault) {
        eprintln!("usage: faulty FAULT, which is `none` or one of:{FAULTS}");
        process::exit(2);
    }
    let input = io::read_to_string(io::stdin()).unwrap().replace("\r\n", "\n");
    let (sigma, text) = input.split_once('\n').unwrap_or((&input, ""));
    let sigma = sigma.trim().parse().unwrap();
    let mut typist = Typist { keys: keyboard(), sigma, ..Typist::default() };
    typist.caps = fault("caps-starts-on");
    seed().hash(&mut typist.random);

    let (text, ending) = match text.strip_suffix('\n') {
        Some(text) if fault("final-newline-exact") => (text, "\n"),
        _ => (text, if fault("newline-added") { "\n" } else { "" }),
    };
    text.chars().for_each(|wanted| typist.type_char(wanted));
    print!("{}{ending}", typist.typed);
}
