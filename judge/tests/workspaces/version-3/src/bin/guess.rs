fn main() { println!("! 5"); }
