//! A `tester` in the manner of AtCoder's. It starts the solution and tells it the first line of the
//! input. If the solution repeats that, the second line is the score.

use std::io::{self, BufRead, BufReader, Write};
use std::process::{Command, Stdio};

// It leaves a rejected solution running on purpose, since the harness must cope with that.
#[allow(clippy::zombie_processes)]
fn main() {
    let input = io::read_to_string(io::stdin()).unwrap();
    let (question, score) = input.split_once('\n').unwrap();
    let words: Vec<_> = std::env::args().skip(1).collect();
    let mut command = Command::new(&words[0]);
    command.args(&words[1..]).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut solution = command.spawn().unwrap();
    // This closes the solution's stdin too.
    let _ = writeln!(solution.stdin.take().unwrap(), "{question}");
    let mut answer = String::new();
    BufReader::new(solution.stdout.as_mut().unwrap()).read_line(&mut answer).unwrap();
    print!("{answer}");
    if answer.trim() != question {
        let _ = solution.kill();
        eprintln!("not what was asked");
        return tools::report("0");
    }
    solution.wait().unwrap();
    tools::report(score.trim());
}
