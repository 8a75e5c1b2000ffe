//! Seeds derived from one another, so that one number replays a whole run.

/// The variable through which a random program may take its seed.
pub const VARIABLE: &str = "JUDGE_SEED";

/// The `index`th seed that follows from `seed`. Different indices never give the same one.
pub fn derive(seed: u64, index: u64) -> u64 {
    mix(mix(seed).wrapping_add(index))
}

/// A seed for a user who gave none, short enough to type.
pub fn fresh() -> u64 {
    use std::hash::BuildHasher;
    std::hash::RandomState::new().hash_one(0) % 1_000_000
}

/// FNV-1a, a hash that unlike the standard library's will never change.
pub fn stable_hash(bytes: impl IntoIterator<Item = u8>) -> u32 {
    let step = |hash: u32, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
    bytes.into_iter().fold(0x811C_9DC5, step)
}

/// SplitMix64, a generator whose output is the same on every system.
pub struct SplitMix(pub u64);

impl SplitMix {
    /// The next 64 random bits.
    pub fn draw(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let x = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let x = (x ^ (x >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        x ^ (x >> 31)
    }
}

/// A bijection that scatters neighbours.
fn mix(number: u64) -> u64 {
    SplitMix(number).draw()
}

/// Property tests draw the same values on every run.
#[cfg(test)]
pub fn proptest_config() -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};
    Config {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        cases: 2000,
        ..Config::default()
    }
}
