//! Code Golf Stack Exchange, The Drunken Typist: type a text with fingers that miss their keys.
//!
//! Each press lands a Normal(0, σ) distance from the centre of its key, in a uniform direction.
//! Every key's edge lies on a multiple of 1/6, so a 5 × 90 grid finds the key under a finger
//! exactly, in one look-up. Linear time and memory.
//!
//! The first line of the input is σ, and the rest is the text. Every run differs, unless
//! `--seed N` or the variable `JUDGE_SEED` fixes it.

use std::env;
use std::error::Error;
use std::io::{self, Read, Write};
use std::process::ExitCode;

use rand::rngs::SmallRng;
use rand::{RngExt, SeedableRng};
use rand_distr::{StandardNormal, UnitCircle};

use Segment::{Chars, Control};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const ROWS: usize = 5;
/// The width of the keyboard, in letter keys.
const WIDTH: usize = 15;
/// Every key's edge lies on one of this many columns to a letter key.
const COLUMNS_PER_KEY: usize = 6;
const COLUMNS: usize = WIDTH * COLUMNS_PER_KEY;

/// Right, then down, in key heights.
type Point = [f64; 2];

#[derive(Clone, Copy, PartialEq)]
enum Key {
    Char { plain: u8, shifted: u8 },
    Backspace,
    CapsLock,
    Shift,
    Dead,
}

/// A stretch of one row of the keyboard.
enum Segment {
    /// One key for each character: without Shift, and with it.
    Chars(&'static str, &'static str),
    Control(Key),
}

/// The rows from the top. The numbers are widths, in columns.
#[rustfmt::skip]
const LAYOUT: [&[(Segment, usize)]; ROWS] = [
    &[                              (Chars("`1234567890-=", "~!@#$%^&*()_+"), 6), (Control(Key::Backspace), 12)],
    &[(Chars("\t", "\t"),       9), (Chars("qwertyuiop[]",  "QWERTYUIOP{}"),  6), (Chars("\\", "|"),         9)],
    &[(Control(Key::CapsLock), 10), (Chars("asdfghjkl;'",   "ASDFGHJKL:\""),  6), (Chars("\n", "\n"),       14)],
    &[(Control(Key::Shift),    13), (Chars("zxcvbnm,./",    "ZXCVBNM<>?"),    6), (Control(Key::Shift),     17)],
    &[(Control(Key::Dead),     24), (Chars(" ",             " "),            42), (Control(Key::Dead),      24)],
];
const LEFT_SHIFT: Point = [13.0 / 12.0, 3.5];

#[derive(Clone, Copy, Default)]
struct Aim {
    centre: Point,
    needs_shift: bool,
}

pub struct Keyboard {
    /// The key that covers each column of each row.
    grid: [[Key; COLUMNS]; ROWS],
    /// How to type each character.
    aims: [Aim; 128],
}

impl Default for Keyboard {
    fn default() -> Self {
        let mut keyboard =
            Keyboard { grid: [[Key::Dead; COLUMNS]; ROWS], aims: [Aim::default(); 128] };
        for (row, segments) in LAYOUT.iter().enumerate() {
            let mut left = 0;
            let mut place = |key, width| {
                keyboard.place(key, row, left, width);
                left += width;
            };
            for (segment, width) in *segments {
                match segment {
                    Control(key) => place(*key, *width),
                    Chars(plain, shifted) => {
                        for (plain, shifted) in plain.bytes().zip(shifted.bytes()) {
                            place(Key::Char { plain, shifted }, *width);
                        }
                    }
                }
            }
        }
        keyboard
    }
}

impl Keyboard {
    fn place(&mut self, key: Key, row: usize, left: usize, width: usize) {
        self.grid[row][left..left + width].fill(key);
        if let Key::Char { plain, shifted } = key {
            let middle = left as f64 + width as f64 / 2.0;
            let centre = [middle / COLUMNS_PER_KEY as f64, row as f64 + 0.5];
            // In this order, so that Tab, Return and Space, which are both, need no Shift.
            self.aims[usize::from(shifted)] = Aim { centre, needs_shift: true };
            self.aims[usize::from(plain)] = Aim { centre, needs_shift: false };
        }
    }

