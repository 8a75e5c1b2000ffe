//! An interactor that answers each query with `1`, and rejects a negative one or silence. If the
//! input is `slow`, it dawdles over each line and never replies. If it is `late`, it naps first.

use std::time::Duration;
use std::{env, fs, io, process, thread};

fn main() {
    let manner = fs::read_to_string(env::args().nth(1).unwrap()).unwrap();
    if manner == "late" {
        thread::sleep(Duration::from_millis(400));
    }
    let mut queries = 0;
    for line in io::stdin().lines().take(3000) {
        queries += 1;
        if line.unwrap().starts_with('-') {
            process::exit(1);
        } else if manner == "slow" {
            thread::sleep(Duration::from_millis(10));
        } else {
            println!("1");
        }
    }
    process::exit((queries == 0).into());
}
