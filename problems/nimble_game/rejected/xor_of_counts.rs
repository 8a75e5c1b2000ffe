//! Wrong: takes each square for a heap of its coins, as in plain Nim.

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut numbers = input.split_whitespace().map(|token| token.parse::<u64>().unwrap());
    let mut next = || numbers.next().unwrap();
    for _ in 0..next() {
        let nim_sum = (0..next()).fold(0, |sum, _| sum ^ next());
        println!("{}", if nim_sum == 0 { "Second" } else { "First" });
    }
}