    fn key_at(&self, [x, y]: Point) -> Key {
        // Also false for the infinities and NaNs that a vast σ produces.
        if (0.0..WIDTH as f64).contains(&x) && (0.0..ROWS as f64).contains(&y) {
            self.grid[usize::from(y as u8)][usize::from((x * COLUMNS_PER_KEY as f64) as u8)]
        } else {
            Key::Dead
        }
    }

    /// What comes out when each press lands `miss()` away from the centre of its key.
    pub fn type_text(&self, text: &str, mut miss: impl FnMut() -> Point) -> Vec<u8> {
        let mut press = |[x, y]: Point| {
            let [dx, dy] = miss();
            self.key_at([x + dx, y + dy])
        };
        let mut screen = Screen { text: Vec::with_capacity(text.len()), caps_lock: false };
        for byte in text.bytes() {
            let aim = self.aims[usize::from(byte)];
            let mut shift = false;
            if aim.needs_shift {
                let key = press(LEFT_SHIFT);
                shift = key == Key::Shift;
                screen.apply(key, false);
            }
            screen.apply(press(aim.centre), shift);
        }
        screen.text
    }
}

struct Screen {
    text: Vec<u8>,
    caps_lock: bool,
}

impl Screen {
    fn apply(&mut self, key: Key, shift: bool) {
        // A `match` here compiles to a jump table, which is measurably slower.
        if let Key::Char { plain, shifted } = key {
            let shift = shift != (self.caps_lock & plain.is_ascii_lowercase());
            self.text.push(if shift { shifted } else { plain });
        } else if key == Key::Backspace {
            self.text.pop();
        } else if key == Key::CapsLock {
            self.caps_lock = !self.caps_lock;
        }
    }
}

/// Draws how far each press lands from its aim. Only the distance is normal: no 2-D Gaussian.
pub fn misses(sigma: f64, mut rng: SmallRng) -> impl FnMut() -> Point {
    move || {
        let distance = sigma * rng.sample::<f64, _>(StandardNormal);
        let [x, y]: Point = rng.sample(UnitCircle);
        [distance * x, distance * y]
    }
}

fn parse(input: &str) -> Result<(f64, String)> {
    let input = input.strip_prefix('\u{feff}').unwrap_or(input);
    let (first, text) = input.split_once('\n').unwrap_or((input, ""));
    let sigma = (first.trim().parse().ok())
        .filter(|sigma| (0.0..f64::INFINITY).contains(sigma))
        .ok_or_else(|| format!("expected a finite drunkenness of 0 or more, found {first:?}"))?;
    let text = text.replace("\r\n", "\n");
    match text.char_indices().find(|(_, c)| !matches!(c, ' '..='~' | '\t' | '\n')) {
        Some((at, stray)) => {
            let line = 2 + text[..at].matches('\n').count();
            Err(format!("{stray:?} on line {line} is not on the keyboard").into())
        }
        None => Ok((sigma, text)),
    }
}

/// The seed that the command line gives, or else the environment.
fn seed() -> Result<Option<u64>> {
    let arguments: Vec<_> = env::args_os().skip(1).collect();
    let (source, value) = match (arguments.as_slice(), env::var_os("JUDGE_SEED")) {
        ([], None) => return Ok(None),
        ([], Some(value)) => ("JUDGE_SEED", value),
        ([flag, value], _) if flag == "--seed" => ("--seed", value.clone()),
        _ => return Err("usage: drunk_typist [--seed N] < INPUT".into()),
    };
    match value.to_string_lossy().parse() {
        Ok(seed) => Ok(Some(seed)),
        Err(_) => Err(format!("expected {source} from 0 to {}, found {value:?}", u64::MAX).into()),
    }
}

fn run() -> Result<()> {
    let rng = seed()?.map_or_else(rand::make_rng, SmallRng::seed_from_u64);
    let mut input = String::new();
    io::stdin().read_to_string(&mut input)?;
    let (sigma, text) = parse(&input)?;
    let typed = Keyboard::default().type_text(&text, misses(sigma, rng));
    io::stdout().write_all(&typed)?;
    Ok(io::stdout().flush()?)
}

fn main() -> ExitCode {
    if let Err(error) = run() {
        eprintln!("error: {error}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}
