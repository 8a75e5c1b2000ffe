//! Tight loops over slices, which the compiler vectorises.

fn add_item(before: &[i32], after: &mut [i32], weight: usize, value: i32) {
    after[..weight].copy_from_slice(&before[..weight]);
    let choices = before[weight..].iter().zip(before);
    for (best, (without, lighter)) in after[weight..].iter_mut().zip(choices) {
        *best = (*without).max(lighter.wrapping_add(value));
    }
}

fn main() {
    let mut before = vec![0; 100_001];
    let mut after = before.clone();
    for item in 1..=10_000 {
        add_item(&before, &mut after, item % 997 + 1, (item * 31 % 1009) as i32);
        std::mem::swap(&mut before, &mut after);
    }
    println!("{}", before[100_000]);
}
