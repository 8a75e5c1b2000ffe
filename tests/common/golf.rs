//! Runs the golf entry in this process, with a seed.
//!
//! It imports its randomness and its input by globs, so the names here take their place.

#![allow(warnings, clippy::all, reason = "the golf entry is exempt from lint")]

use std::cell::RefCell;
use std::collections::VecDeque;

use rand::rngs::SmallRng;
use rand::{RngExt, SeedableRng};

thread_local! {
    static RANDOM: RefCell<SmallRng> = RefCell::new(SmallRng::seed_from_u64(1));
    static INPUT: RefCell<VecDeque<u8>> = RefCell::default();
    static OUTPUT: RefCell<String> = RefCell::default();
}

pub fn run(input: &str) -> String {
    INPUT.set(input.bytes().collect());
    main();
    OUTPUT.take()
}

struct RandomState;

impl RandomState {
    fn new() -> Self {
        Self
    }

    fn build_hasher(self) -> Self {
        self
    }

    fn finish(self) -> u64 {
        RANDOM.with_borrow_mut(|random| random.random())
    }
}

struct Stdin;

fn stdin() -> Stdin {
    Stdin
}

impl Stdin {
    fn read_line(self, line: &mut String) {
        INPUT.with_borrow_mut(|input| input.read_line(line)).unwrap();
    }

    fn bytes(self) -> Bytes<VecDeque<u8>> {
        INPUT.take().bytes()
    }
}

macro_rules! print {
    ($text:literal) => {
        OUTPUT.set(format!($text))
    };
}

include!("../../problems/drunk_typist/accepted/golf.rs");
