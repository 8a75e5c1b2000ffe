//! `generator SEED SIZE` prints one input. Size 1 is at most 3 × 3; size 100 is at the limits.

use std::{env, process};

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

/// Moves that mostly stay on the map, since one that leaves it shows little.
fn walk(random: &mut Random, size: [usize; 2], mut at: [usize; 2], count: usize) -> Vec<usize> {
    let mut moves = Vec::new();
    while moves.len() < count {
        let code = random.between(1, 4);
        let (axis, step) = [(1, 1), (1, -1), (0, -1), (0, 1)][code - 1];
        match at[axis].checked_add_signed(step).filter(|&next| next < size[axis]) {
            Some(next) => at[axis] = next,
            None if random.between(1, 5) > 1 => continue,
            None => {}
        }
        moves.push(code);
    }
    moves
}

fn main() {
    let Some((seed, size)) = arguments() else {
        eprintln!("usage: generator SEED SIZE, with SIZE from 1 to 100");
        process::exit(2);
    };
    let mut random = Random(seed);
    // The larger of two draws, since a 1 × 1 map or a walk of one move shows little.
    let mut up_to = |most| match size {
        100 => most,
        _ => random.between(1, most).max(random.between(1, most)),
    };
    let side = 3 + size * 17 / 100;
    // A number takes many moves to get from the bottom to a cell, back, and up to the top.
    let (rows, columns, count) = (up_to(side), up_to(side), up_to(size * 10));
    let (x, y) = (random.between(0, rows - 1), random.between(0, columns - 1));
    println!("{}", line(&[rows, columns, x, y, count]));

    let zeros_in_ten = random.between(0, 6);
    for row in 0..rows {
        let cell = |column| {
            let zero = (row, column) == (x, y) || random.between(1, 10) <= zeros_in_ten;
            if zero { 0 } else { random.between(1, 9) }
        };
        println!("{}", line(&(0..columns).map(cell).collect::<Vec<_>>()));
    }
    println!("{}", line(&walk(&mut random, [rows, columns], [x, y], count)));
}
