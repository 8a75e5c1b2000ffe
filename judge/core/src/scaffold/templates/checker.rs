//! `checker INPUT OUTPUT ANSWER` exits with 0 if the output is right, and with 1 if it is wrong.
//!
//! This example accepts the answer's tokens in any order. Edit `check` to fit the problem.

use std::str::{FromStr, SplitWhitespace};
use std::{any, env, fs, process};

/// Says why the output is wrong, if it is. A panic here is the checker's fault, and gives ERR.
fn check(_input: &str, output: &mut Output, answer: &str) -> Result<(), String> {
    let mut expected: Vec<&str> = answer.split_whitespace().collect();
    let mut got: Vec<String> = Vec::new();
    for _ in &expected {
        got.push(output.read()?);
    }
    got.sort_unstable();
    expected.sort_unstable();
    if got != expected {
        return Err("these are not the answer's tokens, in any order".to_owned());
    }
    Ok(())
}

/// The solution's tokens. Whatever is malformed is an `Err`, and so a WA.
struct Output<'a>(SplitWhitespace<'a>);

impl Output<'_> {
    fn read<T: FromStr>(&mut self) -> Result<T, String> {
        let token = self.0.next().ok_or("the output ends too early")?;
        let reason = |_| format!("expected {}, got {:?}", any::type_name::<T>(), token);
        token.parse().map_err(reason)
    }

    fn end(&mut self) -> Result<(), String> {
        match self.0.next() {
            Some(token) => Err(format!("the output goes on too long, with {:?}", token)),
            None => Ok(()),
        }
    }
}

fn main() {
    let read = |at| {
        let bytes = fs::read(env::args_os().nth(at).unwrap()).unwrap();
        String::from_utf8_lossy(&bytes).into_owned()
    };
    let (input, output, answer) = (read(1), read(2), read(3));
    let mut output = Output(output.split_whitespace());
    let verdict = check(&input, &mut output, &answer);
    if let Err(reason) = verdict.and_then(|()| output.end()) {
        eprintln!("{}", reason);
        process::exit(1);
    }
}
