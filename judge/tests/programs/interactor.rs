//! An interactor in both protocols. It allows seven guesses at the number in the input, and takes
//! no care over a solution that falls silent.

use std::cmp::Ordering;
use std::{env, fs, io, process};

fn main() {
    let args: Vec<String> = env::args().skip(1).collect();
    let is_kattis = args.get(2).is_some_and(|last| last.ends_with(std::path::MAIN_SEPARATOR));
    let Ok(secret) = fs::read_to_string(&args[0]).unwrap().trim().parse::<i32>() else {
        process::exit(3);
    };
    let mut lines = io::stdin().lines();
    for guesses in 1..=7 {
        match secret.cmp(&lines.next().unwrap().unwrap().parse().unwrap()) {
            Ordering::Less => println!("<"),
            Ordering::Greater => println!(">"),
            Ordering::Equal => {
                println!("=");
                if !is_kattis {
                    fs::write(&args[1], format!("{guesses}\n")).unwrap();
                }
                process::exit(if is_kattis { 42 } else { 0 });
            }
        }
    }
    eprintln!("too many guesses");
    process::exit(if is_kattis { 43 } else { 1 });
}
