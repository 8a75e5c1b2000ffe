//! The library that `tester.rs` uses, as AtCoder's tools use theirs.

pub fn report(score: &str) {
    eprintln!("Score = {score}");
}
