//! A solution that multiplies the number in its input by its argument.

fn main() {
    let factor: f64 = std::env::args().nth(1).unwrap().parse().unwrap();
    let number: f64 = std::io::stdin().lines().next().unwrap().unwrap().parse().unwrap();
    println!("{}", number * factor);
}
