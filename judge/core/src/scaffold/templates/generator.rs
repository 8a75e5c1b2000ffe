//! `generator SEED SIZE` prints one input. SIZE runs from 1 (smallest) to 100 (the limits).

fn main() {
    let argument = |at| std::env::args().nth(at).unwrap();
    let mut random = Random(argument(1).parse().unwrap());
    let size: i64 = argument(2).parse().unwrap();

    let n = random.between(1, size);
    todo!("print an input of length {}", n);
}

/// SplitMix64: the same seed always gives the same input.
struct Random(u64);

impl Random {
    /// A number from `low` to `high`, both included.
    fn between(&mut self, low: i64, high: i64) -> i64 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let x = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let x = (x ^ (x >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        low + ((x ^ (x >> 31)) % (high - low + 1) as u64) as i64
    }
}
