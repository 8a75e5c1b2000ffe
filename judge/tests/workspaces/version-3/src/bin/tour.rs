fn main() {
    print!("{}", std::io::read_to_string(std::io::stdin()).unwrap());
}
