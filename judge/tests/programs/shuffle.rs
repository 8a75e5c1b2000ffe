//! Reads N and T, and prints T shuffles of 1 to N. With the argument `naive`, each card is swapped
//! with any other, which is biased.

use std::collections::hash_map::RandomState;
use std::hash::BuildHasher;
use std::{env, io};

fn main() {
    let input = io::read_to_string(io::stdin()).unwrap();
    let numbers: Vec<usize> = input.split_whitespace().map(|n| n.parse().unwrap()).collect();
    let is_naive = env::args().any(|word| word == "naive");
    let seed = env::var("JUDGE_SEED").ok().map(|seed| seed.parse().unwrap());
    let mut state = u128::from(seed.unwrap_or_else(|| RandomState::new().hash_one(0))) << 64 | 1;
    let mut below = |bound: usize| {
        state = state.wrapping_mul(0x2360_ED05_1FC6_5DA4_4385_DF64_9FCC_F645).wrapping_add(1);
        (((state >> 64) * bound as u128) >> 64) as usize
    };
    let mut output = String::new();
    for _ in 0..numbers[1] {
        let mut deck: Vec<_> = (1..=numbers[0]).map(|card| card.to_string()).collect();
        for at in 0..deck.len() {
            deck.swap(at, below(if is_naive { numbers[0] } else { at + 1 }));
        }
        output += &(deck.join(" ") + "\n");
    }
    print!("{output}");
}
