fn main() {
    let n: i64 = std::io::read_to_string(std::io::stdin()).unwrap().trim().parse().unwrap();
    assert!(n < 20);
    println!("{n}");
}
