//! Searches the game tree, knowing nothing of Nim. Exits with status 3 when that would take long.

use std::collections::HashMap;
use std::{io, iter, process};

const MAX_COINS: usize = 200;
const MAX_WORK: f64 = 2e7;

/// The square of each coin that can still move, in ascending order.
type Position = Vec<usize>;

fn mover_wins(coins: &Position, known: &mut HashMap<Position, bool>) -> bool {
    if let Some(&wins) = known.get(coins) {
        return wins;
    }
    let wins = (0..coins.len()).any(|coin| {
        (0..coins[coin]).any(|square| {
            let mut next = coins.clone();
            next[coin] = square;
            next.retain(|&square| square > 0);
            next.sort();
            !mover_wins(&next, known)
        })
    });
    known.insert(coins.clone(), wins);
    wins
}

/// Bounds the search: k coins on squares 0 to h have C(h + k, k) positions, each with its moves.
fn work(coins: &Position) -> f64 {
    let highest = coins.last().copied().unwrap_or(0);
    let positions: f64 = (1..=coins.len()).map(|k| (highest + k) as f64 / k as f64).product();
    positions * coins.iter().sum::<usize>() as f64
}

fn decline() -> ! {
    eprintln!("too large to search");
    process::exit(3)
}

fn position(counts: &[usize]) -> Position {
    if counts.iter().skip(1).sum::<usize>() > MAX_COINS {
        decline();
    }
    (1..counts.len()).flat_map(|square| iter::repeat_n(square, counts[square])).collect()
}

fn main() {
    let input = io::read_to_string(io::stdin()).unwrap();
    let mut numbers = input.split_whitespace().map(|token| token.parse::<usize>().unwrap());
    let mut next = || numbers.next().unwrap();
    let games: Vec<Position> =
        (0..next()).map(|_| position(&(0..next()).map(|_| next()).collect::<Vec<_>>())).collect();
    if games.iter().map(work).sum::<f64>() > MAX_WORK {
        decline();
    }
    let mut known = HashMap::new();
    for game in &games {
        println!("{}", if mover_wins(game, &mut known) { "First" } else { "Second" });
    }
}
