//! `interactor INPUT LOG` plays the judge. It reads the solution's lines on stdin and replies on
//! stdout, then exits with 0 if the solution won, and with 1 if it lost.
//!
//! In this example a case's input is a secret number from 1 to 100. The solution asks `? X` and
//! hears `<`, `>` or `=`, then answers `! X`. Edit `play` to fit the problem.

use std::str::FromStr;
use std::{any, env, fs, io, process};

/// Says why the solution lost, if it did. A panic here is the interactor's fault, and gives ERR.
fn play(input: &str, solution: &mut Solution) -> Result<(), String> {
    let secret: i64 = input.trim().parse().expect("the input is a number");
    let mut questions = 0;
    loop {
        let kind: String = solution.read()?;
        if kind != "?" && kind != "!" {
            return Err(format!("{:?} is neither a question nor an answer", kind));
        }
        let guess: i64 = solution.read()?;
        match kind.as_str() {
            "!" if guess == secret => return Ok(()),
            "!" => return Err(format!("the secret is {}, not {}", secret, guess)),
            _ if questions == 7 => return Err("too many questions".to_owned()),
            _ if secret < guess => println!("<"),
            _ if secret > guess => println!(">"),
            _ => println!("="),
        }
        questions += 1;
    }
}

/// The rest of the solution's line, last token first. What is malformed is an `Err`, and so a WA.
struct Solution(Vec<String>);

impl Solution {
    fn read<T: FromStr>(&mut self) -> Result<T, String> {
        loop {
            if let Some(token) = self.0.pop() {
                let reason = |_| format!("expected {}, got {:?}", any::type_name::<T>(), token);
                return token.parse().map_err(reason);
            }
            let mut line = String::new();
            match io::stdin().read_line(&mut line) {
                Ok(0) => return Err("the solution ended without an answer".to_owned()),
                Ok(_) => self.0 = line.split_whitespace().rev().map(String::from).collect(),
                Err(error) => return Err(error.to_string()),
            }
        }
    }

    /// Waits for the solution to end. A judge would reject anything more that it prints.
    fn end(&mut self) -> Result<(), String> {
        match self.read::<String>() {
            Ok(token) => Err(format!("the solution goes on after its answer, with {:?}", token)),
            Err(_) => Ok(()),
        }
    }
}

fn main() {
    let input = fs::read_to_string(env::args_os().nth(1).unwrap()).unwrap();
    let mut solution = Solution(Vec::new());
    if let Err(reason) = play(&input, &mut solution).and_then(|()| solution.end()) {
        eprintln!("{}", reason);
        process::exit(1);
    }
}
