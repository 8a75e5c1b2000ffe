//! A slow, plainly right solution. It answers new cases, and is the other side of `stress`.

use std::io::{self, Read};

/// Until this is true the program fails, so that nothing it prints is taken for an answer.
const READY: bool = false;

fn main() {
    if !READY {
        todo!("fit this reference to the problem, then set READY");
    }
    let mut text = String::new();
    io::stdin().read_to_string(&mut text).unwrap();
    let mut numbers = text.split_whitespace().map(|token| token.parse::<i64>().unwrap());

    let n = numbers.next().unwrap();
    if n > 1000 {
        // "Too large for me": no answer, and no fault.
        std::process::exit(3);
    }
    println!("{}", numbers.sum::<i64>());
}
