fn main() { println!("Sum 0"); }
