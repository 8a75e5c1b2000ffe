//! Seeds derived from one another, so that one number replays a whole run.

use judge_spec::SplitMix;

/// The variable through which a random program may take its seed.
pub(crate) const VARIABLE: &str = "JUDGE_SEED";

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

/// A bijection that scatters neighbours.
fn mix(number: u64) -> u64 {
    SplitMix(number).draw()
}
