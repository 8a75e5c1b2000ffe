use std::hash::{BuildHasher, RandomState};

fn main() {
    let toss = RandomState::new().hash_one(0) % 2;
    std::fs::write(std::env::var("OUTPUT_PATH").unwrap(), toss.to_string()).unwrap();
}
