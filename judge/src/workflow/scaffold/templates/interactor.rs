//! `interactor INPUT LOG` plays the judge. It reads the solution's lines on stdin and replies on
//! stdout, then exits with 0 if the solution won, and with 1 if it lost.
//!
//! In this example a case's input is a secret number from 1 to 100. The solution asks `? X` and
//! hears `<`, `>` or `=`, then answers `! X`. Edit `play` to fit the problem.

use std::{env, fs, io, process};

/// Says why the solution lost, if it did. A panic here is the interactor's fault, and gives ERR.
fn play(input: &str) -> Result<(), String> {
    let secret: i64 = input.trim().parse().expect("the input is the secret number");
    for (questions, line) in io::stdin().lines().enumerate() {
        let line = line.map_err(|error| error.to_string())?;
        let (kind, number) = line.trim().split_once(' ').unwrap_or(("", ""));
        match (kind, number.parse::<i64>()) {
            ("?", Ok(_)) if questions == 7 => return Err("too many questions".to_owned()),
            ("?", Ok(guess)) if secret < guess => println!("<"),
            ("?", Ok(guess)) if secret > guess => println!(">"),
            ("?", Ok(_)) => println!("="),
            ("!", Ok(guess)) if guess == secret => return Ok(()),
            ("!", Ok(guess)) => return Err(format!("the secret is {secret}, not {guess}")),
            _ => return Err(format!("{line:?} is neither a question nor an answer")),
        }
    }
    Err("the solution ended without an answer".to_owned())
}

fn main() {
    let input = fs::read_to_string(env::args_os().nth(1).unwrap()).unwrap();
    if let Err(reason) = play(&input) {
        eprintln!("{reason}");
        process::exit(1);
    }
}
