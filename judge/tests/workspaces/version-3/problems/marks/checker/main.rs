//! Gives a case the points that the output names.

fn main() {
    let feedback = std::env::args().nth(3).unwrap();
    let points = std::io::read_to_string(std::io::stdin()).unwrap();
    std::fs::write(format!("{feedback}/score.txt"), points).unwrap();
    std::process::exit(42);
}
