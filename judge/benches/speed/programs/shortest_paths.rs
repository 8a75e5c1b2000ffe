//! Dijkstra's algorithm: a heap, and nested vectors.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

fn distances(edges: &[Vec<(usize, u64)>], start: usize) -> Vec<u64> {
    let mut best = vec![u64::MAX; edges.len()];
    let mut heap = BinaryHeap::from([Reverse((0, start))]);
    best[start] = 0;
    while let Some(Reverse((distance, from))) = heap.pop() {
        if distance > best[from] {
            continue;
        }
        for &(to, length) in &edges[from] {
            if distance + length < best[to] {
                best[to] = distance + length;
                heap.push(Reverse((best[to], to)));
            }
        }
    }
    best
}

fn main() {
    let n: usize = 20_000;
    let edge = |from: usize, k: usize| ((from * k + k) % n, (from * k % 1000) as u64);
    let from = |from| (1..=8).map(|k| edge(from, k)).collect();
    let edges: Vec<Vec<_>> = (0..n).map(from).collect();
    let total = |start| distances(&edges, start).iter().sum::<u64>();
    println!("{}", (0..60).map(total).sum::<u64>());
}
