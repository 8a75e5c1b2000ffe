//! A checker whose verdict is a script: the input. Each line is `out TEXT`, `err TEXT`,
//! `score.txt TEXT` or `exit CODE`. If none exits, the score is what the solution printed.

use std::{env, fs, process};

fn main() {
    let args: Vec<String> = env::args().skip(1).collect();
    for line in fs::read_to_string(&args[0]).unwrap().lines() {
        match line.split_once(' ') {
            Some(("out", text)) => println!("{text}"),
            Some(("err", text)) => eprintln!("{text}"),
            Some(("score.txt", text)) => fs::write(format!("{}score.txt", args[2]), text).unwrap(),
            Some(("exit", code)) => process::exit(code.parse().unwrap()),
            _ => {}
        }
    }
    println!("Score = {}", fs::read_to_string(&args[1]).unwrap().lines().next().unwrap());
}
