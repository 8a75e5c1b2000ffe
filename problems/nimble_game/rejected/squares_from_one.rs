//! Wrong: numbers the squares from 1, so a coin on the first square seems to have a move.

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut numbers = input.split_whitespace().map(|token| token.parse::<u64>().unwrap());
    let mut next = || numbers.next().unwrap();
    for _ in 0..next() {
        let nim_sum = (1..=next()).filter(|_| next() % 2 == 1).fold(0, |sum, square| sum ^ square);
        println!("{}", if nim_sum == 0 { "Second" } else { "First" });
    }
}
