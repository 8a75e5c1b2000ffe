//! Wrong: counts every occupied square once, though coins on one square cancel in pairs.

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut numbers = input.split_whitespace().map(|token| token.parse::<u64>().unwrap());
    let mut next = || numbers.next().unwrap();
    for _ in 0..next() {
        let nim_sum = (0..next()).filter(|_| next() > 0).fold(0, |sum, square| sum ^ square);
        println!("{}", if nim_sum == 0 { "Second" } else { "First" });
    }
}
