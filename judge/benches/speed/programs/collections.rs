//! The standard collections, sorting and text.

use std::collections::{BTreeSet, HashMap};

fn main() {
    let mut counts: HashMap<u64, u32> = HashMap::new();
    let mut window = BTreeSet::new();
    let mut words = Vec::new();
    for step in 0..1_000_000_u64 {
        let key = step * step % 100_003;
        *counts.entry(key).or_default() += 1;
        if !window.insert(key) {
            window.remove(&key);
        }
        words.push(key.to_string());
    }
    words.sort();
    let numbers = words.iter().map(|word| word.parse::<u64>().unwrap());
    let common = numbers.filter(|key| counts[key] > 19).count();
    println!("{} {}", common, window.len());
}
