//! `generator SEED SIZE` prints one input. Size 100 is at the limits.

use std::{env, process};

/// Up to this size, games have few enough coins for the reference to search them.
const SEARCHABLE: usize = 15;

/// SplitMix64: the same seed gives the same input on every platform and compiler.
struct Random(u64);

impl Random {
    fn between(&mut self, low: usize, high: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let z = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        low + ((z ^ (z >> 31)) % (high - low + 1) as u64) as usize
    }
}

fn arguments() -> Option<(u64, usize)> {
    let [_, seed, size] = &env::args().collect::<Vec<_>>()[..] else { return None };
    Some((seed.parse().ok()?, size.parse().ok().filter(|size| (1..=100).contains(size))?))
}

fn line(numbers: &[usize]) -> String {
    numbers.iter().map(usize::to_string).collect::<Vec<_>>().join(" ")
}

fn small_game(random: &mut Random, size: usize) -> Vec<usize> {
    let squares = random.between(1, 2 + size / 2);
    let mut counts = vec![0; squares];
    for _ in 0..random.between(0, 3 + size / 2) {
        counts[random.between(0, squares - 1)] += 1;
    }
    counts
}

fn large_game(random: &mut Random, size: usize) -> Vec<usize> {
    let squares = if size == 100 { size } else { random.between(1, size) };
    let most = 10_usize.pow(size as u32 * 9 / 100);
    (0..squares).map(|_| random.between(0, most)).collect()
}

fn main() {
    let Some((seed, size)) = arguments() else {
        eprintln!("usage: generator SEED SIZE, with SIZE from 1 to 100");
        process::exit(2);
    };
    let mut random = Random(seed);
    let small = size <= SEARCHABLE;
    let games = if small { random.between(1, size.div_ceil(3)) } else { size * size };
    println!("{games}");
    for _ in 0..games {
        let counts = if small { small_game } else { large_game }(&mut random, size);
        println!("{}\n{}", counts.len(), line(&counts));
    }
}
