//! Solutions with planted faults, chosen by the first argument.
//!
//! `depth` reads a tree. The others read `t` tests, each `n` and then `n` numbers, and print a sum
//! for each. With no argument it is right, and so serves as a reference.

use std::hint::black_box;
use std::{env, io};

fn main() {
    let part = env::args().nth(1).unwrap_or_default();
    let text = io::read_to_string(io::stdin()).unwrap();
    let mut numbers = text.split_whitespace().map(|word| word.parse::<i64>().unwrap());
    let mut next = || numbers.next().unwrap();
    if part == "depth" {
        let mut neighbours = vec![Vec::new(); next() as usize + 1];
        for _ in 2..neighbours.len() {
            let (u, v) = (next() as usize, next() as usize);
            neighbours[u].push(v);
            neighbours[v].push(u);
        }
        return println!("{}", depth(&neighbours, 1, 0));
    }
    let mut output = String::new();
    let mut total = 0;
    let mut table = vec![0_u8; 64 << 20];
    for _ in 0..next() {
        let mut values: Vec<i64> = (0..next()).map(|_| next()).collect();
        let mut sum: i64 = values.iter().sum();
        total += sum;
        match part.as_str() {
            "quicksort" => quicksort(&mut values),
            "i32" => sum = values.iter().map(|&value| value as i32).sum::<i32>().into(),
            "clear" => black_box(&mut table).fill(0),
            "carry" => sum = total,
            "unlucky" => sum += i64::from(values.contains(&7)),
            "crash" => assert!(!values.contains(&7), "unlucky"),
            // The answer is then the values, one on a line.
            "list" => {
                values.iter().for_each(|value| output += &format!("{}\n", value % 7));
                continue;
            }
            _ => {}
        }
        output += &format!("{sum}\n");
    }
    print!("{output}");
}

/// Takes the first value as the pivot, but copes with equal values.
fn quicksort(values: &mut Vec<i64>) {
    let mut pending = vec![std::mem::take(values)];
    while let Some(part) = pending.pop() {
        let Some(&pivot) = part.first() else { continue };
        pending.push(part.iter().copied().filter(|&value| value > pivot).collect());
        pending.push(part.iter().copied().filter(|&value| value < pivot).collect());
    }
}

fn depth(neighbours: &[Vec<usize>], vertex: usize, parent: usize) -> usize {
    let frame = black_box([vertex; 64]);
    let children = neighbours[vertex].iter().filter(|&&child| child != parent);
    let below = children.map(|&child| depth(neighbours, child, vertex)).max();
    black_box(&frame);
    1 + below.unwrap_or(0)
}
