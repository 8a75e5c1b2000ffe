fn main() {
    let secret = std::fs::read_to_string(std::env::args().nth(1).unwrap()).unwrap();
    println!("1");
    let guess = std::io::stdin().lines().next().unwrap().unwrap();
    std::process::exit(if guess == secret.trim() { 42 } else { 43 });
}
