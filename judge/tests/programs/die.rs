//! Prints 1,000 rolls of a die. `die N` rolls one 7 in one run of N.

use std::collections::hash_map::RandomState;
use std::env;
use std::hash::BuildHasher;

fn main() {
    let seed = env::var("JUDGE_SEED").ok().map(|seed| seed.parse().unwrap());
    let mut state: u64 = seed.unwrap_or_else(|| RandomState::new().hash_one(0));
    let mut below = |bound: u64| {
        state = state.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let x = (state ^ (state >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let x = (x ^ (x >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        (x ^ (x >> 31)) % bound
    };
    let is_faulty = env::args().nth(1).is_some_and(|runs| below(runs.parse().unwrap()) == 0);
    let mut rolls: Vec<String> = (0..1000).map(|_| (1 + below(6)).to_string()).collect();
    if is_faulty {
        rolls[500] = "7".into();
    }
    println!("{}", rolls.join(" "));
}
