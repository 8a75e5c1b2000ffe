//! A Kattis checker or interactor for a multi-pass problem, whose solution repeats a line.
//!
//! The first line of the input is for this pass, and the rest is the input of the next. A line
//! `wrong` is rejected whatever the solution says.

use std::{env, fs, io, process};

fn main() {
    let args: Vec<String> = env::args().skip(1).collect();
    let input = fs::read_to_string(&args[0]).unwrap();
    let (line, rest) = input.split_once('\n').unwrap();
    println!("{line}");
    let mut said = String::new();
    io::stdin().read_line(&mut said).unwrap();
    // The feedback folder lasts through all the passes, and the request for one does not.
    let seen = format!("{}seen", args[2]);
    let lines = fs::read_to_string(&seen).unwrap_or_default() + line + ";";
    fs::write(seen, &lines).unwrap();
    fs::write(format!("{}judgemessage.txt", args[2]), lines).unwrap();
    if !rest.is_empty() {
        fs::write(format!("{}nextpass.in", args[2]), rest).unwrap();
    }
    process::exit(if said.trim() == line && line != "wrong" { 42 } else { 43 });
}
