//! A checker in both protocols. It accepts the answer's lines in any order, unless the input
//! tells it to misbehave.

use std::io::{self, Read};
use std::{env, fs, process, thread, time};

fn sorted(text: &str) -> Vec<&str> {
    let mut lines: Vec<_> = text.split('\n').collect();
    lines.sort_unstable();
    lines
}

fn main() {
    let args: Vec<String> = env::args().skip(1).collect();
    let read = |index: usize| fs::read_to_string(&args[index]).unwrap();
    match read(0).trim().split_once(' ') {
        Some(("exit", code)) => process::exit(code.parse().unwrap()),
        Some(("panic", message)) => panic!("{message}"),
        Some(("sleep", _)) => thread::sleep(time::Duration::from_secs(30)),
        _ => {}
    }
    if args[2].ends_with(std::path::MAIN_SEPARATOR) {
        let mut output = String::new();
        io::stdin().read_to_string(&mut output).unwrap();
        fs::write(format!("{}judgemessage.txt", args[2]), "other lines").unwrap();
        process::exit(if sorted(&output) == sorted(&read(1)) { 42 } else { 43 });
    }
    eprintln!("other lines");
    process::exit(if sorted(&read(1)) == sorted(&read(2)) { 0 } else { 1 });
}
